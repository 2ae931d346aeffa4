"""A Star Wars d20 starship as its stat block prints it."""

import re
from collections.abc import Mapping
from itertools import product
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from rules.engine.model import Frozen, Name, cached_property
from rules.engine.state.design import MAX_WEAPONS, Design
from rules.engine.state.events import Means
from rules.engine.state.figures import (
    Bonus,
    Damage,
    Headcount,
    Hull,
    Keyword,
    Points,
    Rating,
    Shots,
)
from rules.engine.words import spaced
from rules.starwars.weapons import mounts


class Range(Keyword):
    POINT_BLANK = "point-blank"
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"
    SENSOR = "sensor"


class Arc(Keyword):
    """Clockwise from the bow."""

    FRONT = "front"
    RIGHT = "right"
    REAR = "rear"
    LEFT = "left"


class Speed(Keyword):
    STOPPED = "stopped"
    DOCKING = "docking"
    CRUISING = "cruising"
    ATTACK = "attack"
    RAMMING = "ramming"


class Size(Keyword):
    FINE = "fine"
    DIMINUTIVE = "diminutive"
    TINY = "tiny"
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    HUGE = "huge"
    GARGANTUAN = "gargantuan"
    COLOSSAL = "colossal"


class ShipClass(Keyword):
    STARFIGHTER = "starfighter"
    SPACE_TRANSPORT = "space-transport"
    CAPITAL = "capital"


class WeaponKind(Keyword):
    NORMAL = "normal"
    ION = "ion"
    TRACTOR = "tractor"


TURRET = tuple(Arc)
LAUNCHED = re.compile("torpedo|missile|bomb|rocket", re.IGNORECASE)

Cell = tuple[int, int]
"""A part of a template: a range and an arc, each by its index."""


def _turret_is_every_arc(arcs: object) -> object:
    named = arcs if isinstance(arcs, list) else []
    return TURRET if [str(arc).lower() for arc in named] == ["turret"] else arcs


Arcs = Annotated[
    tuple[Arc, ...], Field(min_length=1, max_length=len(Arc)), BeforeValidator(_turret_is_every_arc)
]


class RangeModifiers(Frozen):
    """A weapon's modifier at each range. None is the stat block's "n/a"."""

    point_blank: Bonus | None = None
    short: Bonus | None = None
    medium: Bonus | None = None
    long: Bonus | None = None

    def at(self, distance: Range) -> int | None:
        """Nothing reaches sensor range."""
        return self.__dict__.get(distance.name.lower())

    def __str__(self) -> str:
        reach = (f"{spaced(r)} {bonus:+}" for r in Range if (bonus := self.at(r)) is not None)
        return ", ".join(reach) or "no range"


class Weapon(Frozen):
    """Whatever fires once a round: one gun, a fire-linked set or one mount of a battery."""

    name: Name
    arcs: Arcs = (Arc.FRONT,)
    attack: Bonus
    """The printed total, without any modifier for speed."""
    crew_bonus: Bonus = 0
    """The part of `attack` that a character's own bonus replaces."""
    damage: Damage
    ranges: RangeModifiers
    ammunition: Shots | None = None
    kind: WeaponKind = WeaponKind.NORMAL
    same_battery: bool = False
    """Printed in one entry with the weapon before it, as in "2 turret, 1 front"."""

    @property
    def is_turret(self) -> bool:
        return len(set(self.arcs)) == len(Arc)

    @cached_property
    def means(self) -> Means:
        if self.kind is WeaponKind.TRACTOR:
            return Means.TRACTOR
        return Means.MISSILE if self.ammunition or LAUNCHED.search(self.name) else Means.BEAM

    @cached_property
    def reach(self) -> Mapping[int, int]:
        """Its modifier at each range that it reaches, by the range's index."""
        modifiers = enumerate(map(self.ranges.at, Range))
        return {distance: modifier for distance, modifier in modifiers if modifier is not None}

    @cached_property
    def cells(self) -> frozenset[Cell]:
        """Those that it covers."""
        return frozenset(product(self.reach, map(TURRET.index, self.arcs)))

    def __str__(self) -> str:
        parts = (
            "turret" if self.is_turret else ", ".join(self.arcs),
            f"attack {self.attack:+}",
            self.damage if self.kind is WeaponKind.NORMAL else f"{self.damage} ({self.kind})",
            str(self.ranges),
            f"{self.ammunition} shots" if self.ammunition else "",
        )
        return "; ".join(filter(None, parts))


class StarWarsDesign(Design):
    rules: Literal["starwars"]
    ship_class: ShipClass
    size: Size
    crew: Headcount = 1
    passengers: Headcount = 0
    crew_bonus: Bonus = 0
    """The crew's quality, from +0 for untrained to +12 for an ace."""
    max_speed: Speed
    defense: Bonus
    """The printed total, without any modifier for speed."""
    armor: Bonus = 10
    """The part of `defense` that a ram disregards."""
    shields: Points = 0
    hull: Hull
    dr: Rating = 0
    hyperdrive: bool = False
    astromech: bool = False
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MAX_WEAPONS)] = ()

    @cached_property
    def weapons_by_key(self) -> Mapping[str, Weapon]:
        names = tuple(weapon.name for weapon in self.weapons)
        return dict(zip(mounts.keys(names), self.weapons, strict=True))

    @cached_property
    def weapon_labels(self) -> Mapping[str, str]:
        names = tuple(weapon.name for weapon in self.weapons)
        arcs = tuple("turret" if w.is_turret else " or ".join(w.arcs) for w in self.weapons)
        return dict(zip(mounts.keys(names), mounts.labels(names, arcs), strict=True))

    def summary(self) -> str:
        kind = "capital ship" if self.ship_class is ShipClass.CAPITAL else spaced(self.ship_class)
        return f"{self.size.title()} {kind}"

    def card(self) -> tuple[tuple[str, str], ...]:
        fitted = {"hyperdrive": self.hyperdrive, "astromech": self.astromech}
        rows = (
            ("Class", self.summary()),
            ("Crew", f"{self.crew:,} ({self.crew_bonus:+})"),
            ("Passengers", f"{self.passengers:,}" if self.passengers else ""),
            ("Maximum speed", str(self.max_speed)),
            ("Defense", f"{self.defense} ({self.armor:+} armor)"),
            ("Shields", f"{self.shields:,}"),
            ("Hull", f"{self.hull:,}"),
            ("DR", str(self.dr)),
            ("Equipment", ", ".join(name for name, aboard in fitted.items() if aboard)),
            *((weapon.name, str(weapon)) for weapon in self.weapons),
        )
        return tuple(row for row in rows if row[1])

    def report(self) -> dict[str, Any]:
        printed = [weapon.damage for weapon in self.weapons if not weapon.same_battery]
        return self.model_dump(mode="json") | {"weapon_damage": printed}
