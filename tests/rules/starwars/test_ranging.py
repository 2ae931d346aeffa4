import pytest

from rules.engine.state.views import Viewer
from tests.support.starwars import fight, next_turn, position, range_of, refusal, totals


def ordered(orders, range="medium", **options):
    return fight(range, **options).act("B", "orders standing", range=orders)


def test_worked_case_closing_at_attack_speed_on_a_cruising_ship_that_resists():
    table = ordered("open").set("A", "speed", "attack").act("A", "fly close", [10, 10])
    assert totals(table) == [19, 15]
    assert range_of(table) == "short"


def test_the_faster_ship_gains_5_when_it_is_the_one_resisting():
    table = fight().set("B", "speed", "attack").act("A", "fly open", [10, 10])
    assert (totals(table), range_of(table)) == ([15, 19], "short")


@pytest.mark.parametrize(
    ("action", "speed", "before", "after"),
    [
        ("fly close", "attack", "long", "medium"),
        ("fly close", "ramming", "long", "short"),
        ("fly close", "ramming", "short", "point-blank"),
        ("fly open", "attack", "short", "medium"),
        ("fly open", "ramming", "short", "long"),
        ("fly open", "ramming", "long", "sensor"),
    ],
)
def test_unresisted_the_range_changes_one_step_or_two_at_ramming(action, speed, before, after):
    table = ordered("allow", before).set("A", "speed", speed).act("A", action, [])
    assert (range_of(table), table["A"].status) == (after, "active")


def test_changing_range_needs_no_arc_and_moves_nothing_else():
    table = fight("medium", red="BC").place("A", "B", arc="rear", other_arc="left")
    table.act("A", "fly close", [], target="B")
    assert position(table) == ("short", "rear", "left")
    assert (range_of(table, "A", "C"), range_of(table, "B", "C")) == ("medium", "point-blank")


def test_nothing_is_closer_than_point_blank():
    assert fight().allows("A", "fly close") and not fight("point-blank").allows("A", "fly close")


@pytest.mark.parametrize(
    ("orders", "resisted"),
    [
        ("auto", {"fly open"}),
        ("close", {"fly open"}),
        ("open", {"fly close"}),
        ("keep", {"fly close", "fly open"}),
        ("allow", set()),
    ],
)
def test_standing_orders_decide_who_resists(orders, resisted):
    actions = ("fly close", "fly open")
    assert {action for action in actions if ordered(orders).act("A", action).rolls} == resisted


def test_on_auto_a_ship_holds_off_whoever_it_last_tried_to_get_away_from():
    table = fight("long").act("A", "fly open", [1, 20]).done()
    assert len(table.act("B", "fly close", [1, 20]).rolls) == 2
    table.done().act("A", "fly close", []).done()
    assert range_of(table.act("B", "fly close", [])) == "short"


def test_on_auto_allies_are_not_resisted():
    assert range_of(fight(blue="AC").act("A", "fly open", [], target="C"), "A", "C") == "short"


def test_orders_are_private_and_keep_what_is_not_given():
    table = ordered("keep").act("B", "orders standing", tactic="flee")
    assert (table["B"].orders, table["B"].tactic) == ("keep", "flee")
    assert table.told(Viewer.public(table.battle)) == ""


def test_a_tie_goes_to_the_higher_modifier():
    table = fight().set("A", "speed", "attack").act("A", "fly open", [6, 10])
    assert (totals(table), range_of(table)) == ([15, 15], "medium")


def test_a_tie_between_equals_is_rolled_again():
    assert range_of(fight().act("A", "fly open", [10, 10, 7, 7, 3, 2])) == "medium"


def test_a_lost_contest_brings_no_mishap():
    ship = fight().act("A", "fly open", [1, 20])["A"]
    assert (ship.effects, ship.out_of_control) == ((), False)


def test_a_stopped_ship_neither_changes_range_nor_resists():
    table = fight().set("B", "speed", "stopped")
    assert range_of(table.act("A", "fly open", [])) == "medium"
    assert "is stopped" in refusal(table.done(), "B", "fly close")


def test_opening_from_sensor_range_escapes_the_battle():
    table = fight("sensor").act("A", "fly open", [11, 10])
    assert table["A"].status == "escaped"
    assert "A has escaped, and leaves the battle" in table.told()


def test_a_ship_stays_while_any_active_enemy_is_in_contact():
    table = fight("sensor", red="BC").act("A", "fly open", [11, 10], target="B").done()
    assert table["A"].status == "active"
    assert "lost contact" in refusal(table, "B", "fly close", target="A")
    assert table.set("C", "hull", 0)["A"].status == "escaped"
    assert table["B"].status == "active"


def test_the_gm_can_bring_two_ships_back_into_contact():
    table = fight("sensor", red="BC").act("A", "fly open", [11, 10], target="B")
    table.place("A", "B", "long").act("A", "fly close", [], target="B")
    assert range_of(table) == "medium"


def test_an_ally_cannot_be_escaped():
    table = fight(blue="AC").place("A", "C", "sensor")
    assert not table.allows("A", "fly open", target="C")
    assert table.place("A", "C", "long").allows("A", "fly open", target="C")


def test_opening_on_a_quarry_gives_up_the_pursuit():
    assert fight().set("A", "pursuit", "B").act("A", "fly open", [11, 10])["A"].quarry == ""


def test_a_pursued_ship_may_open_and_is_still_pursued():
    table = fight().set("B", "pursuit", "A").act("A", "fly open", [11, 10])
    assert (range_of(table), table["B"].quarry) == ("medium", "A")


def test_opening_from_all_is_one_roll_that_each_enemy_contests():
    table = fight(red="BCD").act("D", "orders standing", range="allow")
    table.act("A", "fly open", [10, 9, 11], target="all")
    assert [range_of(table, "A", other) for other in "BCD"] == ["medium", "short", "medium"]


def test_opening_from_all_gains_5_only_against_the_slower():
    table = fight(red="BC").set("B", "speed", "docking")
    table.act("A", "fly open", [10, 13, 11], target="all")  # 20 against 19, and 15 against 16
    assert [range_of(table, "A", other) for other in "BC"] == ["medium", "short"]


def test_all_can_be_named_in_a_duel():
    table = next_turn(fight()).act("A", "fly open", [11, 10], target="ALL")
    assert range_of(table) == "medium"


def test_dice_that_always_tie_end_in_favor_of_the_ship_that_resists():
    table = fight().act("A", "fly open", [10] * 12, target="B")
    assert range_of(table) == "short"
