"""After every change: cut the pursuits, holds and wings that can no longer last."""

from typing import Any

from rules.engine.actions import hangars
from rules.engine.state.events import Fact
from rules.engine.state.positions import FRONT, REAR
from rules.engine.state.ship import Status
from rules.starwars import states
from rules.starwars.battle import StarWarsBattle, StarWarsPlay
from rules.starwars.design import Speed
from rules.starwars.piloting.wings import can_keep_formation, drop_out, has_flown
from rules.starwars.scales import POINT_BLANK, SENSOR
from rules.starwars.ship import StarWarsShip


def tidy(play: StarWarsPlay) -> None:
    entangled = [ship for ship in play.battle.ships.values() if not ship.flies_free]
    for ship in entangled:
        if ship.eluded:
            _slip_away(play, ship)
    hangars.tidy(play)
    for ship in map(play.now, entangled):
        if changes := _lapsed(play.battle, ship):
            play.change(ship, **changes)
    if wingmen := [play.now(ship) for ship in entangled if ship.leader]:
        for wingman in wingmen:
            _share_the_turn(play, wingman)
        while straggler := _straggler(play.battle):
            drop_out(play, straggler)


def _slip_away(play: StarWarsPlay, ship: StarWarsShip) -> None:
    """A ship that has escaped every active enemy has left the battle."""
    battle = play.battle
    others = (battle.ships[callsign] for callsign in ship.eluded)
    eluded = tuple(
        other.callsign
        for other in others
        if other.fights and other.is_enemy_of(ship) and battle.range(ship, other) == SENSOR
    )
    if eluded != ship.eluded:
        ship = play.change(ship, eluded=eluded)
    if eluded and ship.active and ship.present and not play.battle.enemies(ship):
        play.change(ship, status=Status.ESCAPED, eluded=())
        play.tell(
            Fact.STATUS, "{ship} has escaped, and leaves the battle.", ship=ship, says=states.STATUS
        )


def _lapsed(battle: StarWarsBattle, ship: StarWarsShip) -> dict[str, Any]:
    """The fields that must change for a ship's state to agree with itself and its links."""
    changes: dict[str, Any] = {}
    if ship.quarry and not _on_its_tail(battle, ship, battle.ships[ship.quarry]):
        changes["quarry"] = ""
    if ship.captor and not _holds(battle, battle.ships[ship.captor], ship):
        changes["captor"] = ""
    if (ship.ionized or ship.status is Status.DISABLED) and (ship.stance or not ship.stopped):
        changes |= {"speed": Speed.STOPPED, "stance": None}
    if ship.active and ship.hull <= 0:
        changes["hull"] = 1  # The GM has declared a wreck active.
    return changes


def _can_grip(battle: StarWarsBattle, ship: StarWarsShip, other: StarWarsShip) -> bool:
    flying = all(each.active and each.present for each in (ship, other))
    hostile = flying and ship.side != other.side
    return hostile and not (ship.ionized or other.hidden) and battle.in_contact(ship, other)


def _on_its_tail(battle: StarWarsBattle, ship: StarWarsShip, quarry: StarWarsShip) -> bool:
    lined_up = (battle.arc(ship, quarry), battle.arc(quarry, ship)) == (FRONT, REAR)
    return lined_up and not (ship.out_of_control or ship.leader) and _can_grip(battle, ship, quarry)


def _holds(battle: StarWarsBattle, captor: StarWarsShip, ship: StarWarsShip) -> bool:
    return not captor.hidden and _can_grip(battle, captor, ship)


def _share_the_turn(play: StarWarsPlay, wingman: StarWarsShip) -> None:
    """An NPC wingman has had its turn once its leader acts, so leaving buys no second one."""
    battle = play.battle
    leader = battle.lead(wingman)
    if leader.initiative not in (None, wingman.initiative):
        play.change(wingman, initiative=leader.initiative)
    if wingman.takes_turns or wingman.callsign in (*battle.acted, *battle.due):
        return
    if wingman.moves_made:
        play.change(wingman, moves_made=())  # An earlier round's: no turn begins to clear them.
    if has_flown(battle, leader):
        play.update(acted=(*battle.acted, wingman.callsign))


def _straggler(battle: StarWarsBattle) -> StarWarsShip | None:
    """A ship that cannot stay in its wing. Wingmen go first, so that a fit one inherits."""
    wingmen = [ship for ship in battle.ships.values() if ship.leader]
    for ship in (*wingmen, *map(battle.lead, wingmen)):
        if not can_keep_formation(ship):
            return ship
    return next((ship for ship in wingmen if not _alongside(battle, ship)), None)


def _alongside(battle: StarWarsBattle, wingman: StarWarsShip) -> bool:
    leader = battle.lead(wingman)
    alike = (wingman.side, wingman.speed) == (leader.side, leader.speed)
    others = (member for member in battle.wing(wingman) if member is not wingman)
    return alike and all(battle.range(wingman, other) == POINT_BLANK for other in others)
