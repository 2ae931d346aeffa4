import pytest

from rules.engine.errors import Illegal
from rules.engine.state.crew import EVERY_PART
from tests.support.starwars import armed_with, fight, left, next_turn, refusal, x_wing

TWO_GUNS = {"name": "Port gun"}, {"name": "Starboard gun"}


def change_speed(table, part=EVERY_PART):
    to = "attack" if table["A"].speed == "cruising" else "cruising"
    return table.act("A", "fly speed", [], part=part, to=to)


def open_to(table, part=EVERY_PART):
    kinds = {"maneuver": "fly reverse", "attack": "fire"}
    return {kind for kind, command in kinds.items() if table.allows("A", command, part)}


def test_what_is_left_is_put_in_words():
    both = fight().board("A", 1, "pilot").board("A", 2, "gunner")
    assert [
        left(fight()),
        left(change_speed(fight())),
        left(fight().act("A", "fire", [2])),
        left(fight(designs={"A": armed_with(*TWO_GUNS, crew=2)})),
        left(both, part=2),
    ] == [
        "a maneuver and an attack, or two maneuvers",
        "a maneuver or an attack",
        "a maneuver",
        "two maneuvers and two attacks",
        "an attack (your gun: Laser cannons)",
    ]


def test_a_refusal_says_what_was_spent():
    flown = change_speed(change_speed(fight()))
    assert "took the place of its attack" in refusal(flown, "A", "fire")
    assert "no maneuver left" in refusal(flown, "A", "fly reverse")


def test_a_lone_pilot_may_maneuver_and_then_attack():
    table = fight()
    assert open_to(change_speed(table)) == {"maneuver", "attack"}
    assert not open_to(table.act("A", "fire", [2])) and not left(table)


def test_a_lone_pilot_may_attack_and_then_maneuver():
    table = fight().act("A", "fire", [2])
    assert open_to(table) == {"maneuver"}
    assert not open_to(change_speed(table)) and not left(table)


def test_a_second_maneuver_takes_the_place_of_the_attack():
    table = change_speed(change_speed(fight()))
    assert not open_to(table)


def test_a_pilot_attacks_once():
    table = fight("point-blank")
    assert table.allows("A", "fire", weapon="proton")
    assert not table.act("A", "fire", [2], weapon="laser").allows("A", "fire", weapon="proton")


def test_the_budget_is_fresh_each_turn():
    table = next_turn(change_speed(change_speed(fight())))
    assert open_to(change_speed(table)) == {"maneuver", "attack"}


def test_with_a_separate_gunner_the_ship_makes_two_maneuvers_and_attacks():
    table = fight().board("A", 1, "pilot").board("A", 2, "gunner")
    change_speed(change_speed(table, part=1), part=1)
    assert (open_to(table, 1), open_to(table, 2)) == (set(), {"attack"})
    assert not left(table, part=1) and left(table, part=2)


def test_a_gunner_cannot_maneuver():
    table = fight().board("A", 1, "pilot").board("A", 2, "gunner")
    assert "maneuver" in open_to(table, 1) - open_to(table, 2)


def test_each_gunner_fires_one_weapon_and_each_weapon_fires_once():
    table = fight(designs={"A": armed_with(*TWO_GUNS)})
    table.board("A", 1, "gunner").board("A", 2, "gunner").act(
        "A", "fire", [2], part=1, weapon="port"
    )
    assert not table.allows("A", "fire", 1, weapon="starboard")
    assert not table.allows("A", "fire", 2, weapon="port")
    assert table.act("A", "fire", [2], part=2).shot.weapons == ("Starboard gun",)


def test_a_crewed_gm_ship_has_a_gunner_for_each_weapon():
    table = fight(designs={"A": armed_with(*TWO_GUNS, crew=2)})
    change_speed(change_speed(table)).act("A", "fire", [2], weapon="port").act("A", "fire", [2])
    assert left(table) == ""


@pytest.mark.parametrize(
    ("ship_class", "words"),
    [
        ("space-transport", "a maneuver and an attack, or two maneuvers"),
        ("capital", "two maneuvers and two attacks"),
    ],
)
def test_a_player_flies_alone_except_in_a_capital_ship(ship_class, words):
    table = fight(designs={"A": x_wing(crew=3, ship_class=ship_class)}).board("A", 1)
    assert left(table, part=1) == words


def test_a_gunner_with_no_target_has_nothing_left_once_the_ship_has_flown():
    table = fight("long", designs={"A": x_wing(crew=2)})
    assert left(change_speed(change_speed(table))) == ""


def test_a_failed_maneuver_is_spent_and_a_refused_one_is_not():
    table = fight()
    refusal(table, "A", "fly break")
    assert open_to(table.act("A", "fly reverse", [9])) == {"maneuver", "attack"}
    assert not open_to(change_speed(table))


def test_handing_over_the_controls_buys_no_third_maneuver():
    table = change_speed(change_speed(fight())).board("A", 1, "pilot")
    assert "maneuver" not in open_to(table, 1)


def test_a_ship_has_one_pilot():
    table = fight().board("A", 1, "pilot")
    with pytest.raises(Illegal):
        table.board("A", 2, "pilot")
