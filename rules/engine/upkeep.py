"""Between fights: what a ship carries from one to the next, and the work that puts it right."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Generic, NamedTuple

from rules.engine.actions.action import Move
from rules.engine.actions.checks import Check
from rules.engine.dice.rolls import Roll
from rules.engine.state.battle import B
from rules.engine.state.ship import S, Ship, Status
from rules.engine.words import counted

HOUR = 60
"""In minutes."""
LOST = (Status.DESTROYED, Status.CAPTURED)
_REST = 8 * HOUR


class Work(NamedTuple):
    """What comes of a job."""

    told: str
    """As it follows the ship's name: "is rearmed"."""
    minutes: int = 0
    cost: int = 0
    changes: Mapping[str, Any] = {}
    """To the ship's fields."""


class Repair(NamedTuple):
    """Something that a ship needs done. Its key goes into buttons, and holds no colon."""

    key: str
    label: str
    terms: str
    """What it takes, besides its check."""
    work: Work | Callable[[Roll], Work]
    """A function of the roll, for a job with a check."""
    check: Check | None = None


class Upkeep(ABC, Generic[B, S]):
    """A rule set's part. Whatever it does not carry over is as good as new in the next fight."""

    currency: str
    mechanic: str
    """The seat of whoever repairs a ship when no player does."""
    points: str
    """What a character spends, and gets back by resting: "Force point"."""
    points_field: str
    """The ship's field that counts those spent, by `Member.key`."""

    @abstractmethod
    def lasting(self, worn: S, fresh: S) -> dict[str, Any]:
        """The fields that a fresh ship, of any design, takes over besides hull and points."""

    @abstractmethod
    def damage(self, ship: S) -> list[str]:
        """What `lasting` has left it with, in short phrases."""

    @abstractmethod
    def repairs(self, move: Move[B, S]) -> Iterator[Repair]:
        """What the ship needs, as this member would do it."""

    def spent(self, ship: S) -> Mapping[str, int]:
        """Points that the GM gave beyond a full pool end with their battle."""
        return {key: n for key, n in getattr(ship, self.points_field).items() if n > 0}

    def with_spent(self, ship: S, spent: Mapping[str, int]) -> S:
        return ship.but(**{self.points_field: {key: n for key, n in spent.items() if n}})

    def carried(self, worn: S, fresh: S) -> S:
        """A fresh ship with a copy's wear. Another maximum in the copy neither mends nor harms."""
        cut = min(worn.hull_cut, max(0, fresh.max_hull - worn.max_hull))
        hull = min(worn.hull + cut, fresh.max_hull) if worn.hull > 0 else worn.hull
        # A hull of one point is full however damaged it is.
        made_whole = hull >= fresh.max_hull > 1
        return self._bearing(worn, fresh, hull, 0 if made_whole else worn.damage_spared)

    def refitted(self, worn: S, fresh: S) -> S:
        """A new design with the old one's damage. A smaller hull is not disabled by it."""
        left = fresh.max_hull - hull_lost(worn)
        hull = max(left, 1) if worn.hull > 0 else worn.hull
        return self._bearing(worn, fresh, hull, max(0, hull - left))

    def _bearing(self, worn: S, fresh: S, hull: int, spared: int) -> S:
        status = worn.status if worn.status in LOST else _status_at(hull)
        ship = fresh.but(
            hull=hull, damage_spared=spared, status=status, **self.lasting(worn, fresh)
        )
        return self.with_spent(ship, self.spent(worn))

    def state(self, ship: S) -> list[str]:
        """How it stands between fights, in short phrases."""
        points = sum(self.spent(ship).values())
        return [
            *([] if ship.active else [ship.status.value]),
            f"hull {ship.hull}/{ship.max_hull}".replace("-", "−"),
            *([f"{ship.damage_spared} more lost before a refit"] if ship.damage_spared else []),
            *self.damage(ship),
            *([f"{counted(points, self.points)} spent"] if points else []),
        ]

    def jobs(self, move: Move[B, S]) -> list[Repair]:
        """A ship that is lost is beyond repair."""
        jobs = [] if move.ship.status in LOST else list(self.repairs(move))
        if any(self.spent(move.ship).values()):
            told = f"has a rested crew, with every {self.points} back"
            rested = Work(told, _REST, changes={self.points_field: {}})
            jobs.append(
                Repair("rest", "Rest", f"{duration(_REST)}, for the {self.points}s", rested)
            )
        return jobs

    def bill(self, minutes: int, cost: int) -> str:
        parts = (minutes and duration(minutes), cost and counted(cost, self.currency))
        return ", ".join(part for part in parts if part)


def hull_lost(ship: Ship) -> int:
    return ship.max_hull - ship.hull + ship.damage_spared


def hull_mended(ship: Ship, points: int) -> dict[str, int]:
    """The changes that a repair makes. The hull is not whole while any older damage is left."""
    lost = hull_lost(ship) - points
    hull = max(ship.hull, min(ship.hull + points, ship.max_hull - bool(lost)))
    return {"hull": hull, "damage_spared": lost - (ship.max_hull - hull)}


def _status_at(hull: int) -> Status:
    return Status.ACTIVE if hull > 0 else Status.DISABLED


def why_grounded(ship: Ship) -> str | None:
    if ship.status in LOST:
        return f"{ship.name} was {ship.status}. Dock in /ship repair brings it back."
    if not ship.active:
        return f"{ship.name} is disabled. Mend its hull with /ship repair first."
    return None


def duration(minutes: int) -> str:
    hours, minutes = divmod(minutes, HOUR)
    parts = (hours and counted(hours, "hour"), minutes and counted(minutes, "minute"))
    return " ".join(part for part in parts if part)
