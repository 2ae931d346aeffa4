"""A ship that has fought before entering a battle, with its crew."""

from collections.abc import Collection, Sequence

from rules.engine.model import MAX_NAME, one_line
from rules.engine.ruleset import RuledPlay
from rules.engine.scenario import arrivals, seats
from rules.engine.state.battle import Battle
from rules.engine.state.crew import Member
from rules.engine.state.events import Fact
from rules.engine.state.ship import Ship
from rules.engine.state.sides import read_side
from rules.engine.words import spaced

_PART_OF_THE_SCENARIO = ("joinable", "tactic", "placement", "carrier", "has_hangar")


def enter(
    play: RuledPlay, worn: Ship, crew: Sequence[Member], arrival: arrivals.Arrival, *, by_gm: bool
) -> Ship:
    """It takes the place of a ship that waits in the lobby, if there is one."""
    # Posts put the callsign before the name, and a kept ship's name may begin with it.
    name = one_line(arrival.name)[:MAX_NAME] or worn.name.removeprefix(f"{worn.callsign} ")
    arrival = arrival.but(name=name)
    if waiting := _stand_in(play.battle, arrival, [member.person for member in crew]):
        ship = _replace(play, waiting, worn, name)
    else:
        taken = play.battle.ships.get(worn.callsign)
        usual = "" if arrival.hidden or (taken and not taken.hidden) else worn.callsign
        arrival = arrival.but(callsign=arrival.callsign or usual)
        [ship] = arrivals.add(play, worn.design, arrival, by_gm=by_gm)
    ship = play.change(ship, **dict(play.rules.upkeep.carried(worn, ship)))
    order = (*play.rules.seats, "")
    for member in sorted(crew, key=lambda member: order.index(member.seat)):
        _seat(play, play.now(ship), member)
    return play.now(ship)


def _seat(play: RuledPlay, ship: Ship, member: Member) -> None:
    """In their own seat, or after a refit in whichever is left."""
    person = member.person
    for seat in filter(None, (member.seat, seats.free_seat(play, ship, person))):
        if not play.rules.why_not_seat(play.battle, ship, person, seat):
            seated = seats.board(play, ship, person, seat, member.character)
            told = "{who} is aboard as {seat}."
            return play.tell(Fact.NOTE, told, ship=ship, member=seated, seat=spaced(seat))
    return play.tell(Fact.NOTE, "{ship} has no seat left for {who}.", ship=ship, member=member)


def _stand_in(battle: Battle, arrival: arrivals.Arrival, crew: Collection[int]) -> Ship | None:
    """Nobody else loses a seat, and a ship that is given a place of its own takes no other's."""
    if battle.round or arrival.range or arrival.arc or arrival.hidden or arrival.reserve:
        return None
    side, callsign = read_side(arrival.side), arrival.callsign.strip().upper()
    waiting = [
        ship
        for ship in battle.ships.values()
        if ship.joinable and not ship.hidden and ship.side == side
        if callsign in ("", ship.callsign) and all(m.person in crew for m in ship.people)
    ]
    return max(waiting, key=lambda ship: len(ship.people), default=None)


def _replace(play: RuledPlay, waiting: Ship, worn: Ship, name: str) -> Ship:
    """Under the same callsign, so that it has the other's positions and objectives."""
    battle, callsign = play.battle, waiting.callsign
    ship: Ship = play.rules.commission(battle, worn.design, callsign, name, waiting.side)
    inherited = {name: getattr(waiting, name) for name in _PART_OF_THE_SCENARIO}
    ship = ship.but(id=battle.entered + 1, **inherited)
    play.update(ships={**battle.ships, callsign: ship}, entered=ship.id)
    was = f"the scenario's own {waiting.design.name}"
    play.headline("{ship} takes the place of {was}", kind=Fact.ARRIVAL, ship=ship, was=was)
    return ship
