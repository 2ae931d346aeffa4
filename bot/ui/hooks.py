"""The places where one feature adds to what another does."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, ParamSpec, TypeVar

from bot.referee.hangar import Clash
from bot.referee.hooks import Slot
from bot.referee.viewpoint import Viewpoint
from bot.ui.context import Context
from bot.ui.reply import Button, Reply
from bot.ui.ship_files import Annex
from rules.engine.state.design import Design
from rules.importing.reading import Reading

P = ParamSpec("P")
T = TypeVar("T")


class Hook(Generic[P, T]):
    """Calling it gives all that the features add."""

    def __init__(self) -> None:
        self._parts: list[Callable[P, list[T]]] = []

    def add(self, part: Callable[P, list[T]]) -> Callable[P, list[T]]:
        self._parts.append(part)
        return part

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[T]:
        return [each for part in self._parts for each in part(*args, **kwargs)]


class Berth(NamedTuple):
    """Where a ship that can be changed lies."""

    design: Design
    save: Callable[[Design], tuple[Design, Sequence[Reply]]]
    """Gives the design as it was stored, and what the channel is told."""


class Arrived(NamedTuple):
    """A file's only ship."""

    reading: Reading
    annex: Annex
    clash: Clash | None
    ask: Callable[[str], Reply]
    """Asks whether it should replace its namesake."""


TURN_CALL: Hook[[Viewpoint], Button] = Hook()
"""A row of buttons under each call."""
NEXT_FIGHT: Hook[[Viewpoint], Button] = Hook()
VICTORY_CARD: Hook[[Viewpoint], Button] = Hook()
BOARDING: Hook[[Viewpoint], tuple[str, Button]] = Hook()
"""A note and a button, under the news that someone has taken a seat."""
KEPT_BERTH: Slot[[Context, int], Berth] = Slot()
"""A kept ship, by its number, for the ship editor."""
SHIP_IMPORT: Hook[[Context, Arrived], Reply] = Hook()
"""The answer for a ship that is not the hangar's."""
