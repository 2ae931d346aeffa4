"""What a ship's gunners could do from any arc and distance, and how best they would share it out.

The figures are the rules' own, added up once and then shifted for each line of fire, since a
turn weighs too many lines to build a check for each.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.engine.actions.action import Move
from rules.engine.actions.checks import chance_to_reach
from rules.engine.dice.rolls import Modifier
from rules.engine.state.crew import Member
from rules.engine.state.effects import Effect
from rules.starfinder import terrain
from rules.starfinder.battle import StarfinderBattle
from rules.starfinder.crew.computer import computer_node
from rules.starfinder.design import Arc, Role
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.systems import Condition
from rules.starfinder.weapons import aiming, missiles
from rules.starfinder.weapons.firing import SNAP_SHOT, STYLES, Mode
from rules.starfinder.weapons.mounts import Gun, range_penalty
from rules.starfinder.weapons.traits import Use

_LEAST_FOR_A_MISSILE, _SHARE_FOR_A_MISSILE = 0.15, 0.65
"""Limited ammunition is spent on no less a chance, nor on a smaller share of its best chance."""
_WORTH_OF_MISCHIEF = 3
"""The damage that a weapon which deals none counts as."""
_WORTH_A_RESOLVE_POINT = 1.15
"""A Broadside must do so many times the harm."""
_USUAL_MISSILE_SPEED = 12
_GUNS_WEIGHED = 12


class Sighted(NamedTuple):
    """A weapon against one ship."""

    gun: Gun
    edge: int
    """Its bonus less the target's defense, in its own arc and first increment."""
    can_push: bool = True
    intercepted: float = 0
    strain: int = 0
    """What it loses by a push beyond the usual penalty, as when its gunner has been taunted."""
    once: int = 0
    """The part of its edge that only an action's first roll has."""

    @property
    def best_chance(self) -> float:
        return chance_to_reach(0, self.edge)

    def chance(self, shift: int, distance: int) -> float:
        launch = chance_to_reach(0, self.edge + shift)
        if not self.gun.weapon.tracking:
            return launch
        arrives = missiles.chance_to_arrive(launch, self.best_chance, self.gun, distance)
        return arrives * (1 - self.intercepted)


class Pull(NamedTuple):
    """One gunner's action."""

    mode: Mode
    guns: tuple[Gun, ...]
    early: bool
    """It is taken before the maneuver."""
    chances: tuple[float, ...]

    @property
    def damage(self) -> float:
        return sum(c * _punch(gun) for c, gun in zip(self.chances, self.guns, strict=True))


class Barrage(NamedTuple):
    """What a whole turn's shots come to."""

    pulls: tuple[Pull, ...] = ()
    damage: float = 0
    landing: float = 0
    """The chance that anything hits."""
    per_point: float = 0
    """The damage that +1 to every shot would add."""
    tracked: float = 0
    """The share of the damage that missiles carry."""

    @classmethod
    def of(cls, pulls: Sequence[Pull]) -> "Barrage":
        damage, missing, per_point, tracked = 0.0, 1.0, 0.0, 0.0
        for pull in pulls:
            for gun, chance in zip(pull.guns, pull.chances, strict=True):
                damage += chance * _punch(gun)
                tracked += chance * _punch(gun) * gun.weapon.tracking
                per_point += _punch(gun) / 20 * (chance < 1)
                missing *= 1 - chance
        return cls(tuple(pulls), damage, 1 - missing, per_point, tracked / (damage or 1))

    def harm(self, shield: float, shield_worth: float) -> float:
        """In points of hull. Damage comes in whole hits, and a shield stops only so much of one."""
        if not self.damage:
            return 0
        hit = self.damage / self.landing
        spread = max(0, 1.7 * hit - shield)
        through = hit - shield if shield < 0.3 * hit else spread * spread / (2.8 * hit)
        return shield_worth * self.damage + (1 - shield_worth) * self.landing * through

    @property
    def swept(self) -> float:
        """The damage that its arrays do to each ship in the arc."""
        shots = (each for pull in self.pulls for each in zip(pull.guns, pull.chances, strict=True))
        return sum(chance * gun.mean_damage for gun, chance in shots if gun.traits.sweeps)

    @property
    def spends(self) -> bool:
        return any(gun.traits.shots for pull in self.pulls for gun in pull.guns)


