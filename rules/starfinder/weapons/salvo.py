"""A gunner's action as the checks that it will make. Its odds and its rolls both come from that."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, takewhile
from math import prod
from typing import NamedTuple

from rules.engine.actions.checks import Check, Odds
from rules.engine.dice.rolls import Modifier
from rules.engine.state.crew import NPC
from rules.engine.state.effects import Until, after
from rules.engine.state.events import Fact
from rules.engine.words import counted
from rules.starfinder.battle import Missile, StarfinderBattle, StarfinderMove, StarfinderPlay
from rules.starfinder.crew.duties import Duty, after_check, attempt
from rules.starfinder.design import Arc
from rules.starfinder.effects import EffectKind
from rules.starfinder.piloting import chase
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.weapons import aiming, damage, hits, missiles
from rules.starfinder.weapons.harm import as_attempt, ending, upshot
from rules.starfinder.weapons.missiles import Fate
from rules.starfinder.weapons.mounts import Gun, damage_past, mean_damage

MOST_CHECKS = 60
"""A Broadside's limit, which only several arrays against a crowd can reach."""


HEADLINES: Mapping[Fate, str] = {
    Fate.HIT: "{ship} hits {target}{times}{harm}",
    Fate.IN_FLIGHT: "{ship} launches {missiles} at {target}",
    Fate.SHOT_DOWN: "{ship} fires on {target}, which shoots the missile down",
    Fate.MISSED: "{ship} misses {target}{times}",
}
"""A salvo has the first that any of its shots came to."""


class Style(NamedTuple):
    """One of the gunner's actions."""

    label: str
    duty: Duty
    penalty: int = 0
    precise: bool = False
    headlines: Mapping[Fate, str] = HEADLINES


class Sighting(NamedTuple):
    gun: Gun
    target: StarfinderShip


class Volley(NamedTuple):
    """One weapon's fire, with a check against each ship that it may hit."""

    gun: Gun
    checks: list[tuple[StarfinderShip, Check]]


class ShotFired(NamedTuple):
    target: StarfinderShip
    arc: Arc
    fate: Fate
    gun: Gun


def plan(move: StarfinderMove, style: Style, aims: Sequence[Sighting]) -> list[Volley]:
    aided = style.duty.push and any(
        aid.member in ("", move.member.key)
        and all(aid.against in ("", aim.target.callsign) for aim in aims)
        for aid in move.ship.under(EffectKind.AIDED)
    )
    haste = Modifier(style.label, 0 if aided else style.penalty)
    volleys, last = [], None
    for gun, target in aims:
        checks = []
        for other in swept(move.battle, move.ship, gun, target):
            if last:
                move = replace(move, ship=after_check(move.ship, last))
            last = aiming.attack(move, style.duty, gun, other, haste)
            if other is not target or target is not aims[0].target or gun.traits.sweeps:
                last = last._replace(purpose=f"{gun.label} at {other}")
            checks.append((other, last))
        volleys.append(Volley(gun, checks))
    return volleys


def swept(
    battle: StarfinderBattle, ship: StarfinderShip, gun: Gun, target: StarfinderShip
) -> list[StarfinderShip]:
    """An array fires on every opponent in the arc, nearest first."""
    if not gun.traits.sweeps:
        return [target]
    arc = battle.arc(ship, target)
    in_arc = [
        other
        for other in battle.contacts(ship)
        if battle.arc(ship, other) == arc and aiming.can_hit(battle, ship, gun, other)
    ]
    return sorted(in_arc, key=lambda other: battle.range(ship, other))


def within_limit(move: StarfinderMove, battery: list[Gun]) -> list[Gun]:
    """As many of a Broadside's weapons as one action rolls for. The rest stay ready."""
    battle, arc = move.battle, move.battle.arc(move.ship, move.target)
    arrays = [gun.traits.sweeps for gun in battery]
    if not any(arrays):
        return battery
    crowd = sum(battle.arc(move.ship, other) == arc for other in battle.contacts(move.ship))
    checks = accumulate(crowd if array else 1 for array in arrays)
    return [gun for gun, total in zip(battery, checks, strict=True) if total <= MOST_CHECKS]


def odds(move: StarfinderMove, volleys: Sequence[Volley]) -> Odds:
    """The chance that anything hits, and the damage to expect past deflectors, before shields."""
    shots = [
        (_chance(move, gun, target, check), _damage(move, gun, target, check), target.veiled)
        for gun, checks in volleys
        for target, check in checks
    ]
    return Odds(
        chance=1 - prod(1 - chance for chance, _, _ in shots),
        damage=sum(chance * damage for chance, damage, _ in shots),
        guessed=any(veiled for _, _, veiled in shots),
    )


def _damage(move: StarfinderMove, gun: Gun, target: StarfinderShip, check: Check) -> float:
    """Of a hit."""
    ship, lowest = move.ship, hits.lowest_face(move.ship, gun)
    line = aiming.line_of_fire(move.battle, ship, gun, target)
    ignored = damage.deflected(target, line.struck, hits.as_it_strikes(gun))
    mean = damage_past(gun.weapon, ignored - aiming.extra_damage(ship, gun, line.arc).value, lowest)
    if (dice := gun.traits.per_five) and (chance := check.chance):
        harder = (check._replace(target=(check.target or 0) + by) for by in range(5, 200, 5))
        fives = sum(takewhile(bool, (each.chance for each in harder))) / chance
        mean += fives * mean_damage(gun.weapon.but(damage=dice), lowest)
    return mean


