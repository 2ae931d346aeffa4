from storage.records import Post, PostKind, Shards
from tests.support.club import ANN


def test_a_battle_is_tried_when_its_oldest_post_is_due(club):
    club.fight(A=ANN, T1=None)
    game, outbox = club.seat_of(ANN).game, club.store.outbox
    for due in (club.now + 60, club.now):
        outbox.add(game, [Post(PostKind.RESULT)], due)
    assert outbox.alarms(Shards()) == {game.id: club.now + 60}
