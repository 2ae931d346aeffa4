"""An action is declared once. Commands, menus, help, odds and the autopilot all read that."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, NamedTuple, cast

from rules.engine.actions.checks import Odds
from rules.engine.actions.play import Play
from rules.engine.errors import Illegal
from rules.engine.state.battle import B
from rules.engine.state.crew import EVERY_PART, Member, Part
from rules.engine.state.events import Fact
from rules.engine.state.ship import S


class Provenance(StrEnum):
    SOURCE = "source"
    CORE = "core"
    LATER = "later"
    READING = "reading"
    HOUSE = "house"


class Section(StrEnum):
    """Where the cockpit offers an action."""

    MANEUVERS = "maneuvers"
    SHOTS = "shots"
    CREW = "crew"
    DEFEND = "defend"
    NONE = "none"

    @property
    def fact(self) -> Fact:
        """The kind of event that its actions are."""
        kinds = {
            Section.SHOTS: Fact.ATTACK,
            Section.CREW: Fact.CREW_ACTION,
            Section.NONE: Fact.NOTE,
        }
        return kinds.get(self, Fact.MANEUVER)


class Request(NamedTuple):
    """An action that is asked for: typed, tapped, queued or preferred by a tactic.

    Its arguments may be missing or abbreviated, and it may turn out to be illegal.
    """

    action: str
    args: Mapping[str, str] = {}
    ship: str = ""
    part: Part = EVERY_PART
    """Whose crew members may carry it out."""
    mod: int = 0


@dataclass(frozen=True, slots=True)
class Move(Generic[B, S]):
    """An action with its ship, crew member and arguments, and the battle before it."""

    battle: B
    ship: S
    member: Member
    args: Mapping[str, str]

    def __getitem__(self, param: str) -> str:
        return self.args[param]

    def other(self, param: str) -> S:
        """The ship that an argument names."""
        return cast(S, self.battle.ships[self.args[param]])

    @property
    def targets(self) -> list[S]:
        """The other ships that its arguments name."""
        named = (key for key in dict.fromkeys(self.args.values()) if key in self.battle.ships)
        return [cast(S, self.battle.ships[key]) for key in named if key != self.ship.callsign]

    @property
    def target(self) -> S:
        return self.other("target")


Precondition = Callable[[Move[B, S]], Illegal | None]
"""It returns its refusal without raising it, or None if it is met."""


@dataclass(frozen=True)
class Param(Generic[B, S]):
    """A parameter. Every value is a string, and one with no choices or options is free text."""

    name: str
    about: str
    choices: Mapping[str, str] = field(default_factory=dict)
    """Labels by value, where they never change."""
    options: Callable[[Move[B, S]], Mapping[str, str]] | None = None
    """Labels by value, given the battle and the earlier arguments. Preconditions narrow them."""
    required: bool = False
    """Discord insists on it."""
    default: str | None = None
    """Taken when it is left out. Without one, the only legal value is taken or a picker opens."""
    listed: bool = False
    """Menus offer every value although there is a default."""
    number: bool = False
    """Typed as a whole number."""
    promising: Callable[[Move[B, S]], bool] | None = None
    """False if no later arguments could make this value legal, so that a menu need not try them."""

    def values(self, move: Move[B, S]) -> Mapping[str, str]:
        return self.options(move) if self.options else self.choices


@dataclass(frozen=True)
class Action(Generic[B, S]):
    command: str
    """The slash command, which is also its key: "fly close"."""
    label: str
    summary: str
    """At most 100 characters, which is what Discord shows."""
    provenance: Provenance
    resolve: Callable[[Play[B], Move[B, S]], None]
    """Runs on the true battle, and only once every precondition holds on the ship's view of it."""
    menu: Section = Section.NONE
    assisting: bool = False
    """It only lends a hand, so the cockpit keeps it behind one entry with its like."""
    seats: tuple[str, ...] = ()
    """Who can take it, by preference. None named is anyone."""
    cost: str | Callable[[Move[B, S]], str] = ""
    """Noted on the ship's `MoveMade`, for the rule set's budget to count."""
    params: tuple[Param[B, S], ...] = ()
    needs: tuple[Precondition[B, S], ...] = ()
    """Preconditions that do not look at the arguments."""
    lasting_limits: tuple[Precondition[B, S], ...] = ()
    """Those that do, and that no maneuver can mend: a side, a class. They bind plans too."""
    limits: tuple[Precondition[B, S], ...] = ()
    """The rest. Put the most basic first: the furthest failure is the one reported."""
    exists: Callable[[B, S], bool] | None = None
    """Whether the ship has it at all. If not, no menu says why it is barred."""
    amounts_to: Callable[[Move[B, S]], Hashable] | None = None
    """Of several legal moves that amount to the same, only the first is offered."""
    offered_to: Callable[[Move[B, S]], bool] | None = None
    """Whether menus list it for this crew member, whatever the arguments."""
    offered: Callable[[Move[B, S]], bool] | None = None
    """Whether menus list a legal move. One that they leave out can still be typed."""
    odds: Callable[[Move[B, S]], Odds | None] | None = None
    effect: Callable[[Move[B, S]], str] | None = None
    """What a legal move would change, in a few words. A menu shows it in place of the summary."""
    caution: Callable[[Move[B, S]], str | None] | None = None
    """What it spends or risks for good. The cockpit confirms it and `cautious` avoids it."""
    out_of_turn: bool = False
    """Allowed whether or not the ship is due, even before round 1, if its preconditions hold."""
    reveals: bool = False
    """A hidden ship that takes it is seen."""
    private: bool = False
    """Told only to whoever took it, and the GM."""
