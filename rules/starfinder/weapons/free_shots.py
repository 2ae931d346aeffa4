"""Attacks that cost no action: automated weapons, mines, and a shot at a ship that flies by."""

from rules.engine.actions.action import Move
from rules.engine.actions.checks import Check
from rules.engine.dice.rolls import Modifier
from rules.engine.state.events import Fact, Result
from rules.engine.state.positions import REAR
from rules.starfinder.battle import Minefield, StarfinderBattle, StarfinderPlay
from rules.starfinder.crew.duties import harder
from rules.starfinder.design import Arc, Role
from rules.starfinder.effects import EffectKind
from rules.starfinder.piloting import chase
from rules.starfinder.ship import FireOrders, StarfinderShip
from rules.starfinder.weapons import aiming, hits, missiles, salvo
from rules.starfinder.weapons.harm import as_attempt, ending, upshot
from rules.starfinder.weapons.mounts import Gun

_FRESH_MINES = 4
"""What a ship adds to its TL against mines that were laid this round."""


def fire_automated(play: StarfinderPlay, ship: StarfinderShip) -> None:
    if play.now(ship).automated is FireOrders.HOLD:
        return
    for gun in (gun for gun in ship.guns.values() if gun.traits.automatic):
        battle, ship = play.battle, play.now(ship)
        in_range = [
            enemy
            for enemy in battle.enemies(ship)
            if not aiming.unusable(battle, ship, gun, enemy, aiming.GUNNER)
            if not chase.ended_by_firing(battle, ship, salvo.swept(battle, ship, gun, enemy))
        ]
        due = ship.due_this_turn(EffectKind.READIED)
        resting = any(e.weapon == gun.key and e not in due for e in ship.under(EffectKind.READIED))
        if not in_range or resting or ship.hidden or not ship.takes_turns:
            continue
        least = battle.range(ship, in_range[0])
        nearest = [enemy for enemy in in_range if battle.range(ship, enemy) == least]
        with play.scene(ship, Fact.ATTACK):
            target = _any_of(play, ship, nearest)
            checks = [
                (other, _automated_check(battle, ship, gun, other))
                for other in salvo.swept(battle, ship, gun, target)
            ]
            style = salvo.Style("automated", aiming.GUNNER)
            salvo.loose(
                play, Move(battle, ship, ship.crew[0], {}), style, [salvo.Volley(gun, checks)]
            )


def _any_of(
    play: StarfinderPlay, ship: StarfinderShip, targets: list[StarfinderShip]
) -> StarfinderShip:
    if len(targets) == 1:
        return targets[0]
    return targets[play.roll("Target of {ship}", f"1d{len(targets)}", ship=ship).total - 1]


def _automated_check(
    battle: StarfinderBattle, ship: StarfinderShip, gun: Gun, target: StarfinderShip
) -> Check:
    line = aiming.line_of_fire(battle, ship, gun, target)
    modifiers = [
        Modifier("gunnery", int(ship.design.tier)),
        *aiming.difficulty(battle, ship, gun, target, line),
    ]
    check = aiming.shot(battle, ship, gun, target, line, modifiers, [])
    return check._replace(purpose=f"{gun.label}, automated")


def punish_flyby(play: StarfinderPlay, ship: StarfinderShip, passer: StarfinderShip) -> None:
    """Its best direct-fire weapon in the arc that the passer came through, at its stern."""
    battle, ship, passer = play.battle, play.now(ship), play.now(passer)
    line = aiming.LineOfFire(1, battle.quadrant(ship, passer), Arc.AFT)
    guns = (
        gun
        for gun in ship.best_guns.values()
        if line.arc in gun.field_of_fire and gun.can_track(passer.design.size)
        if not (gun.weapon.tracking or gun.traits.shield_fed or aiming.not_for_firing(gun))
        if not aiming.unready(battle, ship.refreshed(), gun, aiming.GUNNER)
    )
    if not ship.takes_turns or ship.tally.punished or not (gun := next(guns, None)):
        return
    gunner = Move(battle, ship, (ship.seated(Role.GUNNER) or ship.crew)[0], {})
    modifiers = [
        Modifier("gunnery", aiming.gunnery(gunner, gun)),
        *aiming.difficulty(battle, ship, gun, passer, line),
    ]
    play.change(ship, tally=ship.tally.but(punished=True))
    play.spend_shot(ship, gun.key)
    check = aiming.shot(battle, ship, gun, passer, line, modifiers, [])
    _attack(play, ship, gun, passer, line.struck, check, "free attack")


def spring_mines(play: StarfinderPlay, ship: StarfinderShip) -> None:
    """Before its course is flown: one mine of each field that it closes on attacks it."""
    for field in play.battle.mines:
        battle, ship = play.battle, play.now(ship)
        layer = battle.ships[field.layer]
        gun = layer.guns.get(field.weapon)
        closing = ship.course.get(field.layer, 0) < 0 and ship.is_enemy_of(layer)
        if not (gun and closing and ship.present) or ship.hidden or gun.traits.beacon:
            continue
        line = aiming.line_of_fire(battle, layer, gun, ship)._replace(distance=1)
        if battle.arc(layer, ship) == REAR or battle.range(layer, ship) <= gun.traits.homing:
            gunnery = [Modifier("gunnery", field.gunnery)]
            check = aiming.shot(battle, layer, gun, ship, line, gunnery, [])
            fresh = Modifier("fresh mines", _FRESH_MINES * (field.laid_in == battle.round))
            if _attack(play, layer, gun, ship, line.struck, harder(check, fresh), "mine"):
                use_up(play, field)


def use_up(play: StarfinderPlay, field: Minefield) -> None:
    fields = list(play.battle.mines)
    place = fields.index(field)
    fields[place : place + 1] = [field.but(left=field.left - 1)] if field.left > 1 else []
    play.update(mines=tuple(fields))


def _attack(
    play: StarfinderPlay,
    ship: StarfinderShip,
    gun: Gun,
    target: StarfinderShip,
    arc: Arc,
    check: Check,
    what: str,
) -> bool:
    before, harm = play.battle, ""
    with play.scene(ship, Fact.ATTACK, targets=[target]):
        roll = play.check(check)
        if not roll.success and gun.traits.rerolls:
            roll = missiles.rerolled(play, check)
        if roll.success:
            dealt = hits.land(play, ship, gun, [hits.Hit(target, arc, roll)])
            harm = ending(dealt, upshot(before, play.battle, [(target, arc)]))
        result, verb = (Result.HIT, "hits") if roll.success else (Result.MISS, "misses")
        template = "{ship}'s {what} {verb} {target}{harm}"
        attempts = [as_attempt(before, play.battle, target, arc, result, gun.means)]
        play.headline(template, result, what=what, verb=verb, harm=harm, attempts=attempts)
    return roll.success
