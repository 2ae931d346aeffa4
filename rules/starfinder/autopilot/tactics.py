"""What the autopilot wants of each seat, in the order in which their actions help each other."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.engine.actions.action import Move, Request
from rules.engine.planning.mission import Mission
from rules.engine.planning.tactics import Weights
from rules.engine.state.crew import Member
from rules.engine.state.ship import Tactic
from rules.starfinder.autopilot import flying
from rules.starfinder.battle import StarfinderBattle
from rules.starfinder.crew import budget, repairs, shields
from rules.starfinder.design import Role
from rules.starfinder.effects import EffectKind
from rules.starfinder.piloting import chase, movement
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.systems import WEAPONS_IN, Condition, System
from rules.starfinder.weapons import aiming, firing
from rules.starfinder.weapons.firing import Mode
from rules.starfinder.weapons.mounts import SHORT_RANGE, Gun

_Mission = Mission[StarfinderShip]

_SEATS = (Role.ENGINEER, Role.CAPTAIN, Role.SCIENCE_OFFICER, Role.PILOT)

_AGGRESSIVE = (Tactic.ATTACK, Tactic.PURSUE)
_HURT = 50
"""Above this share of their hull, the aggressive power their guns and not their shields.

Otherwise two such ships would fight all day.
"""

_WORTH_A_MISSILE = 0.2
"""The least chance on which limited ammunition is spent."""

_WORTH_A_SECOND_GUN = 0.3
"""A weaker gun than this, beside the best, cannot make up for the haste of firing both."""

_GUNS_WEIGHED = 6
"""Odds are worked out for only so many of the heaviest weapons."""

_FIRE_DEFAULTS = {p.name: p.default for p in firing.FIRE.params if p.default is not None}


class _Shot(NamedTuple):
    damage: float
    chance: float
    args: dict[str, str]


def preferences(
    battle: StarfinderBattle, ship: StarfinderShip, tactic: Tactic
) -> Iterator[Request]:
    waiting = {role for role in _SEATS if budget.yet_to_act(ship, role)}
    gunner = _next_gunner(ship)
    if not (waiting or gunner):
        return
    mission, enemies = Mission(battle, ship, tactic, Weights()), battle.enemies(ship)
    fleeing = bool(enemies) and _should_run(battle, ship, mission)
    foes = enemies if fleeing else _ranked(battle, ship, mission, enemies)
    if foes:
        if Role.ENGINEER in waiting:
            yield from _engineer(battle, ship, mission, foes[0], fleeing=fleeing)
        if Role.CAPTAIN in waiting:
            yield from _captain(battle, ship, foes[0], fleeing=fleeing)
        if Role.SCIENCE_OFFICER in waiting:
            yield from _science_officer(battle, ship, foes[0])
    shots = _gunnery(battle, ship, gunner, foes) if gunner else iter(())
    if Role.PILOT in waiting:
        if gunner and foes and flying.shows_its_best(battle, ship, foes[0]):
            yield from shots
        yield from _pilot(battle, ship, mission, foes, fleeing=fleeing)
    yield from shots


def _should_run(battle: StarfinderBattle, ship: StarfinderShip, mission: _Mission) -> bool:
    """A quarry's crew chose to run, and it is not for the autopilot to overrule them."""
    unarmed = all(aiming.out_of_shots(ship, gun) for gun in ship.guns.values())
    return battle.hunted(ship) or mission.running or (unarmed and not mission.destination)


def _ranked(
    battle: StarfinderBattle,
    ship: StarfinderShip,
    mission: _Mission,
    enemies: Sequence[StarfinderShip],
) -> Sequence[StarfinderShip]:
    """Its quarry in a chase, its mark, the nearest to its ward, and then those near at hand."""
    quarries = [hunt.quarry for hunt in battle.chases if hunt.pursuer == ship.callsign]
    ward, pursuing = mission.ward, mission.tactic is Tactic.PURSUE

    def priority(foe: StarfinderShip) -> tuple[float, ...]:
        distance, health = battle.range(ship, foe), foe.hull / foe.max_hull
        return (
            foe.callsign not in quarries,
            foe.callsign not in mission.marked,
            battle.range(ward, foe) if ward else 0,
            0 if pursuing else (distance - 1) // (2 * SHORT_RANGE),
            mission.attention[foe.callsign],
            health,
            distance,
        )

    return sorted(mission.targets(enemies), key=priority)


def _pilot(
    battle: StarfinderBattle,
    ship: StarfinderShip,
    mission: _Mission,
    foes: Sequence[StarfinderShip],
    *,
    fleeing: bool,
) -> Iterator[Request]:
    if battle.beam_on(ship):
        yield Request("helm break-free")
    if fleeing:
        yield from flying.run_from(battle, ship, foes[0])
    elif foes and battle.chases_of(ship):
        if _is_outrun(battle, ship):
            yield Request("helm end-chase")
        yield from flying.head_for(battle, ship, foes[0])
    elif mission.destination:
        yield from flying.head_for(battle, ship, mission.destination)
    elif foes:
        yield from flying.engage(battle, ship, foes[0], mission)


def _is_outrun(battle: StarfinderBattle, ship: StarfinderShip) -> bool:
    """Flat out, it gains nothing on its quarry."""
    hunts = (hunt for hunt in battle.chases if hunt.pursuer == ship.callsign)
    flat_out = max(ship.top_speed, movement.full_move(ship))
    return any(hunt.stalled > 1 or battle.ships[hunt.quarry].speed > flat_out for hunt in hunts)


