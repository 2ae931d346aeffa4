"""The whole state of a battle. Each rule set extends it with its own."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, Self

from pydantic import Field

from rules.engine.model import Frozen
from rules.engine.positions import Position, Positions
from rules.engine.ship import Control, Ship

MAX_SHIPS = 60
PLAYERS_SIDE, GM_SIDE = "blue", "red"


class Order(StrEnum):
    """Who is due together. Block and side are house rules."""

    SHIP = "ship"
    BLOCK = "block"
    SIDE = "side"


class Options(Frozen):
    order: Order = Order.SHIP
    hide_numbers: bool = False
    control: Control = Control.PROPOSED
    house: Mapping[str, int] = Field(default_factory=dict)
    """The house numbers that this server has replaced."""


class Answer(Frozen):
    label: str
    action: str = ""
    """The action that this answer takes; none to decline."""
    args: Mapping[str, str] = Field(default_factory=dict)


class Question(Frozen):
    """A choice that is offered to a ship's crew, and waits."""

    id: int
    ship: str
    kind: str
    text: str
    answers: tuple[Answer, ...]
    """The first is taken when the ship's turn ends or time runs out."""
    about: Mapping[str, str] = Field(default_factory=dict)
    """What the rule set must remember of it."""
    fleeting: bool = False
    """Lapses when the ship does anything else."""


class Trail(Frozen):
    """The template of the ship that moved last, as it was before, where it has changed."""

    ship: str
    was: Mapping[str, Position]


class Shot(Frozen):
    ship: str
    target: str
    hit: bool


class Battle(Frozen):
    rules: str
    name: str = ""
    options: Options = Options()
    ships: Mapping[str, Ship] = Field(default_factory=dict)
    positions: Positions = Positions()
    round: int = 0
    """0 until initiative closes."""
    turn: int = 0
    """Counts the turns that have been opened."""
    calling: bool = False
    """An initiative call is open."""
    due: tuple[str, ...] = ()
    acted: tuple[str, ...] = ()
    """The ships whose turn this round is over."""
    questions: tuple[Question, ...] = ()
    asked: int = 0
    decided_in: int = 0
    """The round since which at most one side is left."""
    trail: Trail | None = None
    shot: Shot | None = None

    @property
    def decided(self) -> bool:
        return self.decided_in > 0

    @property
    def shown_round(self) -> int:
        """A fight that is decided by a round's last turn did not go on to the next."""
        return self.decided_in or self.round

    @property
    def player_sides(self) -> frozenset[str]:
        sides = frozenset(s.side for s in self.ships.values() if s.people or s.joinable)
        return sides or frozenset({PLAYERS_SIDE})

    @property
    def sides_left(self) -> set[str]:
        return {ship.side for ship in self.ships.values() if ship.active}

    def range(self, ship: Ship, other: Ship) -> int:
        return self.positions.range(ship.callsign, other.callsign)

    def arc(self, ship: Ship, other: Ship) -> int:
        """The arc of `ship` in which `other` lies."""
        return self.positions.arc(ship.callsign, other.callsign)

    def question(self, ship: Ship, kind: str) -> Question | None:
        return next((q for q in self.questions if (q.ship, q.kind) == (ship.callsign, kind)), None)

    def without(self, callsign: str) -> Self:
        """As if that ship had never been there. A rule set extends this to its own links."""
        trail, shot = self.trail, self.shot
        if trail:
            was = {other: at for other, at in trail.was.items() if other != callsign}
            trail = trail.but(was=was) if was and trail.ship != callsign else None
        return self.but(
            ships={key: _forget(s, callsign) for key, s in self.ships.items() if key != callsign},
            positions=self.positions.without(callsign),
            due=tuple(key for key in self.due if key != callsign),
            acted=tuple(key for key in self.acted if key != callsign),
            questions=tuple(
                q for q in self.questions if q.ship != callsign and f"‹{callsign}›" not in q.text
            ),
            trail=trail,
            shot=None if shot and callsign in (shot.ship, shot.target) else shot,
        )

    def report(self) -> dict[str, Any]:
        """What a rule set adds to an export."""
        return {}


def _forget(ship: Ship, callsign: str) -> Ship:
    effects = tuple(effect for effect in ship.effects if effect.against != callsign)
    return ship if len(effects) == len(ship.effects) else ship.but(effects=effects)