class _Laid(NamedTuple):
    """A weapon that bears."""

    sighted: Sighted
    shift: int
    distance: int
    early: bool
    mounted: bool


class Battery:
    """Some weapons, and the gunners who have yet to fire them."""

    def __init__(self, guns: Sequence[Sighted], hands: int, broadsides: bool, cover: int) -> None:
        self.guns, self._hands, self._broadsides, self._cover = guns, hands, broadsides, cover
        self._known: dict[tuple[Arc, int, Arc | None, bool], Barrage] = {}
        self._best: dict[int, Barrage] = {}

    def fire(
        self, arc: Arc, distance: int, before: Arc | None = None, *, mounted: bool = False
    ) -> Barrage:
        """The best shots from `arc`, or from the arc that it shows `before` it turns to that."""
        key = arc, distance, before, mounted
        if key not in self._known:
            late = [x for x in self._laid(arc, distance, early=False) if x.mounted or not mounted]
            choices = [late]
            if before:
                early = list(self._laid(before, distance, early=True))
                either = {x.sighted.gun: x for x in sorted(late + early, key=lambda x: x.shift)}
                choices = [early, late, list(either.values())]
            barrages = (Barrage.of(self._share_out(laid)) for laid in choices)
            self._known[key] = max(barrages, key=lambda barrage: barrage.damage)
        return self._known[key]

    def best(self, distance: int) -> Barrage:
        if distance not in self._best:
            barrages = (self.fire(arc, distance) for arc in Arc)
            self._best[distance] = max(barrages, key=lambda barrage: barrage.damage)
        return self._best[distance]

    def _laid(self, arc: Arc, distance: int, *, early: bool) -> Iterator[_Laid]:
        for sighted in self.guns:
            gun = sighted.gun
            if arc in gun.field_of_fire and distance <= gun.reach():
                shift = range_penalty(distance, gun.increment)
                shift += self._cover if shift and not gun.weapon.tracking else 0
                shift += 0 if arc in gun.arcs else gun.traits.off_arc or 0
                least = max(_LEAST_FOR_A_MISSILE, _SHARE_FOR_A_MISSILE * sighted.best_chance)
                if sighted.chance(shift, distance) > (least if gun.traits.shots else 0):
                    yield _Laid(sighted, shift, distance, early, arc in gun.arcs)

    def _share_out(self, laid: list[_Laid]) -> list[Pull]:
        """The best weapons one to a gunner, and a second for those who gain by Fire at Will."""
        laid = sorted(laid, key=lambda each: -_pull(Mode.SHOOT, each).damage)
        manned, spare = laid[: self._hands], laid[self._hands :]
        pulls: list[Pull] = []
        for first in reversed(manned):
            pull = _pull(Mode.SHOOT, first)
            second = next((x for x in spare if x.sighted.can_push and x.early == first.early), None)
            if second and first.sighted.can_push:
                both = _pull(Mode.FIRE_AT_WILL, first, second)
                if both.damage > pull.damage and min(both.chances) > 0:
                    pull = both
                    spare.remove(second)
            pulls.insert(0, pull)
        row = [x for x in laid if x.mounted and x.sighted.can_push]
        if self._broadsides and len(row) > 1 and len({x.early for x in laid}) == 1:
            broadside = _pull(Mode.BROADSIDE, *row)
            if broadside.damage > _WORTH_A_RESOLVE_POINT * sum(pull.damage for pull in pulls):
                return [broadside]
        return pulls


def _pull(mode: Mode, *laid: _Laid) -> Pull:
    haste = STYLES[mode].penalty
    chances = tuple(
        gun.chance(shift + haste - gun.strain * bool(haste) - gun.once * bool(later), distance)
        for later, (gun, shift, distance, *_) in enumerate(laid)
    )
    return Pull(mode, tuple(x.sighted.gun for x in laid), laid[0].early, chances)


