"""What every maneuver needs, and what comes of failing one."""

from functools import partial

from rules.engine.actions.action import Section
from rules.engine.actions.checks import Check
from rules.engine.dice.rolls import Roll
from rules.engine.errors import Illegal
from rules.engine.state.effects import ATTACKS, PILOTING, Effect, Until
from rules.engine.state.events import Fact
from rules.starwars import states
from rules.starwars.battle import StarWarsAction, StarWarsMove, StarWarsPlay
from rules.starwars.crew.budget import MANEUVER, a_maneuver_left
from rules.starwars.piloting import formation
from rules.starwars.scales import HOUSE, POINT_BLANK, range_name, speed_name
from rules.starwars.ship import PILOT, StarWarsShip

_SHAKEN = Effect(
    kind="shaken", label="shaken", applies_to=(PILOTING, ATTACKS), until=Until.TURN_ENDS
)

maneuver = partial(StarWarsAction, menu=Section.MANEUVERS, seats=(PILOT,), cost=MANEUVER)
"""Declares an action of the pilot's, which takes one of the turn's maneuvers."""


def powered(move: StarWarsMove) -> Illegal | None:
    if move.ship.ionized:
        return Illegal(
            f"{move.ship} is ionized, and cannot move or fire.", "Clear that with /crew repair."
        )
    return None


def in_control(move: StarWarsMove) -> Illegal | None:
    if move.ship.out_of_control:
        return Illegal(f"{move.ship} is out of control.", "Regain it with /fly recover.")
    return None


def not_held(move: StarWarsMove) -> Illegal | None:
    if captor := move.battle.ships.get(move.ship.captor):
        return Illegal(
            f"{move.ship} is held by {captor}'s tractor beam.", "Pull free with /fly tractor."
        )
    return None


def under_way(move: StarWarsMove) -> Illegal | None:
    if move.ship.stopped:
        return Illegal(f"{move.ship} is stopped.", "Get under way with /fly speed.")
    return None


def flying_alone(move: StarWarsMove) -> Illegal | None:
    """Or at the head of a wing."""
    if leader := move.ship.leader:
        return Illegal(
            f"{move.ship} flies and fires with {leader}.",
            "Use /crew assist, /fly cover, /crew shields or /fly leave.",
        )
    return None


FREE_TO_FLY = (flying_alone, powered, in_control, not_held)
CAN_MANEUVER = (*FREE_TO_FLY, a_maneuver_left)


def too_far(move: StarWarsMove, other: StarWarsShip, limit: int = POINT_BLANK) -> Illegal | None:
    distance = move.battle.range(move.ship, other)
    if distance > limit:
        return Illegal(
            f"{other} is at {range_name(distance)} range.", f"Close to {range_name(limit)} first."
        )
    return None


def speed_differs(move: StarWarsMove, other: StarWarsShip) -> Illegal | None:
    if other.speed is not move.ship.speed:
        return Illegal(f"{other} is at {speed_name(other.speed)}.", "Match it with /fly speed.")
    return None


def attempt(play: StarWarsPlay, ship: StarWarsShip, check: Check) -> bool:
    """Roll a maneuver against its DC, and suffer what a failure brings."""
    result = play.check(check)
    suffer(play, ship, result)
    return result.success


def suffer(play: StarWarsPlay, ship: StarWarsShip, result: Roll) -> None:
    """Nothing worse can happen to a ship that is already out of control."""
    ship, missed_by = play.now(ship), -result.margin
    if ship.out_of_control or not ship.active:
        return
    if missed_by >= HOUSE(play.battle, "control-margin"):
        _lose_control(play, ship)
    elif missed_by >= HOUSE(play.battle, "shaken-margin"):
        _shake(play, ship)


def _shake(play: StarWarsPlay, ship: StarWarsShip) -> None:
    penalty = HOUSE(play.battle, "shaken-penalty")
    play.renew(ship, _SHAKEN.but(value=penalty, turns=play.battle.turn_ends_to_next(ship)))
    play.tell(
        Fact.CONDITION,
        "{ship} is shaken: −{penalty} to fly and fire through its next turn.",
        ship=ship,
        penalty=-penalty,
        says=_SHAKEN.state,
    )


def _lose_control(play: StarWarsPlay, ship: StarWarsShip) -> None:
    left = play.roll("{ship} spins", "1d2", ship=ship).total == 1
    play.change(ship, out_of_control=True)
    formation.rotate(play, [ship], formation.LEFT_TURN if left else formation.RIGHT_TURN)
    play.tell(
        Fact.CONDITION,
        "{ship} spins {way}, out of control until it recovers.",
        ship=ship,
        way="left" if left else "right",
        says=states.CONTROL,
    )
