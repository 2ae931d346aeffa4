"""What is rolled for an unscanned ship tells nothing of its tier, crew or equipment."""

import pytest

from rules.engine.state.terrain import Terrain
from rules.engine.state.views import GM, Viewer, witnessed
from tests.support.starfinder import duel, gun, ship

STORM = Terrain(kind="storm", severity="light")
ACTS = [
    ("helm evade", [20], {}),
    ("crew divert", [20], {"system": "weapons"}),
    ("crew demand", [20], {"officer": "gunner"}),
    ("crew balance", [20], {"to": "aft"}),
    ("crew target-system", [20], {}),
    ("fire", [1], {}),
]


def facing(enemy, **options):
    """A player flies A, and it is Z's turn."""
    return duel(z=enemy, **options).board("A", 1, "pilot").done()


def heard(table):
    viewers = Viewer.public(table.battle), Viewer.of_player(table.battle, 1)
    return [witnessed(table.events, viewer) for viewer in viewers]


def pair():
    crew = [{"role": member.role} for member in ship().crew]
    weak = ship(tier="1", crew=crew)
    return facing(weak), facing(ship(tier="3", computer_bonus=2, computer_nodes=2))


@pytest.mark.parametrize(("action", "dice", "args"), ACTS)
def test_two_enemies_that_roll_alike_are_told_alike(action, dice, args):
    one, other = (table.act("Z", action, dice, **args) for table in pair())
    assert heard(one) == heard(other)


def test_the_gm_sees_all_and_so_does_a_side_that_has_scanned():
    table = facing(ship()).act("Z", "helm evade", [20])
    evasion = table.events

    def dc(viewer):
        return next(event.roll.target for event in witnessed(evasion, viewer) if event.roll)

    assert (dc(GM), dc(Viewer.public(table.battle))) == (17, None)
    table.done().act("A", "crew scan", [17])
    assert dc(Viewer.public(table.battle)) == 17


def test_open_numbers_and_a_player_s_own_checks_show_their_dcs():
    theirs = facing(ship(), hide_numbers=False).act("Z", "helm evade", [20])
    own = duel().board("A", 1, "pilot").act("A", "helm evade", [20])
    for table in (theirs, own):
        assert [event.roll.target for event in heard(table)[0] if event.roll] == [17]


def test_an_automated_weapon_s_bonus_is_not_told():
    armed = (ship(gun(other_properties=["automated"]), tier=tier) for tier in "26")
    one, other = (facing(design).done(dice=[1]) for design in armed)
    assert heard(one) == heard(other)


def test_lightning_does_not_tell_the_tier_that_multiplies_it():
    tables = [facing(ship(tier=tier, shield=50)) for tier in "26"]
    for table in tables:
        table.step(lambda play: play.update(terrain=STORM)).done(dice=[1, 1, 1, 3])
    assert [table["Z"].shields.total for table in tables] == [200 - 6, 200 - 18]
    assert heard(tables[0]) == heard(tables[1])


def test_bulkheads_that_fail_go_unnoticed():
    plain, fortified = (
        duel(z=ship(shield=0, fortification=chance)).board("A", 1, "pilot") for chance in (0, 20)
    )
    assert heard(plain.act("A", "fire", [20, 1, 70])) == heard(
        fortified.act("A", "fire", [20, 1, 99, 70])
    )
