"""What a GM writes into a battle beyond its ships: objectives, triggers and special actions."""

from enum import StrEnum
from typing import ClassVar

from rules.engine.state.links import Linked, Renames
from rules.engine.state.terrain import Terrain
from rules.engine.words import counted, in_words, spaced

_SHIPS_NAMED = 3


class Piece(Linked):
    LINKS: ClassVar[tuple[str, ...]] = ("ships",)

    id: int = 0
    """Given as it is written, and never again in that battle. Only the GM sees it."""
    ships: tuple[str, ...] = ()
    hidden: bool = False

    def goes_with(self, renames: Renames) -> bool:
        """A piece about several ships goes with the last of them."""
        none_left = not any(renames.get(callsign, callsign) for callsign in self.ships)
        return (bool(self.ships) and none_left) or super().goes_with(renames)


class Goal(StrEnum):
    DESTROY = "destroy"
    PROTECT = "protect"
    ESCAPE = "escape"
    REACH = "reach"
    SURVIVE = "survive"
    CHECKS = "checks"


class Standing(StrEnum):
    OPEN = "open"
    WON = "won"
    LOST = "lost"


class Objective(Piece):
    LINKS = ("ships", "reached")

    kind: Goal
    side: str
    name: str = ""
    """For `checks`, that of the special action whose successes count."""
    amount: int = 0
    """Rounds, successes, or how many of its ships are enough. 0 is all of them."""
    successes: int = 0
    reached: tuple[str, ...] = ()
    state: Standing = Standing.OPEN

    @property
    def needed(self) -> int:
        return min(self.amount or len(self.ships), len(self.ships)) if self.ships else self.amount

    @property
    def task(self) -> str:
        """What must be done, whatever the GM has called it."""
        if self.kind is Goal.SURVIVE:
            return f"Survive {counted(self.amount, 'round')}"
        if self.kind is Goal.CHECKS:
            return f"Pass {counted(self.amount, 'check')}"
        if len(self.ships) > _SHIPS_NAMED:
            ships = f"{', '.join(self.ships[:_SHIPS_NAMED])}…"
        else:
            ships = in_words(self.ships)
        if self.needed < len(self.ships):
            ships = f"{self.needed} of {ships}"
        return f"Get {ships} away" if self.kind is Goal.ESCAPE else f"{self.kind.title()} {ships}"

    def __str__(self) -> str:
        return self.name or self.task


class Cue(StrEnum):
    ROUND = "round"
    HULL = "hull"
    OUT = "out"


class Consequence(StrEnum):
    REVEAL = "reveal"
    ARRIVE = "arrive"
    FLEE = "flee"
    SURRENDER = "surrender"
    NARRATE = "narrate"


class Trigger(Piece):
    """Something that befalls its `ships` once. With none, `reveal` is for the terrain.

    No view but the GM's has it.
    """

    LINKS = ("ships", "watched")

    hidden: bool = True
    cue: Cue
    watched: str = ""
    amount: int = 0
    """The round, or the percentage of the watched ship's hull."""
    then: Consequence
    text: str = ""
    fired: bool = False

    @property
    def when(self) -> str:
        """As it is typed."""
        return " ".join(filter(None, (self.watched, self.cue, str(self.amount or ""))))

    def __str__(self) -> str:
        whom = ", ".join(self.ships) or "the terrain" * (self.then is Consequence.REVEAL)
        words = (self.when[0].upper() + self.when[1:], "→", self.then, whom)
        return " ".join(filter(None, (*words, self.text and f"“{self.text}”")))


class HiddenTerrain(Piece):
    """It does nothing until it is revealed, since every roll that it touched would show it."""

    hidden: bool = True
    terrain: Terrain

    def __str__(self) -> str:
        return str(self.terrain)


class Special(Piece):
    """An action that the GM has made up, for its `ships` or else for the whole of its side."""

    LINKS = ("ships", "near")

    name: str
    side: str
    skill: str
    dc: int
    seat: str = ""
    near: str = ""
    """A ship or object that must be within reach."""
    effect: str = ""
    """As it is typed: `actions/specials.py` reads it."""

    def __str__(self) -> str:
        terms = (
            f"{spaced(self.skill)} DC {self.dc}",
            spaced(self.seat),
            " ".join(self.ships),
            self.near and f"near {self.near}",
            self.effect,
        )
        return f"{self.name}: {', '.join(filter(None, terms))}"
