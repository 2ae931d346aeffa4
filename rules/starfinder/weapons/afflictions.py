"""What each weapon property does to a ship, at the hit and as its turns end.

The first argument at a hit is the value that is printed after the property's name.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rules.engine.dice.formula import parse
from rules.engine.state.effects import ANY_ROLL, PILOTING, Effect, Until
from rules.engine.words import counted, spaced
from rules.starfinder.boarding import parties
from rules.starfinder.design import Arc, WeaponClass
from rules.starfinder.effects import (
    BALANCING,
    CONDITION,
    DIVERTING,
    NPC_ROLLS,
    EffectKind,
    for_next_turn,
)
from rules.starfinder.systems import Condition, System
from rules.starfinder.weapons.strike import Strike, Victim


def _effect(kind: EffectKind, label: str, **more: Any) -> Effect:
    """Through the victim's next turn."""
    return Effect(kind=kind, label=label, until=Until.TURN_ENDS).but(**more)


def anchor(_: str, strike: Strike) -> None:
    chain = _effect(EffectKind.ANCHORED, "anchor", value=strike.distance, weapon=strike.gun.key)
    strike.leave(chain, f"is anchored at {counted(strike.distance, 'hex')}", says="anchor")


def bug(_: str, strike: Strike) -> None:
    strike.leave(_effect(EffectKind.BUGGED, "tracking bug"), "carries a tracking bug")


def bust(_: str, strike: Strike) -> None:
    busted = _effect(EffectKind.SHIELDS_DISRUPTED, "buster", value=5, applies_to=(DIVERTING,))
    strike.afflict(busted, "has +5 on the DC to recharge its shields")


def drain_life(dice: str, strike: Strike) -> None:
    if strike.ship.crewless:
        return
    shielded = sum(count for count, _ in parse(dice).dice)
    points = shielded if strike.met_shield else strike.roll("Death field", dice)
    strike.tell(f"is flooded with negative energy: {points} damage to each living creature")


def scramble(_: str, strike: Strike) -> None:
    if strike.ship.screens.at(strike.arc):
        strike.tell(f"stops the pulse with its {strike.arc} shield")
        return
    rows = (strike.aimed_at, "")[: 2 if strike.critical else 1]
    systems = [system for row in rows if (system := strike.system_struck(row))]
    rounds = strike.roll("Rounds", "1d4") if systems else 0
    pulse = _effect(EffectKind.SCRAMBLED, "EMP", value=1, applies_to=(CONDITION,), turns=rounds)
    for system in systems:
        strike.impair(system, pulse, f"for {counted(rounds, 'round')}")


def breach(_: str, strike: Strike) -> None:
    if strike.met_shield:
        strike.tell("turns the breaching pod away with its shield")
    else:
        play = strike.play
        parties.send(play, parties.podload(play.battle, play.now(strike.firer), strike.ship))


def tether(_: str, strike: Strike) -> None:
    tether = for_next_turn(EffectKind.TETHERED, "gravity tether").but(value=2)
    strike.favor_firer(tether, "can close 2 hexes faster next turn")


def weigh_down(_: str, strike: Strike) -> None:
    strike.slow("gravity well", 1)


def hack(_: str, strike: Strike) -> None:
    rounds, size = 1 + strike.margin // 5, strike.gun.weapon.weapon_class
    hack = _effect(EffectKind.HACKED, "hacked computer", weapon=size.value, turns=rounds)
    hack = hack.but(against=strike.firer.callsign)
    strike.afflict(hack, f"loses its computer for {counted(rounds, 'round')}")


def intimidate(_: str, strike: Strike) -> None:
    fear = for_next_turn(EffectKind.FEARED, "intimidating weapon").but(value=2)
    strike.favor_firer(fear, "has the better of a Taunt next turn")


def irradiate(level: str, strike: Strike) -> None:
    if not strike.ship.crewless:
        rounds = counted(strike.roll("Rounds", "1d4"), "round")
        strike.tell(f"is irradiated: its living crew suffer {level} radiation for {rounds}")


def jam(_: str, strike: Strike) -> None:
    ship = strike.ship
    jammed = {effect.weapon for effect in ship.under(EffectKind.DISARMED)}
    launchers = (ship.guns[key] for key in ship.full_loads if key not in jammed)
    if in_arc := [gun.key for gun in launchers if strike.arc in gun.arcs]:
        jam = _effect(EffectKind.DISARMED, "jammed launcher", weapon=strike.any_of(in_arc))
        strike.afflict(jam, "has a launcher jammed for its next turn")


