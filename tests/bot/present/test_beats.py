import pytest

from bot.present.beats import beats, condensed
from rules.engine.state.log import Cause, Step
from rules.registry import RULE_SETS
from tests.support.bench import Bench

DESIGNS = {"starwars": ("x-wing", "short"), "starfinder": ("explorer", "8")}
CLOSE = {"starwars": "fly close", "starfinder": "helm close"}


def told(rules, *actions, cause=Cause.ORDERS):
    """The sentences for what A does, in one step, against T1 and T2."""
    design, distance = DESIGNS[rules]
    table = Bench(RULE_SETS[rules]).add(design, "A", "blue")
    for callsign in ("T1", "T2"):
        table.add(design, callsign, "red", range=distance)
    if rules == "starfinder":
        # Abeam, its distance stays the same, and so is no news.
        table.place("A", "T2", distance, "port")
    table.begin("A")
    events = []
    for action, target in actions:
        moves = (move for move in table.legal("A") if move.action.command == action)
        move = next(m for m in moves if not target or [t.callsign for t in m.targets] == [target])
        events += table.act("A", action, **move.args).events
    step = Step(revision=1, cause=cause, at=0, round=1, turn=1, head=1, events=events)
    return [beat.headline.text for beat in condensed(beats([step])) if beat.headline]


def test_moves_on_two_ships_name_both():
    first, second = told("starwars", ("fly close", "T1"), ("fly close", "T2"))
    assert "T1" in first and "T2" in second


@pytest.mark.parametrize("rules", DESIGNS)
@pytest.mark.parametrize(("shot_at", "sentences"), [("T1", 1), ("T2", 2)])
def test_a_move_folds_only_into_a_shot_at_its_own_target(rules, shot_at, sentences):
    story = told(rules, (CLOSE[rules], "T1"), ("fire", shot_at))
    assert len(story) == sentences and "T1" in story[0]


@pytest.mark.parametrize(("closed_on", "sentences"), [("T1", 1), ("T2", 2)])
def test_a_move_is_a_sequel_only_to_a_shot_at_its_own_target(closed_on, sentences):
    story = told("starwars", ("fire", "T1"), ("fly close", closed_on), cause=Cause.AUTOPILOT)
    assert len(story) == sentences and closed_on in story[-1]


def test_a_move_keeps_its_target_before_one_that_has_none():
    assert "T1" in told("starwars", ("fly close", "T1"), ("fly speed", ""))[0]


@pytest.mark.parametrize("shot_at", ["T1", "T2"])
def test_a_move_that_is_aimed_at_nobody_folds_into_any_shot(shot_at):
    assert len(told("starfinder", ("helm evade", ""), ("fire", shot_at))) == 1
