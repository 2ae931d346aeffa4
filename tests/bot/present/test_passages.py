"""One sentence for what a ship did. These tests are about wording."""

import pytest

from bot.present.naming import Names
from bot.present.narrator import Narrator
from rules.engine.state.log import Cause, Step
from rules.engine.state.views import GM, Viewer, view
from rules.registry import RULE_SETS
from tests.support.bench import Bench

WON, LOST = [20, 1], [1, 20]


def dogfight(distance="long"):
    table = Bench(RULE_SETS["starwars"]).add("x-wing", "A", "blue")
    for callsign in ("T1", "T2"):
        table.add("x-wing", callsign, "red", range=distance).set(callsign, "orders", "keep")
    return table.begin("A")


def told(table, *actions, cause=Cause.ORDERS, viewer=GM, rolls=False):
    """The lines for what A does in one step. An action is its command, dice and arguments."""
    events = []
    for command, faces, args in actions:
        events += table.act("A", command, faces, **args).events
    step = Step(revision=1, cause=cause, at=0, round=1, turn=1, head=1, events=events)
    seen = view(table.battle, viewer)
    narrator = Narrator(seen, Names.among(seen, lambda _: "", str, str))
    lines = narrator.story([step.seen_by(viewer)], rolls=rolls)
    return [line.strip("*") for line in lines if "Queued orders" not in line]


def close(faces, target="T1"):
    return "fly close", faces, {"target": target}


def fire(*faces, target="T1"):
    return "fire", list(faces), {"target": target, "weapon": "laser"}


@pytest.mark.parametrize(
    ("first", "second", "sentence"),
    [
        (WON, WON, "A closes on T1 to short range in two steps"),
        (LOST, WON, "A closes on T1 to medium range at the second try"),
        (WON, LOST, "A closes on T1 to medium range, but no further"),
        (LOST, LOST, "A fails to close on T1 twice"),
    ],
)
def test_two_tries_at_one_move_are_told_as_one(first, second, sentence):
    assert told(dogfight(), close(first), close(second)) == [sentence]


def test_moves_on_two_ships_name_both():
    [sentence] = told(dogfight(), close(WON), close(WON, "T2"))
    assert "T1" in sentence and "T2" in sentence


@pytest.mark.parametrize(("shot_at", "named"), [("T1", ["T1"]), ("T2", ["T1", "T2"])])
def test_a_move_and_a_shot_name_each_target_once(shot_at, named):
    [sentence] = told(dogfight("short"), close(WON), fire(19, *[5] * 6, target=shot_at))
    assert [word for word in sentence.split() if word in ("T1", "T2")] == named
    assert "point blank" in sentence and "laser cannons" in sentence and "for 55" in sentence


def test_a_miss_after_a_good_approach_comes_with_a_but():
    assert " but " in told(dogfight("medium"), close(WON), fire(2))[0]


def test_the_verb_goes_by_the_margin_and_is_the_same_at_each_reading():
    shots = [*map(fire, range(2, 10)), *(fire(face, *[5] * 6) for face in range(10, 20))]

    def sentences():
        return [told(dogfight("short"), shot)[0] for shot in shots]

    assert sentences() == sentences() and len(set(sentences())) >= 8


def test_no_verb_tells_of_a_hidden_defense():
    def sentence(face, bonus):
        table = dogfight("short")
        table.battle = table.battle.but(options=table.battle.options.but(hide_numbers=True))
        ship = table.battle.ships["T1"]
        sturdier = ship.but(design=ship.design.but(defense=ship.design.defense + bonus))
        table.battle = table.battle.but(ships={**table.battle.ships, "T1": sturdier})
        return told(table, fire(face, *[5] * 6), viewer=Viewer.public(table.battle), rolls=True)

    assert sentence(19, -10) == sentence(19, 5) and "55" not in str(sentence(19, 0))


def test_a_failed_confirmation_and_a_tie_are_called_so():
    assert "not confirmed" in str(told(dogfight("short"), fire(20, 1, *[5] * 6), rolls=True))
    assert "tie" in str(told(dogfight(), close([10, 10, *WON]), rolls=True))


def test_only_a_failure_at_the_edge_of_sensor_range_is_one_to_escape():
    away = "fly open", LOST, {"target": "T1"}
    assert "escape" in told(dogfight("sensor"), away)[0]
    assert "escape" not in told(dogfight("short"), away)[0]


def test_a_named_pilot_does_the_deed_and_owns_the_ship():
    table = dogfight("short").set("A", "pilot", "Vex").set("T1", "pilot", "Oru")
    sentence, *_ = told(table, fire(19, *[5] * 6))
    assert sentence.startswith("Vex (A) ") and "Oru's T1" in sentence


def test_whose_a_ship_is_gets_said_once():
    table = dogfight("short").set("T1", "pilot", "Oru")
    lines = told(table, fire(19, *[1] * 6), close(WON), cause=Cause.ACTION)
    assert str(lines).count("Oru") == 1


def test_a_hero_comes_before_the_help_of_their_crew():
    table = dogfight("short").board("A", 1)
    lock = "station target", [20], {"target": "T1"}
    hero, helper, *_ = told(table, lock, fire(2), rolls=True)
    assert "T1" in hero and "astromech" not in hero
    assert helper.startswith("-#") and "astromech" in helper and "d20" in helper