def _chance(move: StarfinderMove, gun: Gun, target: StarfinderShip, check: Check) -> float:
    if not gun.weapon.tracking:
        return check.chance
    battle, later = move.battle, 1.0
    distance = aiming.line_of_fire(battle, move.ship, gun, target).distance
    if distance > gun.weapon.speed:
        # The crew's help is over by the next turn, and a Moving Speech with it.
        ship = move.ship.but(effects=after(Until.TURN_ENDS, move.ship.effects))
        ship = ship.but(effects=after(Until.TURN_STARTS, ship.effects))
        gunnery = aiming.gunnery(move, gun)
        later = missiles.tracking_check(battle, ship, gun, target, gunnery, distance).chance
    return missiles.chance_to_arrive(check.chance, later, gun, distance)


def loose(
    play: StarfinderPlay, move: StarfinderMove, style: Style, volleys: Sequence[Volley]
) -> list[ShotFired]:
    """Fire, and headline what came of it."""
    before = play.battle
    shots: list[ShotFired] = []
    dealt = 0
    for volley in volleys:
        # A weapon keeps its shot when an earlier one has left nothing to fire on.
        if any(play.now(other).present for other, _ in volley.checks):
            dealt += _discharge(play, move, style, volley, shots)
    chase.end_by_firing(play, move.ship, [shot.target for shot in shots])
    best = min((shot.fate for shot in shots), key=list(style.headlines).index)
    telling = [shot for shot in shots if shot.fate is best]
    struck = [(shot.target, shot.arc) for shot in shots if shot.fate is Fate.HIT]
    flying = sum(shot.fate is Fate.IN_FLIGHT for shot in shots)
    missiles_away = "a missile" if flying == 1 else counted(flying, "missile")
    share = "" if len(telling) == len(shots) else f"{len(telling)} of "
    lost = "the missile is shot down" * (best is Fate.SHOT_DOWN)
    harms = upshot(before, play.battle, struck), lost, f"{missiles_away} in flight" * bool(flying)
    left = "; ".join(filter(None, harms))
    attempts = (
        as_attempt(before, play.battle, target, arc, fate.result, gun.means)
        for target, arc, fate, gun in shots
    )
    play.headline(
        style.headlines[best],
        best.result,
        target=list({shot.target.id: shot.target for shot in telling}.values()),
        times=f" with {share}{len(shots)} shots" if len(shots) > 1 else "",
        harm=ending(dealt, left),
        amount=dealt,
        upshot=left,
        weapons=[shot.gun.weapon.name for shot in telling if style.headlines is HEADLINES],
        shots=len(shots) if share else 0,
        missiles=missiles_away,
        attempts=[*dict.fromkeys(attempts)],
    )
    return shots


def _discharge(
    play: StarfinderPlay, move: StarfinderMove, style: Style, volley: Volley, shots: list[ShotFired]
) -> int:
    battle, ship, gun = move.battle, move.ship, volley.gun
    lines = [aiming.line_of_fire(battle, ship, gun, target) for target, _ in volley.checks]
    extra = aiming.extra_damage(play.now(ship), gun, lines[0].arc)
    expend(play, ship, gun)
    if drawn := gun.traits.shield_fed:
        damage.reduce(play, ship, "shields", [lines[0].arc], drawn)
    landed = []
    for (target, check), line in zip(volley.checks, lines, strict=True):
        if not play.now(target).present:
            continue
        roll = attempt(play, move, check)
        fate = Fate.HIT if roll.success else Fate.MISSED
        if gun.weapon.tracking:
            missile = Missile(
                firer=ship.callsign,
                target=target.callsign,
                weapon=gun.key,
                gap=line.distance,
                speed=gun.weapon.speed or line.distance,  # With none, it gets there at once.
                gunnery=dict(check.modifiers)["gunnery"],
                person=move.member.person or (ship.commander if len(ship.people) == 1 else NPC),
                extra_damage=extra.value,
            )
            fate, roll = missiles.fly(play, missile, gun, check, roll)
        if fate is Fate.HIT:
            landed.append(hits.Hit(target, line.struck, roll, style.precise))
        shots.append(ShotFired(target, line.struck, fate, gun))
    dealt = hits.land(play, ship, gun, landed, extra)
    if gun.traits.passes_through and len(battle.contacts(ship)) > 1:
        play.tell(
            Fact.NOTE, "For the GM: this roll also strikes any ship in the line.", for_gm=True
        )
    return dealt


def price(ship: StarfinderShip, gun: Gun) -> str | None:
    """Of a shot, for a weapon that can run out."""
    left = ship.shots_left(gun.key)
    return f"Spends 1 of {left} left in {gun.label}" if left else None


def expend(play: StarfinderPlay, ship: StarfinderShip, gun: Gun) -> None:
    """A weapon has had its turn, with whatever was done to prepare it."""
    ship = play.now(ship)
    play.change(ship, tally=ship.tally.but(fired=(*ship.tally.fired, gun.key)))
    play.spend_shot(ship, gun.key)
    prepared = (*ship.under(EffectKind.ENCHANTED), *ship.under(EffectKind.READIED))
    if used := [effect for effect in prepared if effect.weapon == gun.key]:
        play.lift(ship, used)