def _engineer(
    battle: StarfinderBattle,
    ship: StarfinderShip,
    mission: _Mission,
    foe: StarfinderShip,
    *,
    fleeing: bool,
) -> Iterator[Request]:
    """Vital systems, then shields once it is in danger, then other repairs, then more power."""
    damaged = ship.damaged
    vital = (WEAPONS_IN[battle.quadrant(ship, foe)], System.POWER_CORE, System.ENGINES)
    for system in vital[::-1] if fleeing else vital:
        if damaged.get(system, Condition.NOMINAL) >= Condition.MALFUNCTIONING:
            for repair in ("crew quick-fix", "crew hold-it-together", "crew patch"):
                yield Request(repair, {"system": system.value})
    wary = fleeing or mission.holding_out or ship.hull_at(_HURT)
    if (wary or mission.tactic not in _AGGRESSIVE) and shields.rechargeable(ship):
        yield Request("crew divert", {"system": "shields"})
    for system in sorted(damaged, key=lambda system: system not in vital):
        if repairs.needs_a_patch(ship, system):  # What an EMP has done wears off by itself.
            yield Request("crew patch", {"system": system.value})
    racing = fleeing or battle.chases_of(ship) or mission.destination
    yield Request("crew divert", {"system": "engines" if racing else "weapons"})


def _captain(
    battle: StarfinderBattle, ship: StarfinderShip, foe: StarfinderShip, *, fleeing: bool
) -> Iterator[Request]:
    shooting = not (fleeing or _holds_fire(battle, ship, foe)) and aiming.usable(battle, ship, foe)
    if shooting:
        yield Request("crew demand", {"officer": Role.GUNNER.value})
    yield Request("crew taunt", {"target": foe.callsign})
    yield Request("crew encourage", {"officer": (Role.GUNNER if shooting else Role.PILOT).value})
    yield Request("crew encourage")


def _science_officer(
    battle: StarfinderBattle, ship: StarfinderShip, foe: StarfinderShip
) -> Iterator[Request]:
    target, arc = {"target": foe.callsign}, battle.quadrant(ship, foe)
    alone = len({battle.arc(ship, enemy) for enemy in battle.enemies(ship)}) == 1
    if (3 if alone else 5) * ship.shields.at(arc) < ship.shields.total:
        yield Request("crew balance", {"to": arc.value} if alone else {})
    if foe.veiled:
        yield Request("crew scan", target)
    near = any(battle.range(ship, foe) <= gun.increment for gun in ship.guns.values())
    if near and not _holds_fire(battle, ship, foe):
        yield Request("crew lock-on", target)
    if not ship.under(EffectKind.AIMED):
        yield Request("crew target-system", target)
    if battle.options.hide_numbers:
        yield Request("crew scan", target)


def _next_gunner(ship: StarfinderShip) -> Member | None:
    if ship.seated(Role.GUNNER):
        return next(iter(budget.yet_to_act(ship, Role.GUNNER)), None)
    return next((m for m in ship.crew if budget.can_snap(ship, m)), None)


def _holds_fire(battle: StarfinderBattle, ship: StarfinderShip, target: StarfinderShip) -> bool:
    """A shot ends a chase. That is for the crew to decide, unless the quarry is in range anyway."""
    ended = chase.ended_by_firing(battle, ship, [target])
    return bool(ended) and (battle.hunted(ship) or not chase.has_in_range(battle, ship, target))


def _gunnery(
    battle: StarfinderBattle, ship: StarfinderShip, gunner: Member, foes: Sequence[StarfinderShip]
) -> Iterator[Request]:
    for foe in foes:
        if not _holds_fire(battle, ship, foe):
            yield from _shots(battle, ship, gunner, foe)


def _shots(
    battle: StarfinderBattle, ship: StarfinderShip, gunner: Member, target: StarfinderShip
) -> list[Request]:
    """Every sensible way to fire on one ship, by the damage to expect."""

    def rated(**args: str) -> _Shot:
        args["target"] = target.callsign
        move = Move(battle, ship, gunner, _FIRE_DEFAULTS | args)
        if firing.ends_a_chase(move) and not battle.chases_of(target):  # An array may sweep one.
            return _Shot(0, 0, args)
        odds = firing.odds(move)
        return _Shot(odds.damage or 0, odds.chance, args)

    singles = [
        shot
        for gun in _shortlist(aiming.usable(battle, ship, target))
        if (shot := rated(weapon=gun.key)).chance
        > (_WORTH_A_MISSILE if gun.weapon.limited_fire else 0)
    ]
    shots = _best_first(singles)
    idle_guns = len(shots) > len(budget.yet_to_act(ship, Role.GUNNER)) > 0
    if idle_guns and shots[1].damage >= _WORTH_A_SECOND_GUN * shots[0].damage:
        first, second = (shot.args["weapon"] for shot in shots[:2])
        shots.append(rated(weapon=first, second=second, mode=Mode.FIRE_AT_WILL.value))
        shots.append(rated(weapon=first, mode=Mode.BROADSIDE.value))
    return [Request("fire", shot.args) for shot in _best_first(shots) if shot.chance]


def _shortlist(guns: Sequence[Gun]) -> list[Gun]:
    """A weapon that deals no damage is left to a gunner who has no other."""
    harmful = [gun for gun in guns if gun.mean_damage] or guns
    return sorted(harmful, key=lambda gun: -gun.mean_damage)[:_GUNS_WEIGHED]


def _best_first(shots: list[_Shot]) -> list[_Shot]:
    return sorted(shots, key=lambda shot: (shot.damage, shot.chance), reverse=True)
