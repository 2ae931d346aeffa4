"""The places where a feature takes part in a commit, or in the seating of a crew."""

from collections.abc import Callable, Collection, Sequence
from typing import Generic, NamedTuple, ParamSpec, TypeVar

from bot.referee.viewpoint import Viewpoint
from rules.engine.scenario.arrivals import Arrival
from rules.engine.state.crew import Character
from rules.engine.state.log import Step
from rules.engine.state.ship import Ship
from rules.engine.turns.step import Change
from storage.kept import KeptShip, KeptToSave
from storage.records import Game, Person, Table

P = ParamSpec("P")
T = TypeVar("T")

Departed = Callable[[Collection[int]], set[int]]
"""Tells which of some Discord ids have left the server."""


class Slot(Generic[P, T]):
    """A hook that one feature must fill. Calling it empty is an error, so it is never skipped."""

    def __init__(self) -> None:
        self._part: Callable[P, T] | None = None

    def fill(self, part: Callable[P, T]) -> Callable[P, T]:
        if self._part:
            raise ValueError(f"{self._part.__name__} fills this slot already")
        self._part = part
        return part

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        if not self._part:
            raise RuntimeError("No feature fills this slot. Import bot.features first")
        return self._part(*args, **kwargs)


class Unwritten(NamedTuple):
    """What one transaction is about to write."""

    game: Game
    step: Step
    kept: Sequence[KeptToSave]


class Launch(NamedTuple):
    """What the step that launches a kept ship must do and write."""

    change: Change
    table: Table
    save: KeptToSave


STEP: Slot[[Viewpoint, Unwritten], Unwritten] = Slot()
"""Every step of every battle passes through it, with the viewpoint from before the step."""
LAUNCH: Slot[[Viewpoint, KeptShip, Arrival, Departed, Person | None], Launch] = Slot()
"""A kept ship enters, with its crew and perhaps one more person."""
CHARACTER: Slot[[Viewpoint, Person, Sequence[Ship]], Character] = Slot()
"""Whom a person plays aboard the ships that they are boarding."""
SEAT_GIVEN: Slot[[Viewpoint, Ship, Person], None] = Slot()
"""After the step in which the GM has seated someone."""
SEAT_LEFT: Slot[[Viewpoint, Ship], None] = Slot()
"""After the step in which the caller has left a ship."""
