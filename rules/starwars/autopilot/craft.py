"""A ship boiled down to the figures that its odds rest on, so that alike ships share the sums."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rules.engine.actions.checks import chance_to_reach
from rules.engine.state.effects import ATTACKS, DEFENSE, PILOTING
from rules.engine.state.figures import SPECIAL
from rules.engine.state.remembering import remembered
from rules.starwars import terrain
from rules.starwars.battle import StarWarsBattle
from rules.starwars.crew.checks import DAMAGE, pilot_check
from rules.starwars.crew.skills import GUNNERY
from rules.starwars.design import Cell, Size, StarWarsDesign, WeaponKind
from rules.starwars.piloting.pursuit import pursuit_range
from rules.starwars.piloting.tractor import dcs_by_size
from rules.starwars.scales import HOUSE, RANGES, SHORT, SPEEDS
from rules.starwars.ship import GUNNER, RangeOrders, StarWarsShip
from rules.starwars.weapons import damage

_ION_WORTH = 0.6
"""Ion damage wins no fight alone."""
_SCARCE = 0.9
"""A shot that can run out must do this much better than one that cannot."""


class CraftGun(NamedTuple):
    key: str
    kind: WeaponKind
    damage: str
    attack: int
    crew_bonus: int
    ranges: tuple[int, ...]
    cells: frozenset[Cell]
    scarce: bool


class Numbers(NamedTuple):
    """The battle's house numbers. The first three are by speed."""

    attacks: tuple[int, ...]
    defense: tuple[int, ...]
    piloting: tuple[int, ...]
    speed_dcs: tuple[int, ...]
    """By the steps that it changes."""
    turn_dc: int
    reverse_dc: int
    shaken_margin: int
    control_margin: int
    critical: int


@dataclass(frozen=True, eq=False)
class Craft:
    """Alike ones are one object, which makes them quick keys."""

    numbers: Numbers
    guns: tuple[CraftGun, ...]
    gunners: int
    gunnery: int | None
    """A character's own bonus, in place of the crew's."""
    attack: int
    power: int
    haze: int
    """On attacks beyond point blank."""
    piloting: int
    defense: int
    dr: int
    points: int
    """Its hull and shields when whole."""
    size: Size
    top_speed: int
    pursuit_range: int
    on_auto: bool
    """Which changes of range it resists follows from what it last tried."""
    maneuvers: int
    """How many it can make in a turn and still fire."""
    is_object: bool
    surprised: bool
    hidden: bool


_alike = lru_cache(maxsize=512)(Craft)


def craft_of(battle: StarWarsBattle, ship: StarWarsShip) -> Craft:
    guns = tuple(gun for gun in _guns(ship.design) if ship.shots_left(gun.key) != 0)
    gunners = [member for member in ship.crew if member.seat == GUNNER]
    numbers = _numbers(tuple(battle.options.house.items()))
    helpless = ship.is_object or ship.ionized or ship.out_of_control or ship.captor
    return _alike(
        numbers,
        () if ship.is_object or ship.leader else guns,
        len(gunners),
        (gunners[0] if gunners else ship.pilot).skills.get(GUNNERY),
        ship.shift(ATTACKS) + HOUSE(battle, "control-penalty") * ship.out_of_control,
        ship.shift(DAMAGE),
        terrain.obscured(battle, SHORT).value,
        pilot_check(battle, ship).bonus - numbers.piloting[SPEEDS.index(ship.speed)],
        ship.design.defense + ship.shift(DEFENSE),
        ship.design.dr,
        ship.max_hull + ship.max_shields,
        ship.design.size,
        SPEEDS.index(ship.design.max_speed),
        pursuit_range(ship),
        ship.orders is RangeOrders.AUTO,
        0 if helpless else 1 + bool(gunners),
        ship.is_object,
        ship.surprised,
        ship.hidden,
    )


@remembered
def _guns(design: StarWarsDesign) -> list[CraftGun]:
    return [
        CraftGun(
            key,
            weapon.kind,
            weapon.damage,
            weapon.attack,
            weapon.crew_bonus,
            tuple(weapon.reach.get(distance, 0) for distance in range(len(RANGES))),
            weapon.cells,
            bool(weapon.ammunition),
        )
        for key, weapon in design.weapons_by_key.items()
        if weapon.kind is WeaponKind.TRACTOR or weapon.damage != SPECIAL
    ]


@lru_cache(maxsize=32)
def _numbers(replaced: tuple[tuple[str, int], ...]) -> Numbers:
    house = {key: number.value for key, number in HOUSE.numbers.items()} | dict(replaced)

    def by_speed(subject: str) -> tuple[int, ...]:
        return tuple(house[f"{subject}-{speed}"] for speed in SPEEDS)

    return Numbers(
        by_speed(ATTACKS),
        by_speed(DEFENSE),
        by_speed(PILOTING),
        (0, *(house[f"speed-{steps}-dc"] for steps in (1, 2, 3))),
        house["turn-dc"],
        house["reverse-dc"],
        house["shaken-margin"],
        house["control-margin"],
        house["critical-multiplier"],
    )


@lru_cache(maxsize=1024)
def shots(
    craft: Craft, other: Craft, cell: Cell, bonus: int, left: int = 0
) -> tuple[tuple[float, CraftGun], ...]:
    """Each gun that bears, with the damage to expect of it, most first.

    `bonus` is what speeds and stances come to. Damage beyond the points that are `left` is wasted.
    """
    found = []
    for gun in (gun for gun in craft.guns if cell in gun.cells):
        attack = gun.attack + gun.ranges[cell[0]] + craft.attack + craft.haze * bool(cell[0])
        attack += 0 if craft.gunnery is None else craft.gunnery - gun.crew_bonus
        hit = min(max(chance_to_reach(other.defense, attack + bonus), 1 / 20), 19 / 20)
        found.append((_worth(craft, other, gun, hit, left), gun))
    return tuple(sorted(found, key=lambda shot: -shot[0]))


def _worth(craft: Craft, other: Craft, gun: CraftGun, hit: float, left: int) -> float:
    if gun.kind is WeaponKind.TRACTOR:
        resist, _ = dcs_by_size(other.size, craft.size)
        return hit * (1 - chance_to_reach(resist, other.piloting)) * (left or other.points)
    dr, times = other.dr - craft.power, craft.numbers.critical
    dealt = damage.of_a_shot(gun.damage, hit, times, dr)
    dealt -= damage.of_a_shot(gun.damage, hit, times, dr + left) if left else 0
    return dealt * (_ION_WORTH if gun.kind is WeaponKind.ION else _SCARCE if gun.scarce else 1)


@lru_cache(maxsize=1024)
def best_volley(craft: Craft, other: Craft, left: int = 0) -> float:
    """The damage to expect from the place that suits it best, at level speeds."""
    cells = {cell for gun in craft.guns for cell in gun.cells}
    return max((volley(craft, other, cell, 0, left) for cell in cells), default=0)


@lru_cache(maxsize=2048)
def volley(craft: Craft, other: Craft, cell: Cell, bonus: int, left: int = 0) -> float:
    return sum(worth for worth, _ in shots(craft, other, cell, bonus, left)[: craft.gunners or 1])
