import pytest

from rules.engine.state.credits import credits_of
from rules.engine.state.events import Event, Fact, MemberRef, ShipRef
from rules.engine.state.log import Cause, Step

KIRA, GM = 7, 8


def damage_by_an_npc_gunner(flown_by, cause, person):
    blow = Event(
        kind=Fact.DAMAGE,
        actor=ShipRef(1, "B1", flown_by),
        member=MemberRef("gunner", 0),
        targets=(ShipRef(2, "R1"),),
        amount=12,
    )
    return Step(
        revision=1, cause=cause, at=0, round=1, turn=1, head=1, person=person, events=[blow]
    )


@pytest.mark.parametrize(("cause", "person"), [(Cause.ACTION, KIRA), (Cause.ORDERS, None)])
def test_a_lone_flier_is_credited_with_the_shots_that_they_order(cause, person):
    [credit] = credits_of([damage_by_an_npc_gunner(KIRA, cause, person)])
    assert (credit.person, credit.damage) == (KIRA, 12)


@pytest.mark.parametrize(
    ("flown_by", "cause", "person"),
    [(KIRA, Cause.ACTION, GM), (KIRA, Cause.TIMEOUT, None), (0, Cause.ACTION, KIRA)],
)
def test_other_shots_of_npcs_are_nobodys_credit(flown_by, cause, person):
    assert not credits_of([damage_by_an_npc_gunner(flown_by, cause, person)])
