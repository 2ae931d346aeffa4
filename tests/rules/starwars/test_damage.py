import pytest

from rules.engine.actions.stats import redesign
from rules.engine.scenario import overrides
from tests.support.starwars import LASER_55, armed_with, fight, left, refusal


def hurt(table, amount, callsign="B", *, direct=False):
    ship = table[callsign]
    return table.step(lambda play: overrides.damage(play, ship, amount, "", direct=direct), [])


def ion_hit(past_the_shields):
    cannon = {"kind": "ion", "damage": str(5 + 30 + past_the_shields)}
    return fight(designs={"A": armed_with(cannon)}).act("A", "fire", [15])


@pytest.mark.parametrize(
    ("amount", "shields", "hull", "status"),
    [
        (4, 30, 120, "active"),
        (20, 15, 120, "active"),
        (154, 0, 1, "active"),
        (155, 0, 0, "disabled"),
        (214, 0, -59, "disabled"),
        (215, 0, -60, "destroyed"),
    ],
)
def test_dr_comes_off_once_then_shields_then_hull(amount, shields, hull, status):
    ship = hurt(fight(), amount)["B"]
    assert (ship.shields, ship.hull, ship.status) == (shields, hull, status)


def test_direct_damage_skips_dr_and_shields():
    ship = hurt(fight(), 20, direct=True)["B"]
    assert (ship.shields, ship.hull) == (30, 100)


def test_a_disabled_ship_is_stopped_still_a_target_and_destroyed_by_more_damage():
    table = hurt(fight(red="BC"), 155)
    assert hurt(table, 5)["B"].status == "disabled"
    table.act("A", "fire", [15, *[1] * 6], target="B")
    assert (table.rolls[0].target, table["B"].speed) == (22 - 4, "stopped")
    assert table["B"].status == "destroyed"


def test_a_disabled_ship_loses_its_turns_and_every_link():
    table = fight(blue="AD", red="BC").set("C", "wing", "B").set("A", "pursuit", "B")
    table.set("B", "pursuit", "D").set("D", "tractor", "B")
    assert not any(hurt(table, 155).battle.report().values())
    assert table.done().done().battle.due == ("C",)


def test_a_kill_is_scored_and_the_last_one_ends_the_fight():
    table = fight().set("B", "hull", 25).act("A", "fire", [15, *LASER_55])
    assert table.told().startswith("A hits B for 55: B is disabled")
    assert (table["A"].kills, table.battle.decided) == (1, True)


@pytest.mark.parametrize(
    ("points", "dc"),
    [
        (10, 0),
        (11, 10),
        (20, 10),
        (21, 15),
        (40, 15),
        (41, 20),
        (60, 20),
        (61, 25),
        (80, 25),
        (81, 30),
        (500, 30),
    ],
)
def test_ion_damage_drains_shields_spares_the_hull_and_sets_the_repair_dc(points, dc):
    ship = ion_hit(points)["B"]
    assert (ship.shields, ship.hull, ship.ion_dc) == (0, 120, dc)


def test_an_ionized_ship_neither_moves_nor_fires():
    table = ion_hit(11).done()
    assert (table["B"].speed, left(table, "B")) == ("stopped", "a repair")
    assert "ionized" in refusal(table, "B", "fire")
    assert "ionized" in refusal(table, "B", "fly speed", to="docking")


@pytest.mark.parametrize(("face", "remains"), [(6, "a maneuver"), (5, "")])
def test_a_crew_check_clears_it(face, remains):
    table = ion_hit(11)
    table.step(lambda play: redesign(play, table["B"], astromech=False))
    table.done().act("B", "crew repair", [face])
    assert (table["B"].ionized, left(table, "B")) == (not remains, remains)
