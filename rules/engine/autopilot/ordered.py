"""Playing what a person chose ahead of their turn, and their fallback if it cannot be done."""

from collections.abc import Sequence

from rules.engine.actions.action import Request, Section
from rules.engine.autopilot.choosing import Pilot, PlannedMove
from rules.engine.autopilot.flying import moves_to_make
from rules.engine.errors import Refusal
from rules.engine.moves import following
from rules.engine.moves.perform import carry_out, has_nothing_left
from rules.engine.planning.orders import Orders
from rules.engine.ruleset import RuledPlay
from rules.engine.state.events import Fact
from rules.engine.state.outcome import outcome


def obey(play: RuledPlay, orders: Orders, early: int = 0) -> bool:
    """Returns whether their part of the turn is over.

    With `early` it plays only so many, which help a crewmate, and the rest stay queued.
    """
    moves = orders.left[: early or None]
    if not orders.intent:
        went_well = following.follow(play, orders, moves, None if early else orders.fallback)
    elif refusal := _make(play, orders, moves):
        went_well = _fall_back(play, orders, refusal, early=bool(early))
        orders = orders.but(open_ended=False)
    else:
        went_well = True
    ship = play.battle.ships[orders.ship]
    if early:
        if went_well or not orders.intent:
            play.orders.append(orders.but(played=orders.played + early))
        return False
    if not orders.requests:
        with play.scene(ship, Fact.TURN_END, member=ship.aboard(orders.part)):
            play.headline("{who} takes no action" if ship.people else "{ship} takes no action")
    return went_well and (not orders.open_ended or has_nothing_left(play, ship, orders.part))


def _make(play: RuledPlay, orders: Orders, moves: Sequence[Request]) -> Refusal | None:
    """A plan that cannot be finished is not begun."""
    if refusal := next(filter(None, following.rehearse(play, orders, moves)), None):
        return refusal
    for move in moves:
        if not outcome(play.battle) and (refusal := following.attempt(play, orders, move)):
            return refusal
    return None


def _fall_back(play: RuledPlay, orders: Orders, refusal: Refusal, *, early: bool) -> bool:
    """Whether that has seen to it, so that its owner need not be called."""
    ship = play.battle.ships[orders.ship]
    made: list[PlannedMove] = []
    finished = has_nothing_left(play, ship, orders.part)
    if not (orders.call_me or finished):
        made, finished = _fly_nearest(play, orders, early=early)
    instead = f" The nearest thing was: {made[0].candidate.reason}." if made else ""
    following.tell_refusal(play, orders, refusal.reason + instead)
    return finished


def _fly_nearest(play: RuledPlay, orders: Orders, *, early: bool) -> tuple[list[PlannedMove], bool]:
    """It spends for good only by an action that its owner has confirmed."""
    pilot = Pilot.of(play.rules, play.battle.ships[orders.ship], orders.part)
    made: list[PlannedMove] = []
    for move in moves_to_make(play, pilot._replace(sparing=not orders.confirmed), orders.intent):
        if early and move.action.menu is not Section.CREW:
            break
        if move.caution and move.action.command not in orders.confirmed:
            return made, False
        carry_out(play, move, orders.part)
        made.append(move)
    return made, True
