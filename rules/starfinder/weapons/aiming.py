"""Whether a weapon can fire on a target, and the gunnery check that it makes."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.engine.actions.checks import Check
from rules.engine.dice.rolls import Modifier
from rules.engine.errors import Illegal
from rules.engine.state.effects import DEFENSE, Effect
from rules.engine.state.remembering import remembered
from rules.starfinder import bays, terrain
from rules.starfinder.battle import StarfinderBattle, StarfinderMove
from rules.starfinder.boarding import parties
from rules.starfinder.crew import skills
from rules.starfinder.crew.computer import computer_node
from rules.starfinder.crew.duties import Duty
from rules.starfinder.design import Arc, Role, Skill
from rules.starfinder.effects import ARMOR_CLASS, EffectKind
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.systems import System
from rules.starfinder.weapons.mounts import Gun, range_penalty
from rules.starfinder.weapons.traits import Use

GUNNER = Duty(Role.GUNNER)

MOST_MISSILES = 120
"""No more are launched while a battle has so many in flight."""

_COMMANDS = {Use.RAMMED: "/helm ram", Use.LAID: "/assist lay-mines"}


class LineOfFire(NamedTuple):
    distance: int
    arc: Arc
    """The one that it is fired from."""
    struck: Arc


def line_of_fire(
    battle: StarfinderBattle, ship: StarfinderShip, gun: Gun, target: StarfinderShip
) -> LineOfFire:
    for flyby in ship.under(EffectKind.FLYBY):
        if flyby.against == target.callsign and flyby.arc:
            arc, struck = Arc(flyby.arc), Arc(flyby.quadrant)
            if arc in gun.arcs:
                return LineOfFire(1, arc, struck)
    return line_between(battle, ship, target)


@remembered
def line_between(
    battle: StarfinderBattle, ship: StarfinderShip, target: StarfinderShip
) -> LineOfFire:
    own, theirs = battle.quadrant(ship, target), battle.quadrant(target, ship)
    return LineOfFire(battle.range(ship, target), own, theirs)


def extra_range(ship: StarfinderShip, gun: Gun) -> int:
    return sum(
        effect.value for effect in ship.under(EffectKind.ENCHANTED) if effect.weapon == gun.key
    )


def system_of(ship: StarfinderShip, gun: Gun) -> System:
    """A turret suffers with the worst of its arcs."""
    return max(gun.systems, key=ship.state_of) if ship.damaged else gun.systems[0]


def can_hit(
    battle: StarfinderBattle,
    ship: StarfinderShip,
    gun: Gun,
    target: StarfinderShip,
    *,
    turning: bool = False,
) -> bool:
    """A ship that is `turning` may yet show any arc. Distances hold until its turn ends."""
    line = line_of_fire(battle, ship, gun, target)
    return (
        (turning or line.arc in gun.field_of_fire)
        and line.distance <= gun.reach(extra_range(ship, gun))
        and gun.can_track(target.design.size)
    )


def spent(battle: StarfinderBattle, ship: StarfinderShip, gun: Gun) -> Illegal | None:
    """Why a weapon cannot fire this turn, whatever the rest of the crew do."""
    if gun.key in ship.tally.fired:
        return Illegal(f"{gun.label} has fired this turn.", "Choose another weapon.")
    return out_of_action(battle, ship, gun)


def out_of_action(battle: StarfinderBattle, ship: StarfinderShip, gun: Gun) -> Illegal | None:
    """Why a weapon could not fire in a fresh turn either."""
    if out_of_shots(ship, gun):
        return Illegal(f"{gun.label} has no shots left in this fight.", "Choose another weapon.")
    if battle.beams and (ship.callsign, gun.key) in ((b.holder, b.weapon) for b in battle.beams):
        return Illegal(
            f"{gun.label} cannot fire while it holds a ship.", "Let go with /helm tractor."
        )
    if battle.anchors and anchors_of(battle, ship, gun.key):
        return Illegal(
            f"{gun.label} cannot fire while it anchors a ship.", "Let go with /assist detach."
        )
    if gun.traits.manned and bays.pods(ship.design).robots is None:
        return parties.why_nobody_to_send(battle, ship)
    for effect in ship.under(EffectKind.DISARMED):
        if effect.weapon == gun.key:
            return Illegal(f"{gun.label} is a {effect.label}.", "Choose another weapon.")
    return None


def out_of_shots(ship: StarfinderShip, gun: Gun) -> bool:
    return bool(gun.traits.shots) and ship.shots_left(gun.key) == 0


def anchors_of(
    battle: StarfinderBattle, ship: StarfinderShip, weapon: str = ""
) -> list[tuple[StarfinderShip, Effect]]:
    """Each ship that it has anchored, with the anchor."""
    return [
        (held, anchor)
        for held, anchor in battle.anchors
        if anchor.against == ship.callsign and weapon in ("", anchor.weapon)
    ]


def not_for_firing(gun: Gun) -> Illegal | None:
    command = _COMMANDS.get(gun.traits.use)
    return Illegal(f"{gun.label} is not fired.", f"Use {command}.") if command else None


def unready(battle: StarfinderBattle, ship: StarfinderShip, gun: Gun, duty: Duty) -> Illegal | None:
    """Why a weapon cannot fire at all, if it cannot."""
    if gun.weapon.tracking and len(battle.missiles) >= MOST_MISSILES:
        return Illegal(
            f"{MOST_MISSILES} missiles are in flight already.", "Choose a direct-fire weapon."
        )
    if gun.traits.deliberate and (duty.push or duty.minor):
        return Illegal(
            f"{gun.label} fires only with Shoot or Precise Targeting.", "Choose another weapon."
        )
    if gun.traits.needs_power and not ship.under(EffectKind.SUPERCHARGED):
        return Illegal(
            f"{gun.label} needs more power.", "An engineer can /crew divert it to the weapons."
        )
    return spent(battle, ship, gun) or duty.hindrance(ship, system_of(ship, gun))


def untrackable(gun: Gun, target: StarfinderShip) -> Illegal | None:
    if gun.can_track(target.design.size):
        return None
    return Illegal(
        f"{gun.label} cannot track a ship as small as {target}.", "Choose a lighter weapon."
    )


def off_target(
    battle: StarfinderBattle, ship: StarfinderShip, gun: Gun, target: StarfinderShip
) -> Illegal | None:
    """Why a weapon cannot fire on that ship, if it cannot."""
    distance, arc, _ = line_of_fire(battle, ship, gun, target)
    if arc not in gun.field_of_fire:
        return Illegal(
            f"is in your {arc} arc, and {gun.label} fires {gun.weapon.mount}.",
            "Turn to bring it to bear, or choose another weapon.",
            of=target,
        )
    if distance > (most := gun.reach(extra_range(ship, gun))):
        return Illegal(
            f"is {distance} hexes off, and {gun.label} reaches {most}.", "Close in.", of=target
        )
    if gun.traits.shield_fed and not ship.shields.at(arc):
        return Illegal(
            f"{gun.label} draws on the {arc} shield, which is down.", "Choose another weapon."
        )
    return untrackable(gun, target)


def unusable(
    battle: StarfinderBattle, ship: StarfinderShip, gun: Gun, target: StarfinderShip, duty: Duty
) -> Illegal | None:
    return (
        not_for_firing(gun)
        or off_target(battle, ship, gun, target)
        or unready(battle, ship, gun, duty)
    )


@remembered
def usable(
    battle: StarfinderBattle, ship: StarfinderShip, target: StarfinderShip, duty: Duty = GUNNER
) -> Sequence[Gun]:
    return [gun for gun in ship.guns.values() if not unusable(battle, ship, gun, target, duty)]


def gunnery(move: StarfinderMove, gun: Gun) -> int:
    own = gun.weapon.attack
    bonus = skills.bonus(move, Skill.GUNNERY) if own is None else own
    if gun.traits.mystical:
        return max(bonus, move.member.skills.get(skills.MYSTIC_GUNNERY, bonus))
    return bonus


def extra_damage(ship: StarfinderShip, gun: Gun, arc: Arc) -> Modifier:
    """What a shot from an arc adds to its dice."""
    readied = ship.due_this_turn(EffectKind.READIED)
    gains = {
        "readied": sum(effect.value for effect in readied if effect.weapon == gun.key),
        "from the shield": min(gun.traits.shield_fed, ship.shields.at(arc)),
    }
    return Modifier(" and ".join(name for name in gains if gains[name]), sum(gains.values()))


def attack(
    move: StarfinderMove, duty: Duty, gun: Gun, target: StarfinderShip, haste: Modifier
) -> Check:
    battle, ship = move.battle, move.ship
    line = line_of_fire(battle, ship, gun, target)
    modifiers = [
        Modifier("gunnery", gunnery(move, gun)),
        haste,
        *difficulty(battle, ship, gun, target, line),
    ]
    effects = [*computer_node(move, Role.GUNNER), *duty.effects(ship, move.member, target)]
    if gun.traits.deliberate:
        effects = [effect for effect in effects if effect.kind != EffectKind.LOCKED_ON]
    return shot(battle, ship, gun, target, line, modifiers, effects)


def difficulty(
    battle: StarfinderBattle,
    ship: StarfinderShip,
    gun: Gun,
    target: StarfinderShip,
    line: LineOfFire,
) -> list[Modifier]:
    """What a shot takes for its range, its arc and its weapon, whoever fires it."""
    weapon, traits = gun.weapon, gun.traits
    far = range_penalty(line.distance, gun.increment + extra_range(ship, gun))
    return [
        Modifier("range", far),
        *(terrain.cover(battle) if far and not weapon.tracking else ()),
        Modifier("broad arc", 0 if line.arc in gun.arcs else traits.off_arc or 0),
        *(Modifier(p.label, p.by_size.get(target.design.size, 0)) for p in traits.penalties),
    ]


def shot(
    battle: StarfinderBattle,
    ship: StarfinderShip,
    gun: Gun,
    target: StarfinderShip,
    line: LineOfFire,
    modifiers: list[Modifier],
    effects: list[Effect],
) -> Check:
    """Any gunnery check. The ship's damage and the terrain count against them all."""
    locking = gun.weapon.tracking or gun.traits.electronic
    standing = target.effects_on(DEFENSE) + ([] if locking else target.effects_on(ARMOR_CLASS))
    juking = target.under(EffectKind.ERRATIC) if ship.under(EffectKind.FLYBY) else []
    fitted = _fittings(target, gun, line.struck, locking=locking)
    seen = [Modifier(effect.label, effect.value) for effect in (*standing, *juking)]
    defense = target.tl if locking else target.ac
    launcher = None if gun.traits.use is Use.LAID else system_of(ship, gun)
    damage = GUNNER.damage_penalties(ship, launcher) if launcher else []
    return Check(
        ship,
        [*modifiers, *damage, *terrain.obscurity(battle)],
        defense + sum(e.value for e in juking) + sum(m.value for m in fitted),
        "TL" if locking else "AC",
        target,
        GUNNER.keep(ship),
        effects=effects,
        purpose=gun.label,
        to_hit=not gun.weapon.tracking or line.distance <= (gun.weapon.speed or line.distance),
        target_modifiers=seen + fitted if fitted and battle.numbers_known(target) else seen,
    )


def _fittings(target: StarfinderShip, gun: Gun, arc: Arc, *, locking: bool) -> list[Modifier]:
    """What the target's own equipment makes of its defense against this one shot."""
    design, found = target.design, []
    if design.deflector.value and not target.deflectors.at(arc):
        lost = design.deflector.tl if locking else design.deflector.ac
        found.append(Modifier("deflector down", -lost))
    if gun.traits.hacks:
        found.append(Modifier("anti-hacking", design.anti_hacking))
    return found
