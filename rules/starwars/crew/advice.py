"""What a player at a station, or flying as a wingman, does best to do next.

Each request is legal for one seat, so whoever asks gets their own seat's. None spends a Force
point, which is the hero's to choose.
"""

from collections.abc import Iterator

from rules.engine.actions.action import Request
from rules.engine.state.ship import Tactic
from rules.starwars.battle import StarWarsBattle
from rules.starwars.crew import budget
from rules.starwars.piloting.tractor import may_pull
from rules.starwars.scales import ARCS
from rules.starwars.ship import (
    COPILOT,
    CREW,
    ENGINEER,
    GUNNER,
    SENSOR_OPERATOR,
    SHIELD_OPERATOR,
    STATIONS,
    StarWarsShip,
)

Requests = Iterator[Request]


def at_stations(battle: StarWarsBattle, ship: StarWarsShip, tactic: Tactic) -> Requests:
    """Their help counts only if it comes first, so these go before the tactics."""
    seats = {member.seat for member in budget.players_to_come(ship, *STATIONS)}
    if not seats or ship.ionized:
        return
    if COPILOT in seats:
        yield Request("station copilot")
    if SHIELD_OPERATOR in seats and (threats := _threats(battle, ship)):
        yield Request("station angle", {"arc": ARCS[battle.arc(ship, threats[0])]})
    if ENGINEER in seats:
        if tactic is Tactic.FLEE or ship.hull_at(50):
            yield Request("station patch")
        yield Request("station power")
        yield Request("station patch")
    if SENSOR_OPERATOR in seats:
        for mark in _marks(battle, ship)[:1]:
            yield Request("station target", {"target": mark.callsign})
        yield Request("station scan")


def with_nothing_better(ship: StarWarsShip) -> Requests:
    """For a player whom neither a station nor the tactics have given anything to do."""
    if budget.players_to_come(ship, GUNNER, CREW, *STATIONS):
        yield Request("crew assist", {"task": "piloting" if may_pull(ship) else "any"})
    pilot = ship.pilot
    if pilot.person and all(made.member != pilot.key for made in ship.moves_made):
        yield Request("station plot")  # A way out costs an idle pilot nothing.


def in_a_wing(battle: StarWarsBattle, ship: StarWarsShip) -> Requests:
    if battle.hazard(ship):
        yield Request("fly avoid")
    mates = [mate for mate in battle.wing(ship) if mate.callsign != ship.callsign]
    mates.sort(key=lambda mate: (not battle.pursuers(mate), mate.hull + mate.shields))
    covers = [Request("fly cover", {"target": mate.callsign}) for mate in mates]
    if battle.pursuers(mates[0]) or mates[0].hull_at(50):
        yield covers[0]
    yield Request("crew assist")
    yield from covers
    yield Request("crew shields")


def _threats(battle: StarWarsBattle, ship: StarWarsShip) -> list[StarWarsShip]:
    """Pursuers first, then the nearest."""
    enemies = battle.enemies(ship)
    return sorted(enemies, key=lambda e: (e.quarry != ship.callsign, battle.range(ship, e)))


def _marks(battle: StarWarsBattle, ship: StarWarsShip) -> list[StarWarsShip]:
    """The ships that its guns are likeliest to fire on: its quarry, those in reach, the weakest."""
    reach = ship.reach()

    def rank(other: StarWarsShip) -> tuple[bool, bool, int, int]:
        cell = battle.cell(ship, other)
        bears = cell in reach
        chosen = other.callsign in (ship.quarry, ship.target)
        return not chosen, not bears, 0 if bears else cell[0], other.hull + other.shields

    return sorted(battle.enemies(ship) or battle.hostile_objects(ship), key=rank)
