import pytest

from rules.engine.moves.perform import answer
from tests.support.starwars import fight, left, x_wing

FOUR_FIVES = [5] * 4


def points_lost(table, callsign):
    return 150 - table[callsign].shields - table[callsign].hull


def charge(range="short", speed="ramming"):
    table = fight(range, red="BC").set("A", "speed", speed)
    return table.act("A", "fire", [2], target="B") if range == "short" else table


def test_a_ram_is_a_pilot_check_against_defense_without_armor():
    table = fight("point-blank").set("B", "speed", "attack").act("A", "fly ram", [8])
    assert (table.rolls[0].total, table.rolls[0].target) == (13, 22 - 10 + 2)
    assert points_lost(table, "A") == points_lost(table, "B") == 0


def test_a_ram_needs_point_blank_and_some_speed():
    assert fight("point-blank").allows("A", "fly ram")
    assert not fight().allows("A", "fly ram")
    assert not fight("point-blank").set("A", "speed", "stopped").allows("A", "fly ram")


@pytest.mark.parametrize(
    ("speed", "times"), [("docking", 1), ("cruising", 2), ("attack", 3), ("ramming", 4)]
)
def test_both_take_4d10_times_the_faster_ships_speed_less_dr(speed, times):
    table = fight("point-blank").set("A", "speed", "docking").set("B", "speed", speed)
    table.act("A", "fly ram", [19, *FOUR_FIVES])
    assert points_lost(table, "A") == points_lost(table, "B") == 20 * times - 5


@pytest.mark.parametrize(
    ("size", "ours", "theirs"), [("small", 35, 35), ("medium", 75, 35), ("fine", 35, 75)]
)
def test_the_smaller_takes_double_when_two_sizes_apart(size, ours, theirs):
    table = fight("point-blank", designs={"B": x_wing(size=size)})
    table.act("A", "fly ram", [19, *FOUR_FIVES])
    assert (points_lost(table, "A"), points_lost(table, "B")) == (ours, theirs)


def test_closing_from_short_at_ramming_speed_offers_a_free_ram_on_that_ship():
    table = charge().place("A", "C", "point-blank").act("A", "fly close", [], target="B")
    assert left(table) and not table.allows("A", "fly reverse")
    assert not table.allows("A", "fly ram", target="C")
    assert points_lost(table.act("A", "fly ram", [19, *FOUR_FIVES]), "B")
    assert not table.allows("A", "fly ram")


def test_what_is_left_says_that_the_free_ram_must_come_first():
    table = fight().set("A", "speed", "ramming").act("A", "fly close", [])
    assert (
        left(table)
        == "a free ram (lost if anything else comes first), then a maneuver or an attack"
    )
    assert "ram" not in left(table.act("A", "fire", [2], weapon="laser"))


def test_a_free_ram_costs_no_maneuver():
    table = fight().set("A", "speed", "ramming").act("A", "fly close", []).act("A", "fly ram", [2])
    assert table.allows("A", "fly reverse") and table.allows("A", "fire")


@pytest.mark.parametrize(("range", "speed"), [("medium", "ramming"), ("short", "attack")])
def test_no_other_approach_offers_one(range, speed):
    assert charge(range, speed).act("A", "fly close", [], target="B").battle.questions == ()


@pytest.mark.parametrize(
    "pass_it_up",
    [
        lambda table: table.step(lambda play: answer(play, table.battle.questions[0], 0, None), []),
        lambda table: table.done(dice=[]),
        lambda table: table.act("A", "fire", [2], weapon="laser"),
    ],
    ids=["declined", "turn ended", "something else done"],
)
def test_the_free_ram_may_be_passed_up(pass_it_up):
    table = pass_it_up(fight().set("A", "speed", "ramming").act("A", "fly close", []))
    assert (table.battle.questions, points_lost(table, "A")) == ((), 0)


def test_a_ram_is_confirmed_first():
    (ram,) = (c for c in fight("point-blank").legal("A") if c.action.command == "fly ram")
    assert "4d10x2" in ram.caution
