"""Every way in which a property can change a weapon. Aiming and damage read only these."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from enum import Enum, auto
from typing import NamedTuple, Self

from rules.starfinder.design import Size


class Use(Enum):
    FIRED = auto()
    RAMMED = auto()
    LAID = auto()


class Penalty(NamedTuple):
    label: str
    by_size: Mapping[Size, int]
    """Of the target."""


@dataclass(frozen=True)
class Traits:
    # Using it
    use: Use = Use.FIRED
    shots: int | None = None
    automatic: bool = False
    needs_power: bool = False
    """Power must have been diverted to the weapons."""
    deliberate: bool = False
    """Only Shoot and Precise Targeting fire it, and no science action helps it."""
    shield_fed: int = 0
    """The Shield Points that a shot costs, and the most that they add to its damage."""
    mines: int = 0
    homing: int = 0
    """Within so many hexes its mines attack in any arc."""
    beacon: int = 0
    """Its mines do no harm, and the ship can teleport so far by one."""
    fragile: bool = False
    manned: bool = False
    """Its projectile carries boarders."""

    # Aiming it
    short: bool = False
    one_increment: bool = False
    off_arc: int | None = None
    """Its penalty in a neighboring arc, if it can fire there."""
    sweeps: bool = False
    """It attacks every opponent in the arc."""
    passes_through: bool = False
    mystical: bool = False
    electronic: bool = False
    """It is aimed at TL, though it has no projectile."""
    hacks: bool = False
    """Anti-hacking systems add to that TL."""
    penalties: tuple[Penalty, ...] = ()
    rerolls: bool = False
    intercepts: int | None = None
    """Its bonus for a free shot at a missile."""

    # Its damage
    per_five: str = ""
    """The dice that it adds for every 5 by which it hits."""
    stopped_by_shields: bool = False
    halved_by_shields: bool = False
    burrows: bool = False
    """Half of it passes shields, and it meets half of a deflector and a Damage Threshold."""
    spills: bool = False
    """Past a shield it goes to the two beside it, and only then, halved, to the hull."""
    least_to_hull: bool = False
    glances: bool = False
    """A deflector ignores twice as much of it."""
    ignores_threshold: bool = False
    wear: int = 1
    """The defense value that a deflector loses when it damages the hull."""
    always_wears: bool = False

    # What follows
    properties: tuple[tuple[str, object], ...] = ()
    """Each name with the value that is printed after it, for `afflictions.ON_HIT`."""
    unapplied: tuple[str, ...] = ()
    """The printed properties that are left to the GM."""

    def plus(self, other: "Traits") -> Self:
        changes = {}
        for field in fields(self):
            own, added = getattr(self, field.name), getattr(other, field.name)
            if added != field.default:
                changes[field.name] = own + added if isinstance(own, tuple) else added
        return replace(self, **changes)


PLAIN = Traits()
