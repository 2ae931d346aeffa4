"""A scenario's forecast at the terminal."""

import json
import secrets
from itertools import islice
from pathlib import Path

from rich.console import Console
from rich.progress import track

from bot.present import forecast as words
from rules.engine.scenario.bundled import scenarios
from rules.engine.scenario.scenario import Scenario
from rules.engine.state.names import match
from rules.engine.words import counted
from rules.forecast.fights import fights, require_a_fight
from rules.forecast.tally import Tally
from rules.importing.scenario_format import ScenarioFile
from rules.importing.ship_file import MAX_BYTES, decode
from rules.registry import RULE_SETS, Rules


def read_rules(typed: str) -> Rules:
    return RULE_SETS[match(typed, {key: r.title for key, r in RULE_SETS.items()}, "rule set")]


def forecast(rules: Rules, scenario: str, count: int, seed: str | None, *, as_json: bool) -> None:
    battle = _scenario(rules, scenario).battle(rules)
    require_a_fight(battle)
    console = Console(stderr=True)
    fought = islice(fights(battle, secrets.token_hex() if seed is None else seed), count)
    shown = track(
        fought, "Fighting", count, console=console, transient=True, disable=not console.is_terminal
    )
    tally = Tally.of(battle, *shown)
    if as_json:
        print(json.dumps(tally.report(), indent=2))
    else:
        print(f"{battle.name}\n{words.verdict(tally)}", *words.details(tally), sep="\n")
        print(f"From {counted(count, 'fight')}. {words.ASSUMPTION}")


def _scenario(rules: Rules, typed: str) -> Scenario:
    bundled, file = scenarios(rules), Path(typed)
    if typed in bundled or not (file.suffix or file.is_file()):
        return bundled[match(typed, {key: s.name for key, s in bundled.items()}, "scenario")]
    with file.open("rb") as stream:
        return ScenarioFile(decode(stream.read(MAX_BYTES + 1))).read(rules)
