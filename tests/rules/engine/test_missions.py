"""The autopilot with hangars and boarders, and missions in stages."""

from functools import partial

import pytest

from rules.engine import autopilot
from rules.engine.scenario import writing
from rules.engine.scenario.bundled import scenarios
from rules.engine.scenario.entries import TriggerEntry
from rules.engine.state.crew import EVERY_PART
from rules.engine.state.pieces import Standing
from rules.engine.state.ship import Control
from rules.registry import RULE_SETS
from tests.support.bench import Bench

STARFINDER = RULE_SETS["starfinder"]
SMALL = {"starwars": "fighter", "starfinder": "skiff"}


def fly(table, callsign):
    return table.step(lambda play: autopilot.fly(play, table[callsign], EVERY_PART))


def beaten_fighter(rules):
    table = Bench(rules, control=Control.AUTOMATIC).add("freighter", "B1", "blue")
    table.add("freighter", "C1", "red", range=rules.ranges[-2]).set("C1", "hangar", "yes")
    table.add(SMALL[rules.key], "T1", "red", range=rules.ranges[-2])
    return table.set("T1", "morale", "flee 50").set("T1", "hull", 10)


def pass_rounds(table, rounds):
    while table.battle.round <= rounds and not table.battle.decided:
        due = table.battle.due[0]
        fly(table, due) if due == "T1" else table.done(due)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
@pytest.mark.parametrize("scripted", [False, True])
def test_a_beaten_fighter_docks_and_is_not_sent_out_again(rules, scripted):
    table = beaten_fighter(rules).begin("T1")
    pass_rounds(table, 3)
    assert table["T1"].carrier == "C1"
    if scripted:
        entry = TriggerEntry(when="every round", then="launch", ship="C1")
        table.step(partial(writing.add_trigger, entry=entry))
    while table.battle.round < 6:
        table.done(table.battle.due[0])
    assert table["T1"].carrier == "C1"


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_ship_that_is_told_to_flee_does_not_dock(rules):
    table = beaten_fighter(rules).set("T1", "tactic", "flee").begin("T1")
    pass_rounds(table, 3)
    assert not table["T1"].carrier


def prize():
    table = Bench(STARFINDER).step(scenarios(STARFINDER)["prize"].lay_out)
    return table.set("R1", "shields", 0)


def shots_at_the_prize(table):
    moves = autopilot.propose(STARFINDER, table.battle, table["B1"], EVERY_PART)
    fired = (m.args for m in moves if m.action.command == "fire" and m.args["target"] == "R1")
    return [table["B1"].guns[args["weapon"]].traits.manned for args in fired]


@pytest.mark.parametrize(("hexes", "arc"), [(14, "forward"), (4, "port")])
def test_a_crew_with_pods_flies_to_where_one_can_land_and_fires_nothing_else(hexes, arc):
    assert shots_at_the_prize(prize().place("B1", "R1", hexes, arc).begin("B1")) == [True]


def test_nobody_fires_on_a_ship_that_their_boarders_are_taking():
    table = prize().place("B1", "R1", 4, "forward").set("R1", "boarders", "B1 4").begin("B1")
    assert shots_at_the_prize(table) == []


def test_nothing_counts_as_protected_until_the_last_stage_is_won():
    rules = RULE_SETS["starwars"]
    table = Bench(rules).step(scenarios(rules)["witness"].lay_out)
    table.place("S1", "O1", "point-blank").begin("S1")
    for _ in range(2):
        table.act("S1", "crew special", [20], name="fetch the witness")
    assert [each.state for each in table.battle.objectives] == [Standing.WON, *[Standing.OPEN] * 2]
    assert not any("Protect" in event.text for event in table.events)
    assert table["H1"].side == "red" and not table.battle.decided
