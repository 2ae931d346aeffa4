import pytest

from tests.support.starwars import fight, next_turn, position, refusal, totals, x_wing


def test_pursuit_is_opposed_and_an_aware_target_gains_5():
    table = fight("point-blank").act("A", "fly pursue", [14, 10])
    assert (totals(table), table["A"].quarry) == ([19, 20], "")


def test_a_pursuer_has_its_quarry_ahead_and_sits_in_its_rear():
    table = fight("point-blank").act("A", "fly pursue", [16, 10])
    assert (table["A"].quarry, position(table)) == ("B", ("point-blank", "front", "rear"))


@pytest.mark.parametrize(("ship", "stat"), [("B", "surprised"), ("A", "hidden")])
def test_a_target_is_unaware_if_it_is_surprised_or_the_pursuer_is_hidden(ship, stat):
    table = fight("point-blank").set(ship, stat, "yes").act("A", "fly pursue", [11, 10])
    assert (totals(table), table["A"].quarry) == ([16, 15], "B")


def test_surprise_ends_when_the_ships_turn_begins():
    assert not next_turn(fight().set("B", "surprised", "yes"), "B")["B"].surprised


def test_pursuit_needs_equal_speeds():
    table = fight("point-blank").set("B", "speed", "attack")
    assert "/fly speed" in refusal(table, "A", "fly pursue")
    assert table.set("A", "speed", "attack").allows("A", "fly pursue")


def test_pursuit_needs_the_target_in_the_front_arc():
    table = fight("point-blank").place("A", "B", arc="right")
    assert "right arc. Turn right" in refusal(table, "A", "fly pursue")


@pytest.mark.parametrize(
    ("ship_class", "near_enough", "too_far"),
    [
        ("starfighter", "point-blank", "short"),
        ("space-transport", "point-blank", "short"),
        ("capital", "short", "medium"),
    ],
)
def test_pursuit_needs_point_blank_or_short_for_a_capital_ship(ship_class, near_enough, too_far):
    table = fight(too_far, designs={"A": x_wing(ship_class=ship_class)})
    assert f"at {too_far} range" in refusal(table, "A", "fly pursue")
    assert table.place("A", "B", near_enough).act("A", "fly pursue", [20, 1])["A"].quarry == "B"


def test_a_stopped_ship_cannot_pursue():
    table = fight("point-blank").set("A", "speed", "stopped").set("B", "speed", "stopped")
    assert "is stopped" in refusal(table, "A", "fly pursue")


@pytest.mark.parametrize("speed", ["stopped", "ramming"])
def test_a_pursuer_ignores_its_quarrys_speed_good_or_bad_but_not_its_dodge(speed):
    table = fight().set("A", "pursuit", "B").set("B", "speed", speed).set("B", "stance", "all-out")
    assert table.act("A", "fire", [2]).rolls[0].target == 22 + 4


def test_a_ship_has_one_quarry():
    table = fight("point-blank", red="BC").set("A", "pursuit", "B")
    assert table.act("A", "fly pursue", [20, 1])["A"].quarry == "C"


def test_pursuit_is_never_mutual():
    table = fight("point-blank").set("B", "pursuit", "A")
    assert "on your tail" in refusal(table, "A", "fly pursue")


def test_the_pursuer_gains_5_against_a_break():
    table = fight().set("B", "pursuit", "A").act("A", "fly break", [14, 10])
    assert (totals(table), table["B"].quarry) == ([19, 20], "A")


def test_worked_case_braking_from_ramming_to_cruising_and_breaking():
    table = fight().set("A", "speed", "ramming").set("B", "speed", "ramming")
    table.set("B", "pursuit", "A").act("A", "fly speed", [10], to="cruising")
    table.act("A", "fly break", [10, 10])
    assert (totals(table), table["B"].quarry) == ([25, 17], "")
    assert position(table) == ("short", "rear", "front")


def test_being_the_faster_helps_a_break_just_as_much():
    table = fight().set("B", "pursuit", "A").set("A", "speed", "attack")
    assert totals(table.act("A", "fly break", [10, 10])) == [10 + 4 + 5, 10 + 5 + 5]


def test_one_roll_to_break_is_contested_by_each_pursuer():
    table = fight(red="BC").set("B", "pursuit", "A").set("C", "pursuit", "A")
    table.act("A", "fly break", [15, 9, 11])
    assert (table["B"].quarry, table["C"].quarry) == ("", "A")


def test_there_is_nothing_to_break_without_a_pursuer():
    assert not fight("point-blank").allows("A", "fly break")
    assert fight("point-blank").set("B", "pursuit", "A").allows("A", "fly break")
