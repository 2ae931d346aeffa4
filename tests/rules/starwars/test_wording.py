"""What menus promise, and what a headline must hold because a recap shows nothing else."""

import pytest

from tests.support.starwars import fight, left, place_hazard


def effects(table):
    return {choice.label: choice.effect for choice in table.legal("A")}


def headline(table):
    return table.told().splitlines()[0]


@pytest.mark.parametrize(
    ("label", "effect"),
    [
        ("Close: B", "Short → point blank"),
        ("Open: B", "Short → medium"),
        ("Turn: left", "Brings B to the front"),
        ("Turn: right", "Leaves no enemy in front"),
        ("Change speed: attack", "Defense +2, attacks −2, Pilot checks −2"),
    ],
)
def test_a_maneuver_says_what_it_would_change(label, effect):
    assert effects(fight().place("A", "B", arc="left"))[label] == effect


def test_an_escape_a_tail_and_a_beam_are_foreseen():
    assert effects(fight("sensor"))["Open: B"] == "Escape from B"
    pursued = fight("point-blank").set("B", "pursuit", "A")
    assert effects(pursued)["Reverse direction"] == "Leaves no enemy in front"
    # Pilot +5 meets the escape DC of 20 on 15 or more.
    assert (
        "30% to break free"
        in effects(fight().set("A", "tractor", "B"))["Resist or escape the beam"]
    )


def test_a_move_with_no_roll_says_why_in_one_line():
    assert (
        fight().act("A", "fly close", []).told() == "A closes on B: short → point blank (unopposed)"
    )


def test_a_collision_gives_its_outcome_in_the_headline():
    """4d10 × 2 is 80 at most, which is doubled for a ship that is much the smaller."""
    table = place_hazard(fight())
    assert left(table).startswith("a hazard to answer, then a maneuver")
    assert headline(table.act("A", "fly collide", [10] * 4)).endswith(
        "(Large) for 155: A is disabled"
    )
    table = fight("point-blank").set("A", "hull", 1).set("B", "hull", 1)
    assert headline(table.act("A", "fly ram", [20, *[10] * 4])) == (
        "A rams B for 75: B is disabled"
    )


def test_a_joiner_is_not_told_its_range_to_a_wreck():
    table = fight(blue="AC", red="BD").place("C", "B", "long").set("B", "status", "destroyed")
    assert "wing's ranges" not in table.act("A", "fly wing", [20], leader="C").told()
