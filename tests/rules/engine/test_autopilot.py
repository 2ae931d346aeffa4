"""The plans that people are offered, and how one is followed."""

import pytest

from rules.engine import autopilot
from rules.engine.planning.candidates import Aim, Intent
from rules.engine.planning.tactics import SUMMARIES
from rules.engine.scenario.bundled import scenarios
from rules.engine.scenario.describing import described
from rules.engine.state.crew import EVERY_PART
from rules.engine.state.ship import Tactic
from rules.registry import RULE_SETS
from tests.support.bench import Bench
from tests.support.starwars import fight


def fighters(range="short", **more):
    return fight(range, designs={"A": "fighter"}, **more)


def plans(table):
    return autopilot.plans(table.rules, table.battle, table["A"], EVERY_PART)


def flown(table, intent, dice=None):
    table.step(lambda play: autopilot.fly(play, table["A"], EVERY_PART, intent=intent), dice)
    return [made.action for made in table["A"].moves_made]


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_tactic_has_its_weights_and_its_summary(rules):
    assert {*rules.tactics} == {*SUMMARIES} == {*Tactic}


def test_the_plans_on_offer_differ_in_aim_and_moves_and_the_first_is_the_suggestion():
    table = fighters()
    offered = plans(table)
    assert len({plan.intent.aim for plan in offered}) == 3
    assert len({tuple(move.code for move in plan.moves) for plan in offered}) == 3
    assert all(plan.reason for plan in offered)
    suggested = autopilot.suggest(table.rules, table.battle, table["A"], EVERY_PART)
    assert offered[0].moves[0].code == suggested.code


def test_each_plan_is_flown_as_it_was_offered_by_its_intent():
    for plan in plans(fighters()):
        assert flown(fighters(), plan.intent) == [move.action.command for move in plan.moves]


def test_an_intent_whose_target_is_gone_finds_the_nearest_plan_with_that_aim():
    table = fighters(red="BC").set("B", "status", "destroyed")
    assert flown(table, Intent(aim=Aim.HIT_AND_RUN, target="B")) == ["fire", "fly open"]
    assert table["A"].moves_made[0].args["target"] == "C"


def test_a_failed_roll_calls_for_a_new_plan():
    table = fighters().place("A", "B", arc="left")
    assert flown(table, None, [4, 15])[:2] == ["fly turn", "fly turn"]


def test_a_hidden_ship_changes_no_plan():
    watched = fighters().add("gunboat", "H", "red", hidden=True, range="point-blank")
    assert [(p.intent, p.moves[0].candidate.scores) for p in plans(watched)] == [
        (p.intent, p.moves[0].candidate.scores) for p in plans(fighters())
    ]


def test_a_pilots_name_goes_into_a_scenario_file_and_can_be_cleared():
    rules = RULE_SETS["starwars"]
    table = Bench(rules).step(scenarios(rules)["patrol"].lay_out).set("T3", "pilot", " Ace\nNine ")
    copy = described(rules, table.battle)[0].battle(rules)
    names = [copy.ships[callsign].pilot_name for callsign in ("T1", "T2", "T3")]
    assert names == ["Lieutenant Orrin", "", "Ace Nine"]
    assert table.set("T1", "pilot", "None")["T1"].pilot_name == ""
