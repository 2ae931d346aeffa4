"""What to call a ship's weapons, and how far and how hard each one shoots."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rules.engine.dice.expectation import mean_after
from rules.engine.dice.formula import HIGHEST_FACE, parse
from rules.engine.model import cached_property
from rules.engine.state.events import Means
from rules.engine.state.figures import SPECIAL
from rules.engine.state.remembering import remembered
from rules.engine.words import told_apart
from rules.starfinder import bays
from rules.starfinder.design import Arc, Mount, Size, StarfinderDesign, Weapon, WeaponClass
from rules.starfinder.systems import WEAPONS_IN, System
from rules.starfinder.weapons.properties import traits_of
from rules.starfinder.weapons.traits import Traits, Use

SHORT_RANGE, LONG_RANGE = 5, 20
MOST_INCREMENTS = 10

_LONGEST_STEM = 16
"""Two keys must fit in a menu entry's value, of which Discord allows 100 characters."""


_TOO_SMALL = (Size.TINY, Size.SMALL)
_TOO_HEAVY = (WeaponClass.CAPITAL, WeaponClass.SPINAL)


@dataclass(frozen=True, eq=False)
class Gun:
    """One of a ship's weapons, told apart from the others, with what follows from its figures."""

    key: str
    label: str
    weapon: Weapon
    likeness: int
    """The same for two like weapons in one mount, of which either will do."""

    @cached_property
    def traits(self) -> Traits:
        return traits_of(self.weapon)

    @cached_property
    def means(self) -> Means:
        fired = Means.MISSILE if self.weapon.tracking else Means.BEAM
        return {Use.RAMMED: Means.RAM, Use.LAID: Means.MINE}.get(self.traits.use, fired)

    @cached_property
    def arcs(self) -> tuple[Arc, ...]:
        """Those in which it is mounted. A turret belongs to every arc."""
        return tuple(Arc) if self.weapon.mount is Mount.TURRET else (Arc(self.weapon.mount),)

    @cached_property
    def systems(self) -> tuple[System, ...]:
        return tuple(WEAPONS_IN[arc] for arc in self.arcs)

    @cached_property
    def field_of_fire(self) -> frozenset[Arc]:
        """Its own arcs, and for a broad arc their neighbors."""
        around = list(Arc)
        turns = (0,) if self.traits.off_arc is None else (-1, 0, 1)
        return frozenset(
            around[(around.index(arc) + turn) % len(around)] for arc in self.arcs for turn in turns
        )

    @cached_property
    def increment(self) -> int:
        """Its first range increment, within which it takes no penalty."""
        return min(self.weapon.range, SHORT_RANGE) if self.traits.short else self.weapon.range

    @cached_property
    def mean_damage(self) -> float:
        return mean_damage(self.weapon)

    @cached_property
    def least_damage(self) -> int:
        if self.weapon.damage == SPECIAL:
            return 0
        formula = parse(self.weapon.damage)
        return max(0, formula.total(sum(dice for dice, _ in formula.dice)))

    @cached_property
    def is_melee(self) -> bool:
        return self.weapon.range == 1

    def reach(self, extra: int = 0) -> int:
        """With its increment so many hexes longer."""
        single = self.is_melee or self.traits.one_increment
        return (self.increment + extra) * (1 if single else MOST_INCREMENTS)

    def can_track(self, size: Size) -> bool:
        return self.weapon.weapon_class not in _TOO_HEAVY or size not in _TOO_SMALL


class Armament(NamedTuple):
    """Each is by key."""

    guns: Mapping[str, Gun]
    best_first: Mapping[str, Gun]
    """The hardest hitters, and after them those with limited shots."""
    labels: Mapping[str, str]
    full_loads: Mapping[str, int]


@remembered
def armament(design: StarfinderDesign) -> Armament:
    """A key is a name's last two words, then the mount and a number only if they are needed."""
    weapons = (*design.weapons, *bays.launchers(design))
    keys = told_apart([_stem(w) for w in weapons], (w.mount for w in weapons), "-")
    labels = told_apart([w.name for w in weapons], (f"({w.mount})" for w in weapons), " ")
    guns = list(map(Gun, keys, labels, weapons, map(weapons.index, weapons)))
    ranked = sorted(guns, key=lambda gun: (bool(gun.traits.shots), -gun.mean_damage))
    return Armament(
        {gun.key: gun for gun in guns},
        {gun.key: gun for gun in ranked},
        {gun.key: gun.label for gun in guns},
        {gun.key: gun.traits.shots for gun in guns if gun.traits.shots},
    )


def _stem(weapon: Weapon) -> str:
    words = re.findall(r"\w+", weapon.name.casefold())
    return "-".join(words[-2:])[:_LONGEST_STEM] or "weapon"


def range_penalty(distance: int, increment: int) -> int:
    return -2 * ((distance - 1) // increment)


def damage_past(weapon: Weapon, reduction: int, lowest: int = 1) -> float:
    """The mean of what is left of a hit. A negative reduction is a bonus."""
    if reduction <= 0 or weapon.damage == SPECIAL:
        return max(0, mean_damage(weapon, lowest) - reduction)
    raised = mean_damage(weapon, lowest) - mean_damage(weapon)
    return mean_after(parse(weapon.damage), reduction - round(raised))


def mean_damage(weapon: Weapon, lowest: int = 1) -> float:
    """When faces below `lowest` count as `lowest`."""
    if weapon.damage == SPECIAL:
        return 0.0
    return _mean(weapon.damage, lowest)


@lru_cache(maxsize=256)
def _mean(damage: str, lowest: int) -> float:
    formula = parse(damage)
    raised = sum(
        dice * (sides - 1 if lowest == HIGHEST_FACE else sum(range(lowest))) / sides
        for dice, sides in formula.dice
    )
    return formula.mean + raised * formula.times
