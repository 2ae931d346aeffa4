"""What the autopilot wants of the later books' seats and weapons, ahead of its tactics."""

from collections.abc import Iterator, Sequence

from rules.engine.actions.action import Request
from rules.engine.state.positions import REAR
from rules.starfinder.battle import StarfinderBattle
from rules.starfinder.crew import budget, shields
from rules.starfinder.design import Role
from rules.starfinder.effects import EffectKind
from rules.starfinder.piloting import chase
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.weapons import aiming, devices
from rules.starfinder.weapons.traits import Use

_WORTH_CLEARING = (EffectKind.INFESTED, EffectKind.VANDALIZED, EffectKind.HACKED)


def preferences(battle: StarfinderBattle, ship: StarfinderShip) -> Iterator[Request]:
    for kind in _WORTH_CLEARING:
        if ship.under(kind):
            yield Request("assist clear", {"trouble": kind.value})
    mate, mage = (budget.yet_to_act(ship, r) for r in (Role.CHIEF_MATE, Role.MAGIC_OFFICER))
    worked = any(gun.traits.use is not Use.FIRED for gun in ship.guns.values())
    if not (mate or mage or worked) or not (enemies := battle.enemies(ship)):
        return
    if mate:
        yield from _chief_mate(battle, ship, enemies[0])
        yield from _odd_jobs(Role.CHIEF_MATE)
    if mage:
        yield from _magic_officer(battle, ship, enemies[0])
        yield from _odd_jobs(Role.MAGIC_OFFICER)
    yield from _devices(battle, ship, enemies)


def _chief_mate(
    battle: StarfinderBattle, ship: StarfinderShip, foe: StarfinderShip
) -> Iterator[Request]:
    guns = aiming.usable(battle, ship, foe)
    if battle.chases_of(ship):
        yield Request("mate maximize-speed")
    elif not guns:
        yield Request("mate hard-turn")
    elif len(guns) > len(ship.seated(Role.GUNNER)):
        yield Request("mate targeting-aid", {"officer": Role.GUNNER.value})
    if foe.veiled:
        yield Request("mate manual-realignment")
    if shields.rechargeable(ship) and not ship.damaged:
        yield Request("mate maintenance-panel-access")


def _magic_officer(
    battle: StarfinderBattle, ship: StarfinderShip, foe: StarfinderShip
) -> Iterator[Request]:
    if foe.veiled:
        yield Request("magic scrying", {"target": foe.callsign})
    guns = aiming.usable(battle, ship, foe)
    for gun in ship.best_guns.values() if budget.yet_to_act(ship, Role.GUNNER) else ():
        if gun in guns and battle.range(ship, foe) > gun.increment:
            yield Request("magic eldritch-shot", {"weapon": gun.key})
    if ship.hull < ship.max_hull:
        yield Request("magic mystic-haze")
    yield Request("magic precognition")


def _odd_jobs(role: Role) -> Iterator[Request]:
    for command in ("range-finding", "prioritize-calculation", "ready-weapon-system"):
        yield Request(f"assist {command}", {"by": role.value})


def _devices(
    battle: StarfinderBattle, ship: StarfinderShip, enemies: Sequence[StarfinderShip]
) -> Iterator[Request]:
    for enemy in enemies if devices.fitted(ship, Use.RAMMED) else ():
        if not chase.ended_by_firing(battle, ship, [enemy]):
            yield Request("helm ram", {"target": enemy.callsign})
    followed = any(battle.arc(ship, enemy) == REAR for enemy in enemies)
    if followed and all(field.layer != ship.callsign for field in battle.mines):
        for key in devices.fitted(ship, Use.LAID):
            if not ship.guns[key].traits.beacon:
                yield Request("assist lay-mines", {"weapon": key})
