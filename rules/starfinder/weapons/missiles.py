"""Tracking weapons: a check for each leg of the flight, and point defense at the end of it."""

from enum import Enum, auto
from math import ceil

from rules.engine.actions.checks import Check
from rules.engine.dice.rolls import Modifier, Roll
from rules.engine.state.events import Fact, Result
from rules.engine.words import counted
from rules.starfinder.battle import Missile, StarfinderBattle, StarfinderPlay
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.systems import Condition
from rules.starfinder.weapons import aiming, hits
from rules.starfinder.weapons.harm import as_attempt, ending, upshot
from rules.starfinder.weapons.mounts import Gun


class Fate(Enum):
    HIT = auto()
    MISSED = auto()
    IN_FLIGHT = auto()
    SHOT_DOWN = auto()

    @property
    def result(self) -> Result:
        return {Fate.HIT: Result.HIT, Fate.IN_FLIGHT: Result.IN_FLIGHT}.get(self, Result.MISS)


def tracking_check(
    battle: StarfinderBattle,
    ship: StarfinderShip,
    gun: Gun,
    target: StarfinderShip,
    gunnery: int,
    gap: int,
) -> Check:
    """After its launch a missile has no range penalty and no help, but other penalties count."""
    penalties = [e for e in aiming.GUNNER.effects(ship, against=target) if e.value < 0]
    line = aiming.line_between(battle, ship, target)._replace(distance=gap)
    return aiming.shot(battle, ship, gun, target, line, [Modifier("gunnery", gunnery)], penalties)


def rerolled(play: StarfinderPlay, check: Check) -> Roll:
    return play.check(check._replace(purpose=f"{check.purpose}, quantum reroll"))


def chance_to_arrive(launch: float, later: float, gun: Gun, distance: int) -> float:
    """Should the target stay where it is. A quantum missile may fail any one check twice."""
    legs = ceil(distance / (gun.weapon.speed or distance))
    chance = launch * later ** (legs - 1)
    if gun.traits.rerolls:
        chance *= 1 + (1 - launch) + (legs - 1) * (1 - later)
    return chance


def fly(
    play: StarfinderPlay, missile: Missile, gun: Gun, check: Check, roll: Roll
) -> tuple[Fate, Roll]:
    """One leg, given its first roll. Returns what came of it, and the roll that counted."""
    if not roll.success and gun.traits.rerolls and not missile.rerolled:
        missile = missile.but(rerolled=True)
        roll = rerolled(play, check)
    if not roll.success:
        return Fate.MISSED, roll
    if missile.gap > missile.speed:
        missile = missile.but(gap=missile.gap - missile.speed)
        play.update(missiles=(*play.battle.missiles, missile))
        target = play.battle.ships[missile.target]
        play.tell(
            Fact.LINK,
            "The missile has {hexes} to go to {target}.",
            hexes=counted(missile.gap, "hex"),
            says="missile",
            routine=True,
            target=target,
        )
        return Fate.IN_FLIGHT, roll
    return (Fate.SHOT_DOWN if _intercepted(play, missile) else Fate.HIT), roll


def _intercepted(play: StarfinderPlay, missile: Missile) -> bool:
    """Each point weapon in the threatened arc has one free shot a round."""
    target, firer = play.battle.ships[missile.target], play.battle.ships[missile.firer]
    arc = play.battle.quadrant(target, firer)
    for gun in target.guns.values() if target.active else ():
        bonus = gun.traits.intercepts
        if bonus is None or gun.key in target.tally.intercepted or arc not in gun.arcs:
            continue
        if target.state_of(aiming.system_of(target, gun)) is Condition.WRECKED:
            continue
        tally = play.now(target).tally
        play.change(target, tally=tally.but(intercepted=(*tally.intercepted, gun.key)))
        point = [Modifier("point", bonus)]
        if play.check(Check(target, point, 10 + missile.speed, purpose=gun.label)).success:
            play.tell(Fact.LINK, "{target} shoots the missile down.", target=target, routine=True)
            return True
    return False


_HEADLINES = {
    Fate.HIT: "hits",
    Fate.MISSED: "misses",
    Fate.IN_FLIGHT: "closes on",
    Fate.SHOT_DOWN: "is shot down by",
}


def track(play: StarfinderPlay, ship: StarfinderShip) -> None:
    """As a ship's turn starts, each of its missiles flies on or is lost."""
    own = [missile for missile in play.battle.missiles if missile.firer == ship.callsign]
    if not own:
        return
    play.update(missiles=tuple(m for m in play.battle.missiles if m.firer != ship.callsign))
    for missile in own:
        gun, target = ship.guns[missile.weapon], play.battle.ships[missile.target]
        if not target.present:
            continue
        with play.scene(ship, Fact.ATTACK, targets=[target], member=ship.aboard(missile.person)):
            before = play.battle
            check = tracking_check(
                before, play.now(ship), gun, target, missile.gunnery, missile.gap
            )
            fate, roll = fly(play, missile, gun, check, play.check(check))
            harm, arc = "", before.quadrant(target, ship)
            if fate is Fate.HIT:
                hit = hits.Hit(target, arc, roll)
                dealt = hits.land(play, ship, gun, [hit], Modifier("readied", missile.extra_damage))
                harm = ending(dealt, upshot(before, play.battle, [(target, arc)]))
            elif fate is Fate.IN_FLIGHT:
                harm = f": {counted(missile.gap - missile.speed, 'hex')} to go"
            play.headline(
                "{ship}'s missile {verb} {target}{harm}",
                fate.result,
                says="missile",
                verb=_HEADLINES[fate],
                harm=harm,
                attempts=[as_attempt(before, play.battle, target, arc, fate.result, gun.means)],
            )
