"""A scenario's forecast at the terminal."""

import json
import secrets
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from rich.console import Console
from rich.progress import track

from rules.engine.scenario.bundled import scenarios
from rules.engine.scenario.scenario import Scenario
from rules.engine.state.names import match
from rules.engine.words import counted
from rules.forecast.balance import Study
from rules.forecast.fights import Fight, require_a_fight
from rules.importing.scenario_format import ScenarioFile
from rules.importing.ship_file import MAX_BYTES, decode
from rules.registry import RULE_SETS, Rules

_FIGHTS_FOR_CHANGES = 2
"""For each fight of the scenario as it is."""


def read_rules(typed: str) -> Rules:
    return RULE_SETS[match(typed, {key: r.title for key, r in RULE_SETS.items()}, "rule set")]


def forecast(rules: Rules, scenario: str, count: int, seed: str | None, *, as_json: bool) -> None:
    battle = _scenario(rules, scenario).battle(rules)
    require_a_fight(battle)
    study = Study(battle, secrets.token_hex() if seed is None else seed)
    _watch(study.fight(count), "Fighting", count)
    if as_json:
        print(json.dumps(study.tally.report(), indent=2))
        return
    # Importing one feature loads them all, which a list or JSON need not wait for.
    from bot.features.forecast import words

    print(f"{battle.name}\n{words.verdict(study.tally)}", *words.details(study.tally), sep="\n")
    print(f"From {counted(count, 'fight')}. {words.ASSUMPTION}", flush=True)
    _watch(study.search(), "Trying changes", _FIGHTS_FOR_CHANGES * count)
    for change, tally in study.offers:
        print(f"{words.change(battle, change)} -> {words.result(tally)}")


def _watch(work: Iterator[Fight], label: str, most: int) -> None:
    console = Console(stderr=True)
    hidden = not console.is_terminal
    list(track(islice(work, most), label, most, console=console, transient=True, disable=hidden))


def _scenario(rules: Rules, typed: str) -> Scenario:
    bundled, file = scenarios(rules), Path(typed)
    if typed in bundled or not (file.suffix or file.is_file()):
        return bundled[match(typed, {key: s.name for key, s in bundled.items()}, "scenario")]
    with file.open("rb") as stream:
        return ScenarioFile(decode(stream.read(MAX_BYTES + 1))).read(rules)
