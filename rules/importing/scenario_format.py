"""A scenario file, ships included: read with its mistakes in plain words, and written."""

import re
from typing import Any
from unicodedata import normalize

import tomli_w

from rules.engine.errors import Malformed
from rules.engine.model import clipped_line
from rules.engine.ruleset import RuleSet
from rules.engine.scenario.scenario import Scenario
from rules.importing import ship_format
from rules.importing.documents import read_toml
from rules.importing.reading import Fields


class ScenarioFile:
    """Parsed, but not yet held to any rule set."""

    def __init__(self, text: str) -> None:
        self._fields = read_toml(text, "scenario")
        if not self._fields.keys() & {"add", "object"}:
            raise Malformed(
                "That is not a scenario: it has no [[add]] table of ships. "
                "Use /scenario export to see one, or /ship import for a ship."
            )

    @property
    def rules(self) -> str:
        """The key of the rules that it says it is for, if it says."""
        return re.sub(
            r"[\W_]", "", normalize("NFKC", str(self._fields.get("rules", ""))).casefold()
        )

    def read(self, rules: RuleSet[Any, Any]) -> Scenario:
        """An entry that names a ship that is not there is refused later, as it is laid out."""
        if self.rules not in ("", rules.key):
            named = clipped_line(self.rules)
            raise Malformed(f"That scenario's rules are “{named}”, and these are {rules.key}.")
        scenario = ship_format.validate(Scenario, self._fields)
        if not scenario.name:
            raise Malformed("“name” is empty. Give the scenario a name, and try again.")
        for key, ship in scenario.ships.items():
            try:
                ship_format.validate(rules.design_type, {**ship, "rules": rules.key})
            except Malformed as mistake:
                raise Malformed(f"In [ships.{clipped_line(key)}]: {mistake}") from None
        return scenario


def write_scenario(scenario: Scenario) -> str:
    """Each entry is a table of its own, which is easier to edit than one long line."""
    fields = scenario.model_dump(mode="json", exclude_defaults=True)
    ships = fields.pop("ships", None)
    lists = {key: fields.pop(key) for key in list(fields) if isinstance(fields[key], list)}
    blocks = [tomli_w.dumps(fields)]
    blocks += (
        f"[[{key}]]\n{tomli_w.dumps(_ship_first(e))}"
        for key, entries in lists.items()
        for e in entries
    )
    return "\n".join([*blocks, tomli_w.dumps({"ships": ships})] if ships else blocks)


def _ship_first(entry: Fields) -> Fields:
    """Ships are easier to find by what they are than by how many."""
    return {"ship": entry["ship"], **entry} if "callsign" in entry and "ship" in entry else entry
