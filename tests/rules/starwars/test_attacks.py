import pytest

from rules.engine.errors import Ambiguous
from tests.support.starwars import LASER_55, armed_with, fight, next_turn, refusal, totals


def at_attack_speed():
    return fight().set("A", "speed", "attack").set("B", "speed", "attack")


def test_worked_case_lasers_miss_a_ship_at_attack_speed():
    (roll,) = at_attack_speed().act("A", "fire", [13]).rolls
    assert (roll.total, roll.target, roll.success) == (23, 24, False)


def test_worked_case_the_same_roll_hits_as_pursuer_and_wears_down_shields_then_hull():
    table = at_attack_speed().set("A", "pursuit", "B").act("A", "fire", [13, *LASER_55])
    assert (totals(table), table.rolls[0].target) == ([23, 60], 22)
    assert (table["B"].shields, table["B"].hull) == (0, 95)
    assert (table["A"].damage_dealt, table.hit) == (55, True)


def test_the_breakdown_is_the_stat_blocks():
    modifiers = fight().act("A", "fire", [2]).rolls[0].modifiers
    assert dict(modifiers) == {"size": 2, "crew": 4, "fire control": 6}


@pytest.mark.parametrize(
    ("speed", "defense", "attacks"),
    [
        ("stopped", -4, 4),
        ("docking", -2, 2),
        ("cruising", 0, 0),
        ("attack", 2, -2),
        ("ramming", 4, -4),
    ],
)
def test_speed_helps_defense_as_much_as_it_hinders_attacks(speed, defense, attacks):
    table = fight().set("A", "speed", speed).set("B", "speed", speed).act("A", "fire", [1])
    assert (table.rolls[0].bonus, table.rolls[0].target) == (12 + attacks, 22 + defense)


def test_meeting_defense_hits():
    assert fight().act("A", "fire", [10, *LASER_55]).hit


def test_a_gunners_own_bonus_replaces_the_crews():
    table = fight().board("A", 1, "gunner", gunnery=7).act("A", "fire", [2], part=1)
    assert totals(table) == [2 + 12 - 4 + 7]


def test_the_range_modifier_applies():
    table = fight("long", designs={"A": armed_with({"ranges": {"long": -6}})})
    assert totals(table.act("A", "fire", [2])) == [2 + 12 - 6]


@pytest.mark.parametrize(
    ("range", "weapon", "cure"), [("medium", "laser", "short"), ("short", "torpedo", "point blank")]
)
def test_a_weapon_cannot_fire_at_a_range_marked_not_applicable(range, weapon, cure):
    assert f"Close to {cure} range." in refusal(fight(range), "A", "fire", weapon=weapon)


@pytest.mark.parametrize(
    ("arc", "cure"), [("left", "Turn left"), ("right", "Turn right"), ("rear", "Reverse")]
)
def test_the_target_must_be_in_the_weapons_arc(arc, cure):
    reason = refusal(fight().place("A", "B", arc=arc), "A", "fire")
    assert reason == f"B is in your {arc} arc. {cure} to bring it to the front."


def test_turning_is_not_offered_as_the_cure_for_a_pursuer():
    assert "/fly break" in refusal(fight().set("B", "pursuit", "A"), "A", "fire")


@pytest.mark.parametrize("arc", ["front", "right", "rear", "left"])
def test_a_turret_covers_every_arc(arc):
    table = fight(designs={"A": armed_with({"arcs": ["front", "right", "rear", "left"]})})
    assert totals(table.place("A", "B", arc=arc).act("A", "fire", [2])) == [14]


def test_a_natural_1_misses():
    assert not fight().act("A", "fire", [1], mod=50).hit


def test_a_natural_20_hits_and_is_no_more_unless_confirmed():
    table = fight().set("B", "defense", 50).act("A", "fire", [20, 19, *LASER_55])
    assert table["B"].hull == 95


def test_a_confirmed_critical_doubles_the_damage_before_dr():
    table = fight().act("A", "fire", [20, 10, *LASER_55])
    assert table["B"].hull == 120 - (120 - 5 - 30)


def test_two_launchers_of_three_hold_six_shots_spent_hit_or_miss():
    table = fight("point-blank").act("A", "fire", [19, *[1] * 9], weapon="torpedo")
    for _ in range(5):
        next_turn(table).act("A", "fire", [2], weapon="proton")
    assert not next_turn(table).allows("A", "fire", weapon="proton")
    assert table.allows("A", "fire", weapon="laser")


def test_only_limited_ammunition_is_confirmed_first():
    shots = [c for c in fight("point-blank").legal("A") if c.action.command == "fire"]
    assert [bool(c.caution) for c in shots] == [False, True] and "6" in shots[1].caution


def test_with_two_weapons_that_bear_the_player_is_asked():
    with pytest.raises(Ambiguous) as asked:
        fight("point-blank").act("A", "fire", [])
    assert [key for key, _ in asked.value.options] == ["laser", "proton"]


def test_the_mounts_of_a_battery_are_told_apart():
    mounts = {"name": "Turbolasers"}, {"name": "Turbolasers", "arcs": ["front", "left"]}
    shots = [c.label for c in fight(designs={"A": armed_with(*mounts)}).legal("A")]
    assert {"Fire: B, Turbolasers 1 (front)", "Fire: B, Turbolasers 2 (front or left)"} < set(shots)


def test_a_special_weapon_is_left_to_the_gm():
    table = fight(designs={"A": armed_with({"damage": "special"})}).act("A", "fire", [15])
    assert "the GM rules on it" in table.told()


def test_an_ally_is_no_target():
    assert not fight(blue="AC").place("A", "C", "short", "front").allows("A", "fire", target="C")


def test_an_unarmed_ship_is_told_so():
    assert "unarmed" in refusal(fight(designs={"A": armed_with()}), "A", "fire")
