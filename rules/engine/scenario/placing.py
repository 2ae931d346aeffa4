"""Where a ship that enters lies from each of those that are there."""

from collections.abc import Sequence

from rules.engine.ruleset import RuledPlay
from rules.engine.state.positions import Position
from rules.engine.state.ship import NEUTRAL, Ship


def around(play: RuledPlay, ship: Ship, *, crewed: bool) -> list[Position]:
    """The newcomer's own placement comes first, then the other's, then the rules' default.

    A wing lies where its leader does.
    """
    battle, positions = play.battle, {}
    players = battle.listening_sides | ({ship.side} if crewed or ship.joinable else set())
    allies = [s for s in battle.ships.values() if s.side == ship.side and s.fights and not s.hidden]
    for other in battle.ships.values():
        at = play.rules.starting_position(battle, ship, other)
        if other.is_object and allies and not ship.is_object:
            at = battle.positions.between(allies[0].callsign, other.callsign)
        elif other.side != ship.side:
            if _holds_for(play, other, ship) and (
                other.is_object or players & {ship.side, other.side}
            ):
                at = other.placement.ahead_of(at)
                if ship.side in players and not battle.round:
                    at = _as_the_side_has_it(play, allies, other, at)
            if other.side != NEUTRAL:
                at = ship.placement.ahead_of(at.reversed()).reversed()
        positions[other.callsign] = at
    for leader in battle.ships.values():
        for wingman in battle.flying_with(leader):
            positions[wingman.callsign] = positions[leader.callsign]
    return list(positions.values())


def _holds_for(play: RuledPlay, placed: Ship, newcomer: Ship) -> bool:
    """Once the fight has begun, only what still lies in wait is where it was put."""
    in_place = not play.battle.round or placed.lurking or placed.is_object
    return in_place and newcomer.fights


def _as_the_side_has_it(
    play: RuledPlay, allies: Sequence[Ship], other: Ship, at: Position
) -> Position:
    """The GM may have moved the other since. What was moved for the whole side holds too."""
    battle, moves = play.battle, []
    for ally in allies:
        usual = other.placement.ahead_of(play.rules.starting_position(battle, ally, other))
        usual = ally.placement.ahead_of(usual.reversed()).reversed()
        now = battle.positions.between(ally.callsign, other.callsign)
        if now == usual:
            return at
        moves.append(
            {(f, new) for f, new, old in zip(at._fields, now, usual, strict=True) if new != old}
        )
    return at._replace(**dict(set.intersection(*moves))) if moves else at
