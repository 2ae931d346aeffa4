"""Battles to draw, set out by hand or by chance without playing up to them."""

import random
import string

from rules.engine.state.battle import Trail
from rules.engine.state.events import Event, Fact, ShipRef
from rules.engine.state.log import Cause, Step
from rules.engine.state.positions import Position, Positions
from rules.engine.state.ship import Status
from rules.starfinder.battle import Missile, StarfinderBattle
from rules.starfinder.design import Arc, Shields
from rules.starfinder.ruleset import STARFINDER
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.systems import Condition, Fault, System
from rules.starwars.battle import StarWarsBattle
from rules.starwars.design import Speed
from rules.starwars.ruleset import STAR_WARS
from rules.starwars.ship import StarWarsShip

RULES = ("starwars", "starfinder")
FLEETS = {"starwars": STAR_WARS.fleet(), "starfinder": STARFINDER.fleet()}
BATTLE_TYPES = {"starwars": StarWarsBattle, "starfinder": StarfinderBattle}
USUAL_DESIGN = {"starwars": "x-wing", "starfinder": "explorer"}


def ship(rules, callsign, side, design=None, **changes):
    design = FLEETS[rules][design or USUAL_DESIGN[rules]]
    common = {"callsign": callsign, "name": design.name, "side": side, "design": design}
    if rules == "starwars":
        state = {"hull": design.hull, "speed": Speed.CRUISING, "size_modifier": 0}
        return StarWarsShip(**common, **state, shields=design.shields).but(**changes)
    return StarfinderShip(**common, hull=design.hp, speed=4, shields=design.shields).but(**changes)


def battle(viewer, *others, **changes):
    """Each of the others is a ship, then its range, its arc, and the arc that it shows."""
    positions = Positions().adding(viewer.callsign, [])
    for i, (other, distance, arc, shown) in enumerate(others):
        rest = [Position(1, 0, 0)] * i
        positions = positions.adding(other.callsign, [Position(distance, shown, arc), *rest])
    entering = enumerate((viewer, *(other[0] for other in others)), 1)
    ships = {each.callsign: each.but(id=number) for number, each in entering}
    rules = viewer.design.rules
    return BATTLE_TYPES[rules](rules=rules, ships=ships, positions=positions, round=3).but(
        **changes
    )


def changed(battle, callsign, **changes):
    return battle.but(ships={**battle.ships, callsign: battle.ships[callsign].but(**changes)})


def attack(fight, callsign, target, outcome):
    actor, struck = (ShipRef.of(fight.ships[key]) for key in (callsign, target))
    return Event(kind=Fact.ATTACK, action="fire", actor=actor, targets=(struck,), outcome=outcome)


def told(fight, *events):
    """As the one step that left the battle as it is."""
    place = {"revision": 1, "head": 1, "at": 0, "round": fight.round, "turn": fight.turn}
    return [Step(cause=Cause.ACTION, events=events, **place)]


def scatter(rules, seed, count):
    """Positions for that many ships: now spread out, now crowded into a few cells."""
    chance = random.Random(seed)
    every = range(5) if rules == "starwars" else [*range(1, 25), 30, 40, 60, 150]
    ranges = chance.sample(every, chance.randint(1, len(every)))
    arcs = chance.sample(range(4), chance.randint(1, 4))
    return [
        Position(chance.choice(ranges), chance.choice(arcs), chance.randrange(4))
        for _ in range(count)
    ]


def melee(rules, seed, count):
    """A battle in full cry, with damage, links and a trail. The viewer comes first."""
    chance = random.Random(seed)
    callsigns = []
    while len(callsigns) < count:
        callsign = f"{chance.choice(string.ascii_uppercase)}{chance.randint(1, 14)}"
        callsigns += [callsign] * (callsign not in callsigns)
    viewer, *others = (_battered(rules, callsign, callsigns, chance) for callsign in callsigns)
    placed = [(s, *at) for s, at in zip(others, scatter(rules, seed, count - 1), strict=True)]
    fight = battle(viewer, *placed)
    if not others:
        return fight
    turned = {s.callsign: Position(hexes, (arc + 1) % 4, shown) for s, hexes, arc, shown in placed}
    mover = chance.choice(others).callsign
    trails = Trail(ship=viewer.callsign, was=turned), Trail(ship=mover, was={})
    fight = fight.but(trail=chance.choice(trails))
    if rules == "starfinder":
        pairs = [chance.sample((viewer.callsign, s.callsign), 2) for s in others[::3]]
        fight = fight.but(missiles=tuple(missile(*pair, chance.randint(1, 12)) for pair in pairs))
    return fight


def missile(firer, target, gap):
    return Missile(firer=firer, target=target, weapon="torpedo", gap=gap, speed=10, gunnery=5)


def _battered(rules, callsign, callsigns, chance):
    side = chance.choice(("blue", "red", "red", "pirates")) if callsign != callsigns[0] else "blue"
    fresh = ship(rules, callsign, side, chance.choice(sorted(FLEETS[rules])))
    status = chance.choice([Status.ACTIVE] * 12 + [Status.DISABLED])
    hull = chance.randint(1, fresh.max_hull) if status is Status.ACTIVE else 0
    if rules == "starwars":
        link, other = chance.choice(("quarry", "leader", "captor")), chance.choice(callsigns)
        state = {"shields": chance.randint(0, fresh.shields)}
        state |= {link: other} if other != callsign and chance.random() < 0.3 else {}
    else:
        shields = Shields(**{arc: chance.randint(0, fresh.shields.at(arc)) for arc in Arc})
        systems = chance.sample(list(System), chance.randint(0, 3))
        faults = {system: Fault(severity=Condition(chance.randint(1, 3))) for system in systems}
        state = {"shields": shields, "faults": faults}
    return fresh.but(hull=hull, status=status, **state)