def scramble_navigation(_: str, strike: Strike) -> None:
    size = strike.gun.weapon.weapon_class
    rounds = 1 if size in (WeaponClass.LIGHT, WeaponClass.HEAVY) else strike.roll("Rounds", "1d3")
    scram = _effect(EffectKind.NAV_SCRAMBLED, "nav-scram", applies_to=(PILOTING,), turns=rounds)
    strike.afflict(
        scram.but(single_use=size is WeaponClass.LIGHT),
        f"keeps the worse of two Piloting rolls for {counted(rounds, 'round')}",
    )


def numb(_: str, strike: Strike) -> None:
    if not (strike.harm.pierced and (failed := strike.failing_fortitude(10))):
        return
    rounds = strike.roll("Rounds", "1d3")
    numb = _effect(EffectKind.NUMBED, "numbed", value=-2, applies_to=(NPC_ROLLS,), turns=rounds)
    for member in failed:
        strike.afflict(numb.but(applies_to=ANY_ROLL, member=member.key) if member.person else numb)
    who = ", ".join(spaced(member.seat) if member.person else "crew" for member in failed)
    strike.tell(f"has its {who} numbed: −2 for {counted(rounds, 'round')}")


def kindle(dice: str, strike: Strike) -> None:
    fire = _effect(EffectKind.SMOLDERING, "smoldering", arc=strike.arc.value, dice=dice)
    strike.afflict(fire, f"smolders {strike.arc}", stacks=True)


def burn(victim: Victim, fires: Sequence[Effect]) -> None:
    for fire in fires:
        with victim.play.scene(victim.ship):
            victim.suffer("Fire", fire.dice, Arc(fire.arc))


_SPORES = Effect(
    kind=EffectKind.INFESTED, label="spores", value=1, applies_to=(CONDITION,), until=Until.REMOVED
)


def infest(_: str, strike: Strike) -> None:
    fresh = strike.harm.pierced and not strike.ship.under(EffectKind.INFESTED)
    if fresh and not strike.bulkheads_hold() and (system := strike.system_struck()):
        strike.impair(system, _SPORES, "from spores")


def spread(victim: Victim, spores: Sequence[Effect]) -> None:
    systems = list(System)
    onward = systems[max(systems.index(System(spore.system)) for spore in spores) :]
    sound = (system for system in onward if victim.ship.state_of(system) < Condition.WRECKED)
    if (system := next(sound, None)) and not victim.bulkheads_hold():
        victim.impair(system, _SPORES, "from spores")


def suspend(rise: int, strike: Strike) -> None:
    held = _effect(EffectKind.SHIELDS_DISRUPTED, "suspending", applies_to=(DIVERTING, BALANCING))
    strike.afflict(
        held.but(value=rise, arc=strike.arc.value),
        f"has +{rise} on the DC to restore its {strike.arc} shield",
    )


def phase(hexes: int, strike: Strike) -> None:
    if strike.sizes_larger <= 1:
        grip = _effect(EffectKind.PHASING, "teleportation", value=hexes)
        strike.favor_firer(grip, "can move its target with /assist teleport")


def seize(_: str, strike: Strike) -> None:
    if strike.sizes_larger > 0:
        strike.tell("is too large for the tractor beam to hold")
    else:
        strike.hold()


def vandalize(dice: str, strike: Strike) -> None:
    earlier = strike.ship.under(EffectKind.VANDALIZED)
    if strike.harm.pierced and all(parse(e.dice).mean < parse(dice).mean for e in earlier):
        strike.play.lift(strike.ship, earlier)
        drones = _effect(EffectKind.VANDALIZED, "vandal drones", dice=dice, until=Until.REMOVED)
        strike.afflict(drones, "swarms with vandal drones")


def rend(victim: Victim, drones: Sequence[Effect]) -> None:
    victim.suffer("The swarm of drones", drones[0].dice, None)


def churn(_: str, strike: Strike) -> None:
    if strike.ship.shields.at(strike.arc) and not strike.rides_out(15):
        strike.strip_shield()
    if strike.harm.pierced and strike.ship.deflectors.total:
        strike.wear_deflectors(strike.roll("Defense value lost", "1d4"))
    strike.slow("vortex", strike.roll("Rounds", "1d4"))


ON_HIT: Mapping[str, Callable[[Any, Strike], None]] = {
    "anchoring": anchor,
    "breaching": breach,
    "bugging": bug,
    "buster": bust,
    "death field": drain_life,
    "EMP": scramble,
    "gravity tether": tether,
    "gravity well": weigh_down,
    "hacking": hack,
    "intimidating": intimidate,
    "irradiate": irradiate,
    "jamming": jam,
    "nav scram": scramble_navigation,
    "numbing": numb,
    "smoldering": kindle,
    "spore": infest,
    "suspending": suspend,
    "teleportation": phase,
    "tractor beam": seize,
    "vandal drones": vandalize,
    "vortex": churn,
}
"""By the name of the property."""
