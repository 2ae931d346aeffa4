"""Scenario files in and out, by functions that can run in another process."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.engine.errors import Illegal, Malformed
from rules.engine.model import clipped_line
from rules.engine.scenario.describing import described
from rules.engine.scenario.scenario import blank_battle
from rules.engine.state.battle import Battle, Order
from rules.importing.scenario_format import ScenarioFile, write_scenario
from rules.importing.ship_file import decode
from rules.registry import RULE_SETS


class LaidOut(NamedTuple):
    battle: Battle
    name: str
    pace: str | None
    order: Order | None
    """These are the file's own, where it gives them."""


class Written(NamedTuple):
    name: str
    text: str
    left_out: list[str]
    """What a file cannot hold of the battle."""


def set_up(source: bytes | str, house: Mapping[str, Mapping[str, int]]) -> LaidOut:
    """A new battle. `house` has the server's own house numbers, by rule set."""
    file = ScenarioFile(decode(source))
    if not (rules := RULE_SETS.get(file.rules)):
        lines = " or ".join(f'rules = "{key}"' for key in RULE_SETS)
        if file.rules:
            raise Malformed(f"I know no rules called “{clipped_line(file.rules)}”. Write {lines}.")
        raise Malformed(f"Begin the file with {lines}, or /battle start first.")
    blank = blank_battle(rules)
    return _laid_out(file, blank.but(options=blank.options.but(house=house.get(rules.key, {}))))


def added_to(source: bytes | str, battle: Battle) -> LaidOut:
    return _laid_out(ScenarioFile(decode(source)), battle)


def _laid_out(file: ScenarioFile, battle: Battle) -> LaidOut:
    rules = RULE_SETS[battle.rules]
    scenario = file.read(rules)
    return LaidOut(scenario.battle(rules, battle), scenario.name, scenario.pace, scenario.order)


def written(setup: Battle, by_post: bool) -> Written:
    scenario, left_out = described(RULE_SETS[setup.rules], setup)
    if by_post:
        # That pace would bring an order of its own.
        scenario = scenario.but(pace="post", order=setup.options.order)
    text = write_scenario(scenario)
    try:
        ScenarioFile(decode(text.encode()))
    except Malformed:
        raise Illegal(
            "This set-up is too large for a file that I could read again.",
            "Use fewer different ships of your own.",
            gm_cure="To replace a saved one, use /gm save-scenario with replace:True.",
        ) from None
    return Written(scenario.name, text, left_out)
