"""A ship as it stands in a hangar: the printed numbers, before any battle."""

from abc import abstractmethod
from typing import Any

from rules.engine.model import Frozen, Name, cached_property

MAX_WEAPONS = 24


class Design(Frozen):
    rules: str
    """The key of its rule set."""
    name: Name

    @cached_property
    def as_json(self) -> str:
        """Every step of a battle stores its ships' designs."""
        return self.model_dump_json(exclude_defaults=True)

    @abstractmethod
    def summary(self) -> str:
        """A few words for a list: "Tiny starfighter"."""

    @abstractmethod
    def card(self) -> tuple[tuple[str, str], ...]:
        """The whole ship as rows of label and plain text."""

    @abstractmethod
    def report(self) -> dict[str, Any]:
        """The whole ship as JSON data, with its derived figures."""
