from tests.support.club import ANN, BEN


def test_a_draft_is_read_only_by_its_owner_unless_a_stranger_made_it(club):
    drafts, ann, ben = club.store.drafts, club.person(ANN).id, club.person(BEN).id
    hers, anyone_s = (drafts.keep(owner, ["words"], club.now) for owner in (ann, None))
    assert [drafts.read(reader, hers) for reader in (ann, ben)] == [["words"], None]
    assert drafts.read(ben, anyone_s) == ["words"]
