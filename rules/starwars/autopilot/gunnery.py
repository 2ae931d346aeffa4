"""Which guns fire at whom, from a place that the ship may reach this turn."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.engine.actions.action import Request
from rules.engine.planning.candidates import PlanStep
from rules.engine.state.crew import Part
from rules.starwars.autopilot.craft import CraftGun, shots
from rules.starwars.autopilot.duel import Pair, aim_bonus
from rules.starwars.autopilot.situation import Foe, Situation
from rules.starwars.crew import budget
from rules.starwars.crew.checks import dodge
from rules.starwars.design import WeaponKind
from rules.starwars.piloting.stances import DEFENSIVE_PENALTY
from rules.starwars.ship import GUNNER, Stance
from rules.starwars.weapons import sharing

_A_KILL = 2
"""What a sure kill is worth beyond its damage, since nothing is then to be feared in reply."""
_ORDER_OF_FIRE = WeaponKind.TRACTOR, WeaponKind.ION, WeaponKind.NORMAL
"""A catch spares the other guns, and an ion hit leaves them a sitting target."""


class Pull(NamedTuple):
    harm: float
    gun: CraftGun
    foe: Foe


class Barrage(NamedTuple):
    pulls: list[Pull]
    """Most harm first."""
    by_pilot: bool
    """One of them takes the pilot's attack action."""
    defensive: bool


class Gunnery:
    def __init__(self, situation: Situation, part: Part) -> None:
        self._situation, ship = situation, situation.ship
        silenced = ship.ionized or ship.stance is Stance.ALL_OUT
        ready = [m for m in ship.crew if m.seat == GUNNER and budget.may_yet_fire(ship, m)]
        self.gunners = 0 if silenced else len(ready)
        """Those who have yet to fire."""
        own = ship.crew_of(part)
        others = [member for member in ready if member not in own]
        self.waiting = 0 if silenced else len(others)
        """Of those, the ones that another person plays."""
        kept = sharing.own_guns(ship)
        self._kept = {kept.get(member.person) for member in others}
        self._spent = set(ship.weapons) if silenced else budget.fired(ship)

    def at(self, foe: Foe, pair: Pair, *, defensive: bool) -> list[Pull]:
        craft, other = self._situation.craft, foe.ship
        if not foe.priority:
            return []
        bonus = aim_bonus(craft, foe.craft, pair) - dodge(other, other.stance)
        bonus += DEFENSIVE_PENALTY * defensive
        bearing = shots(craft, foe.craft, (pair.range, pair.arc), bonus, foe.left)
        return [
            Pull(dealt * foe.priority * (1 + _A_KILL * (dealt / foe.left) ** 3), gun, foe)
            for dealt, gun in bearing
            if self._of_use(gun, foe)
        ]

    def _of_use(self, gun: CraftGun, foe: Foe) -> bool:
        other, weights = foe.ship, self._situation.mission.weights
        if gun.key in self._spent or (gun.scarce and weights.sparing):
            return False
        if gun.kind is WeaponKind.TRACTOR:
            return not (other.captor or other.is_object)
        if gun.kind is WeaponKind.ION:
            return not (other.ionized or other.is_object)
        return weights.ruthless or other.captor != self._situation.ship.callsign

    def steps(self, barrage: Barrage, *, vital: bool) -> list[PlanStep]:
        """Those that fall to this part of the crew. A plan can rest only on a lone shot."""
        own = [pull for pull in barrage.pulls if pull.gun.key not in self._kept]
        own = own[: self.gunners - self.waiting + barrage.by_pilot]
        own.sort(key=lambda pull: _ORDER_OF_FIRE.index(pull.gun.kind))
        return [
            PlanStep(
                Request(budget.FIRE, {"target": pull.foe.ship.callsign, "weapon": pull.gun.key}),
                vital=vital and len(own) == 1,
                pivotal=pull.gun.kind is WeaponKind.TRACTOR,
            )
            for pull in own
        ]


def best_for_each_gun(possible: Iterable[Pull]) -> list[Pull]:
    """Most harm first."""
    best: dict[str, Pull] = {}
    for pull in sorted(possible, key=lambda pull: -pull.harm):
        best.setdefault(pull.gun.key, pull)
    return list(best.values())
