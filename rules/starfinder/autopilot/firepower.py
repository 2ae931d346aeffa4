"""The autopilot's quick estimate of the damage that a ship deals, by arc and distance."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from rules.starfinder.design import Arc, Role
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.systems import Condition
from rules.starfinder.weapons import aiming
from rules.starfinder.weapons.mounts import SHORT_RANGE, Gun, range_penalty

USUAL_CHANCE = 0.55
"""Of a hit within the first increment, between ships of one tier."""


class Battery:
    """Some weapons, and how many of them can fire in one turn."""

    def __init__(self, guns: Sequence[Gun], hands: int) -> None:
        self._guns, self._hands = guns, hands
        self._known: dict[int, dict[Arc, float]] = {}

    @classmethod
    def of(cls, ship: StarfinderShip, foe: StarfinderShip) -> "Battery":
        """What one ship can turn on another, as far as the view knows."""
        guns = (
            gun
            for gun in ship.guns.values()
            if gun.can_track(foe.design.size) and not aiming.out_of_shots(ship, gun)
            if ship.state_of(aiming.system_of(ship, gun)) is not Condition.WRECKED
        )
        return _battery(tuple(guns), len(ship.seated(Role.GUNNER)) or 1)

    def damage(self, arc: Arc, distance: int) -> float:
        return self._by_arc(distance)[arc]

    def most(self, distance: int) -> float:
        return max(self._by_arc(distance).values())

    def _by_arc(self, distance: int) -> dict[Arc, float]:
        if distance not in self._known:
            shots = {a: sorted(_expected(gun, a, distance) for gun in self._guns) for a in Arc}
            self._known[distance] = {arc: sum(shots[arc][-self._hands :]) for arc in Arc}
        return self._known[distance]


_battery = lru_cache(maxsize=256)(Battery)


def guessed_threat(own: Battery, distance: int) -> float:
    """Guns that have not been scanned are as strong as its own, and as likely of short range."""
    short = own.most(1) * _chance(range_penalty(distance, SHORT_RANGE)) / USUAL_CHANCE
    return (short + own.most(distance)) / 2


def _chance(modifier: int) -> float:
    return max(0, USUAL_CHANCE + modifier / 20)


def _expected(gun: Gun, arc: Arc, distance: int) -> float:
    if arc not in gun.field_of_fire or distance > gun.reach():
        return 0
    aside = 0 if arc in gun.arcs else gun.traits.off_arc or 0
    spread = -4 if gun.traits.sweeps else 0
    checks = ceil(distance / gun.weapon.speed) if gun.weapon.speed else 1
    chance = _chance(range_penalty(distance, gun.increment) + aside + spread)
    return gun.mean_damage * chance**checks