def _punch(gun: Gun) -> float:
    return gun.mean_damage or _WORTH_OF_MISCHIEF


battery_of = lru_cache(maxsize=64)(Battery)


class Gunners:
    """Some of a ship's crew, with the weapons that they can fire in this turn or a `fresh` one."""

    def __init__(
        self,
        battle: StarfinderBattle,
        ship: StarfinderShip,
        crew: Sequence[Member],
        *,
        fresh: bool = False,
        sparing: bool = False,
    ) -> None:
        self._battle, self._ship, self._crew = battle, ship, crew
        move = Move(battle, ship, crew[0], {"computer": "auto"})
        snapping, alone = crew[0].seat != Role.GUNNER, len(crew) == 1 or not crew[0].person
        self._broadsides = alone and not (sparing or STYLES[Mode.BROADSIDE].duty.untrained(move))
        self._node = _total(computer_node(move, Role.GUNNER))
        self._cover = _total(terrain.cover(battle))
        bonus = self._node + _total(terrain.obscurity(battle)) + SNAP_SHOT.penalty * snapping
        self._guns: list[tuple[Gun, int, bool]] = []
        """Each with its bonus against any ship, and whether it can push."""
        for gun in _ready(battle, ship, fresh=fresh):
            traits, system = gun.traits, aiming.system_of(ship, gun)
            if (sparing and traits.shots) or (snapping and traits.deliberate):
                continue
            damage = _total(aiming.GUNNER.damage_penalties(ship, system))
            stiff = snapping or traits.deliberate or ship.state_of(system) > Condition.GLITCHING
            self._guns.append((gun, bonus + aiming.gunnery(move, gun) + damage, not stiff))

    def against(self, target: StarfinderShip) -> Battery:
        steady = STYLES[Mode.SHOOT].duty.effects(self._ship, self._crew[0], target)
        pushed = STYLES[Mode.FIRE_AT_WILL].duty.effects(self._ship, self._crew[0], target)
        helped, once = _total(steady), self._node + _total(e for e in steady if e.single_use)
        strain = helped - _total(pushed)
        stopped = interception(target, self._battle.quadrant(target, self._ship))
        ac, tl, size, guns = target.ac, target.tl, target.design.size, []
        for gun, bonus, can_push in self._guns:
            if gun.can_track(size):
                tracking, traits = gun.weapon.tracking, gun.traits
                edge = bonus + helped - (tl if tracking or traits.electronic else ac)
                for penalty in traits.penalties:
                    edge += penalty.by_size.get(size, 0)
                guns.append(Sighted(gun, edge, can_push, stopped * tracking, strain, once))
        weighed = tuple(guns[:_GUNS_WEIGHED])
        return battery_of(weighed, len(self._crew), self._broadsides, self._cover)


def _total(bonuses: Iterable[Effect | Modifier]) -> int:
    return sum(each.value for each in bonuses)


def _ready(battle: StarfinderBattle, ship: StarfinderShip, *, fresh: bool) -> Iterator[Gun]:
    for gun in ship.best_guns.values():
        if gun.traits.use is not Use.FIRED or gun.traits.manned:
            continue
        starved = gun.traits.shield_fed and not min(ship.shields.points)
        if fresh:
            wrecked = ship.state_of(aiming.system_of(ship, gun)) is Condition.WRECKED
            if not (wrecked or aiming.out_of_action(battle, ship, gun)):
                yield gun
        elif not (starved or aiming.unready(battle, ship, gun, aiming.GUNNER)):
            yield gun


def interception(ship: StarfinderShip, arc: Arc) -> float:
    """The chance that its point weapons stop a missile that comes at an arc."""
    guns = (gun for gun in ship.guns.values() if arc in gun.arcs)
    bonuses = [gun.traits.intercepts for gun in guns if gun.traits.intercepts is not None]
    return chance_to_reach(10 + _USUAL_MISSILE_SPEED, max(bonuses)) if bonuses else 0
