"""What a handler needs and must not wait for, since its thread serves every server.

Asking for an errand's outcome stops the handler. The errand is run, and then the handler again from
its start, so it must ask before it writes anything.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.jobs.worker import Refused


class Opening(NamedTuple):
    """A call to make in another process."""

    work: Callable[..., Any]
    args: tuple[Any, ...]


class RollCall(NamedTuple):
    """Users to ask Discord about."""

    users: frozenset[int]


Errand = Opening | RollCall


class NotRun(Exception):
    def __init__(self, errand: Errand) -> None:
        super().__init__(type(errand).__name__)
        self.errand = errand


class Errands:
    """Those that have been run for one interaction."""

    def __init__(self) -> None:
        self._outcomes: list[tuple[Errand, Any]] = []

    def note(self, errand: Errand, outcome: Any) -> None:
        self._outcomes.append((errand, outcome))

    def outcome(self, errand: Errand) -> Any:
        for done, outcome in self._outcomes:
            if done == errand:
                if isinstance(outcome, Refused):
                    raise outcome.refusal()
                return outcome
        raise NotRun(errand)
