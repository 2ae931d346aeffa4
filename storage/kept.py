"""Kept ships: the one that a crew flies from battle to battle, and its log."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from rules.engine.model import Frozen, one_line
from rules.engine.state.ship import Ship


class Keeper(NamedTuple):
    """A kept ship's owner, one of its crew, or a guest or GM of its last battle."""

    person: int
    seat: str = ""
    gm: bool = False
    spent: int = 0
    """Their Resolve or Force points."""
    owner: bool = False
    guest: bool = False
    """They boarded it, and nobody has made them crew."""
    character: str = ""
    """The one that last flew it."""

    @property
    def is_crew(self) -> bool:
        return bool(self.seat) and not self.guest

    @property
    def has_access(self) -> bool:
        return self.gm or not self.guest


class KeptShip(NamedTuple):
    guild: int
    ship: Ship
    """As it would enter a fight, with nobody aboard and nothing of anyone's."""
    keepers: tuple[Keeper, ...]
    battle: int | None = None
    """The battle whose copy of it is up to date. Work on the ship since then makes it None."""
    in_play: bool = False
    """That battle is running, and has it."""
    id: int = 0
    version: int = 0

    @property
    def name(self) -> str:
        return self.ship.name

    @property
    def rules(self) -> str:
        return self.ship.design.rules

    @property
    def crew(self) -> list[Keeper]:
        return [keeper for keeper in self.keepers if keeper.is_crew]

    @property
    def owner(self) -> Keeper:
        """When its owner is gone, it passes to one of the crew, or else to a GM."""
        return max(self.keepers, key=lambda k: (k.owner, k.is_crew, k.gm), default=Keeper(0))

    @property
    def is_secret(self) -> bool:
        """It is the GMs' alone, or has only an owner who is not aboard."""
        known = [keeper for keeper in self.keepers if keeper.has_access]
        return all(keeper.gm for keeper in known) or (len(known) == 1 and not self.crew)

    def listed(self, person: int) -> Keeper | None:
        """A guest too."""
        return next((keeper for keeper in self.keepers if keeper.person == person), None)

    def keeper(self, person: int) -> Keeper | None:
        """Someone who may launch, repair and refit it."""
        return found if (found := self.listed(person)) and found.has_access else None

    def listing(self, *changed: Keeper) -> "KeptShip":
        """With these in place of their old selves. Whoever has no part in it is left out."""
        keepers = {keeper.person: keeper for keeper in (*self.keepers, *changed)}
        return self._replace(
            keepers=tuple(k for k in keepers.values() if k.owner or k.gm or k.seat)
        )

    def owned_by(self, person: int) -> "KeptShip":
        heir = (self.listed(person) or Keeper(person))._replace(owner=True, guest=False)
        return self.listing(*(k._replace(owner=False) for k in self.keepers), heir)


class KeptName(NamedTuple):
    """A kept ship in a list."""

    id: int
    name: str
    rules: str


class Occasion(StrEnum):
    BATTLE = "battle"
    REPAIR = "repair"
    REFIT = "refit"


_Text = Annotated[str, AfterValidator(one_line)]


class LogEntry(Frozen):
    """A line of a ship's log. It names no person and no character."""

    occasion: Occasion
    at: float
    title: _Text
    outcome: _Text = ""
    details: tuple[_Text, ...] = ()
    """A battle's kills, or a refit's changes."""
    minutes: int = 0
    cost: int = 0


class Totals(Frozen):
    damage: int = 0
    kills: int = 0
    hits: int = 0
    feats: Mapping[str, int] = Field(default_factory=dict)
    """The maneuvers and crew actions that came off, by command."""


class Deeds(NamedTuple):
    """What one character did in one battle."""

    person: int
    character: str
    totals: Totals


class LogLine(NamedTuple):
    """An entry of a log, with what each character did in it."""

    entry: LogEntry
    tallies: Sequence[Deeds] = ()


class Reversible(NamedTuple):
    """A refit or a stay in dock that was not the owner's doing."""

    id: int
    entry: LogEntry
    before: Ship
    since: Sequence[Occasion]
    """What the log has after it."""


class KeptToSave(NamedTuple):
    """All that one change to a kept ship writes."""

    kept: KeptShip
    entry: LogEntry | None = None
    tallies: Sequence[Deeds] = ()
    art: int = 0
    """The image that a newly kept ship bears."""
    before: Ship | None = None
    """The ship as it was, if the entry can be taken back."""
    undone: int = 0
    """The entry that is taken back."""
    launched: bool = False
    """What it did earlier in the same battle stays in its log."""
