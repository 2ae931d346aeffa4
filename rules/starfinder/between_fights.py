"""What a Starfinder ship carries to its next fight, and the core rules for repairing it."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from rules.engine.actions.checks import Check
from rules.engine.dice.rolls import Roll
from rules.engine.upkeep import HOUR, Repair, Upkeep, Work, duration, hull_lost, hull_mended
from rules.engine.words import counted
from rules.starfinder.battle import StarfinderBattle, StarfinderMove
from rules.starfinder.crew.duties import tier_dc
from rules.starfinder.crew.skills import skill_modifiers
from rules.starfinder.design import Arc, Role, Shields, Skill
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.systems import Condition, Fault, System

_SYSTEM_DC = {Condition.GLITCHING: 15, Condition.MALFUNCTIONING: 20, Condition.WRECKED: 25}
_SYSTEM_MINUTES = 10
_HULL_DC = 15
_UPBS, _TIME = "UPBs", "time"
_FULL_PRICE = {_UPBS: 10, _TIME: 5 * HOUR}
_LOWEST_PRICE = {_UPBS: 1, _TIME: HOUR}
"""UPBs are for each point, and time is for the whole hull."""
_UPBS_WASTED = 5
"""On each point, by a failed check."""


class StarfinderUpkeep(Upkeep[StarfinderBattle, StarfinderShip]):
    currency = "UPB"
    mechanic = Role.ENGINEER.value
    points = "Resolve Point"
    points_field = "resolve_spent"

    def lasting(self, worn: StarfinderShip, fresh: StarfinderShip) -> dict[str, Any]:
        armor, spared = _as_worn(
            worn.ablative_armor, worn.design.ablative_armor, worn.armor_spared, fresh.ablative_armor
        )
        faults = {system: Fault(severity=fault.severity) for system, fault in worn.faults.items()}
        lasting: dict[str, Any] = {
            "faults": faults,
            "ablative_armor": armor,
            "armor_spared": spared,
        }
        core = worn.faults.get(System.POWER_CORE)
        if core and core.severity - core.patched == Condition.WRECKED:
            screens, spared = _as_worn(
                worn.screens, worn.full_screens, worn.screens_spared, fresh.screens
            )
            lasting |= {**fresh.with_screens(screens), "screens_spared": spared}
        return lasting

    def damage(self, ship: StarfinderShip) -> list[str]:
        layers = {
            "ablative armor": (ship.ablative_armor.total, ship.design.ablative_armor.total),
            "shields": (ship.screens.total, ship.full_screens.total),
        }
        return [
            *(f"{name} {left}/{full}" for name, (left, full) in layers.items() if left < full),
            *(f"{system.words} {state.word}" for system, state in ship.damaged.items()),
        ]

    def repairs(self, move: StarfinderMove) -> Iterator[Repair]:
        ship = move.ship
        for system, state in ship.damaged.items():
            check = _engineering(move, _SYSTEM_DC[state])
            work = partial(_repair_system, ship, system)
            yield Repair(system, f"Repair {system.words}", duration(_SYSTEM_MINUTES), work, check)
        if points := _points_lost(ship):
            check = _engineering(move, tier_dc(_HULL_DC, ship))
            price = self.bill(_FULL_PRICE[_TIME], points * _FULL_PRICE[_UPBS])
            waste = self.bill(0, points * _UPBS_WASTED)
            for saving in (_UPBS, _TIME):
                terms = f"{price}; success halves the {saving}, and failure adds {waste}"
                work = partial(_repair_hull, ship, saving)
                yield Repair(f"hull-{saving}", f"Repair hull, saving {saving}", terms, work, check)
            yield Repair("hull", "Repair hull, with no check", price, _hull_work(ship, _FULL_PRICE))


def _as_worn(
    left: Shields, full: Shields, spared: Mapping[Arc, int], fresh: Shields
) -> tuple[Shields, Mapping[Arc, int]]:
    """Fresh layers less what the old ones had lost, and what each quadrant is spared of its loss.

    A loss that its own quadrant has no room for comes off the others.
    """
    if full == fresh:
        return left, spared
    lost = {arc: max(0, full.at(arc) - left.at(arc) + spared.get(arc, 0)) for arc in Arc}
    taken = {arc: min(lost[arc], fresh.at(arc)) for arc in Arc}
    for arc in Arc:
        taken[arc] += min(sum(lost.values()) - sum(taken.values()), fresh.at(arc) - taken[arc])
    worn = Shields(**{arc: fresh.at(arc) - taken[arc] for arc in Arc})
    return worn, {arc: lost[arc] - taken[arc] for arc in Arc if lost[arc] != taken[arc]}


def _engineering(move: StarfinderMove, dc: int) -> Check:
    return Check(move.ship, skill_modifiers(move, Skill.ENGINEERING), dc)


def _repair_system(ship: StarfinderShip, system: System, roll: Roll) -> Work:
    if not roll.success:
        return Work(f"still has {ship.state_of(system).word} {system.words}", _SYSTEM_MINUTES)
    faults = {other: fault for other, fault in ship.faults.items() if other != system}
    return Work(f"has its {system.words} repaired", _SYSTEM_MINUTES, changes={"faults": faults})


def _points_lost(ship: StarfinderShip) -> int:
    """Ablative armor is repaired as Hull Points are."""
    armor = ship.design.ablative_armor.total - ship.ablative_armor.total
    return hull_lost(ship) + max(0, armor + sum(ship.armor_spared.values()))


def _repair_hull(ship: StarfinderShip, saving: str, roll: Roll) -> Work:
    """The hull is repaired whatever is rolled, and the roll decides the price."""
    if not roll.success:
        dearer = _FULL_PRICE | {_UPBS: _FULL_PRICE[_UPBS] + _UPBS_WASTED}
        return _hull_work(ship, dearer, f", wasting {_UPBS_WASTED} UPBs a point")
    price = {factor: Fraction(full) for factor, full in _FULL_PRICE.items()}
    other = _TIME if saving == _UPBS else _UPBS
    for _ in range(1 + roll.margin // 10):
        factor = saving if price[saving] > _LOWEST_PRICE[saving] else other
        price[factor] = max(price[factor] / 2, Fraction(_LOWEST_PRICE[factor]))
    return _hull_work(ship, price)


def _hull_work(ship: StarfinderShip, price: Mapping[str, Fraction | int], remark: str = "") -> Work:
    points = _points_lost(ship)
    armor = {"ablative_armor": ship.design.ablative_armor, "armor_spared": {}}
    return Work(
        f"has {counted(points, 'Hull Point')} repaired{remark}",
        int(price[_TIME]),
        int(points * price[_UPBS]),
        {**hull_mended(ship, hull_lost(ship)), **armor},
    )


UPKEEP = StarfinderUpkeep()
