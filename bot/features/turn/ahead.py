"""The cockpit before a turn can be played: the same plans and menus, whose choices are kept."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple
from zlib import crc32

from bot.features.turn import cockpit_words as words
from bot.features.turn import menus, panel, planning
from bot.features.turn.menus import Turned
from bot.features.turn.planning import Ahead
from bot.features.turn.tapped import out_of_date
from bot.present import plans
from bot.present.text import safe, small
from bot.referee import queuing, speech
from bot.referee.commit import Committed
from bot.referee.viewpoint import Seat, Viewpoint
from bot.ui.asking import form
from bot.ui.context import Context
from bot.ui.declare import tap
from bot.ui.links import Link
from bot.ui.panels import COCKPIT, GM_SCREEN
from bot.ui.reply import Button, FormField, Reply, Row
from bot.ui.result import following
from bot.ui.who import Who
from rules.engine.actions.action import Request
from rules.engine.autopilot import Plan
from rules.engine.moves.legal import bind, legal_moves
from rules.engine.moves.legal_move import LegalMove, decode

_WHILE_HIDDEN = "I never ping you for a hidden ship's turn. An attack brings it out of hiding."
_FALLBACKS = {
    False: "If it cannot be done by then, I fly the nearest thing with its aim.",
    True: "If it cannot be done by then, or you have not chosen, I ping you.",
}


class PlannedSeat(NamedTuple):
    """Whose turn a control plans."""

    game: int
    ship: str
    part: int


def cockpit(viewpoint: Viewpoint, seat: Seat, turned: Turned | None = None) -> Reply:
    if refusal := planning.why_no_orders(seat):
        return panel.framed(viewpoint, seat, (), [safe(str(refusal))], [])
    turn, rules = planning.ahead(viewpoint, seat), viewpoint.rules
    orders, place = turn.orders, PlannedSeat(viewpoint.game.id, seat.ship.callsign, seat.part)
    choosing = orders.open_ended or not orders.given
    offered = planning.plans(viewpoint, turn) if choosing else []
    legal = legal_moves(rules, turn.seen, turn.ship, orders.part) if choosing else []
    legal = [move for move in legal if not move.action.out_of_turn]
    rows: list[Row] = [
        menus.plan_buttons(offered, lambda plan: keep_plan.id(*place, turn.mark, _mark(plan), 0)),
        *menus.menus(rules, legal, turned or Turned(), partial(keep_move.id, *place, turn.mark)),
        *menus.at_once(viewpoint, seat),
        [
            *menus.defend(legal, partial(keep_move.id, *place, turn.mark)),
            *_deciding(viewpoint, seat, turn, place),
        ],
        _others(viewpoint, seat, turn, place),
    ]
    lines = [*words.crewmates(viewpoint, seat), *_standing(viewpoint, seat, turn)]
    return panel.framed(viewpoint, seat, (), [*lines, *plans.offered(offered)], rows)


def _mark(plan: Plan) -> int:
    return crc32(repr([plan.intent.aim, *(move.code for move in plan.moves)]).encode())


def _standing(viewpoint: Viewpoint, seat: Seat, turn: Ahead) -> list[str]:
    """What is chosen, when it is played, and what happens if it cannot be."""
    orders, rules = turn.orders, viewpoint.rules
    others = planning.other_seats(viewpoint, seat)
    member = seat.ship.aboard(seat.part) if others else None
    whose = f" for {safe(words.name_of(member))}" if member else ""
    if orders.given:
        lines = [f"**Your plan{whose}:** {plans.chosen(rules, viewpoint.seen, orders)}"]
        lines += [f"> *{safe(orders.say)}*"] if orders.say else []
        lines.append(small(plans.fallback(rules, viewpoint.seen, orders)))
    else:
        lines = [f"**Choose your next turn{whose}.** I play it when your place comes."]
        lines += [] if seat.ship.lurking else [small(_FALLBACKS[orders.call_me])]
    if orders.open_ended:
        left = safe(rules.left(turn.seen, turn.ship, orders.part) or "nothing")
        lines.append(f"Still to choose: {left}. **Done** ends the turn there, or else I ping you.")
    if seat.ship.lurking:
        lines += [f"On its turn it will {queuing.intent(viewpoint, seat.ship)}."]
        lines += [small(_WHILE_HIDDEN)]
    return lines


def _deciding(viewpoint: Viewpoint, seat: Seat, turn: Ahead, place: PlannedSeat) -> list[Button]:
    orders, buttons = turn.orders, []
    if orders.open_ended or not orders.given:
        buttons.append(Button("Done", keep_end.id(*place, turn.mark)))
    if orders.given and viewpoint.is_due(seat):
        buttons.append(play_now.button(*place, turn.mark))
    if orders.given or orders.autopilot:
        buttons.append(drop_plan.button(*place))
    if seat.ship.lurking:
        buttons.append(leave_to_autopilot.button(place.game, place.ship))
    elif orders.intent or not orders.given:
        label = "Fly the nearest" if orders.call_me else "Call me instead"
        buttons.append(Button(label, choose_fallback.id(*place, int(not orders.call_me))))
    return buttons


def _others(viewpoint: Viewpoint, seat: Seat, turn: Ahead, place: PlannedSeat) -> list[Button]:
    game, ship, _ = place
    with_the_plan = turn.orders.requests and seat.part == viewpoint.me.id
    buttons = [
        Button("Say", (ask_for_line if with_the_plan else Link.SAY).id(game, ship)),
        Link.UNDO.button(game, viewpoint.game.revision, ship),
        Button("Refresh", Link.COCKPIT.id(game, ship)),
    ]
    return [*buttons, *seat_buttons(viewpoint, seat)]


def seat_buttons(viewpoint: Viewpoint, seat: Seat) -> list[Button]:
    """For a deputy with several parts aboard."""
    game, ship = viewpoint.game.id, seat.ship
    return [
        Button(words.name_of(member), open_seat.id(game, ship.callsign, other.part))
        for other in planning.other_seats(viewpoint, seat)[:2]
        if (member := ship.aboard(other.part))
    ]


def after(result: Committed, seat: Seat) -> Reply:
    """Orders whose place has come are played straight after the reply."""
    viewpoint, callsign = result.viewpoint, seat.ship.callsign
    seat = seat._replace(ship=viewpoint.battle.ships[callsign])
    if not planning.plays_at_once(viewpoint, seat):
        return following(result, cockpit(viewpoint, seat))
    chosen = plans.chosen(viewpoint.rules, viewpoint.seen, queuing.queued(viewpoint, seat))
    text = f"**Your plan:** {chosen}\nYour place has come, so it begins now, in the channel."
    return _played(result, text)


def _played(result: Committed, text: str) -> Reply:
    """What follows by itself may end the round, so the way on is to whichever turn is next."""
    onward = Link.TAKE_TURN.button(result.viewpoint.game.id)
    return following(result, Reply(text, [[onward]], replace=True))


def _in_date(context: Context, ship: str, part: int, mark: int) -> tuple[Seat, Ahead]:
    viewpoint = context.viewpoint
    seat = planning.seat_of(viewpoint, ship, part)
    turn = planning.ahead(viewpoint, seat)
    if turn.mark != mark or viewpoint.battle.decided:
        raise out_of_date(context, seat)
    return seat, turn


def _confirmation(viewpoint: Viewpoint, seat: Seat, moves: Sequence[LegalMove], sure: str) -> Reply:
    back = open_seat.id(viewpoint.game.id, seat.ship.callsign, seat.part)
    return panel.are_you_sure(viewpoint, seat.ship.callsign, panel.prices(moves), sure, back)


@tap("plan_kept", Who.CREW)
def keep_plan(context: Context, ship: str, part: int, mark: int, plan: int, sure: int) -> Reply:
    viewpoint, (seat, turn) = context.viewpoint, _in_date(context, ship, part, mark)
    offered = planning.plans(viewpoint, turn)
    if not (chosen := next((each for each in offered if _mark(each) == plan), None)):
        raise out_of_date(context, seat)
    if not sure and any(move.caution for move in chosen.moves):
        confirming = keep_plan.id(context.game, ship, part, mark, plan, 1)
        return _confirmation(viewpoint, seat, chosen.moves, confirming)
    return after(planning.keep(viewpoint, seat, chosen.moves, chosen.intent), seat)


def _keep(context: Context, place: PlannedSeat, mark: int, code: str, *, sure: bool) -> Reply:
    viewpoint, (seat, turn) = context.viewpoint, _in_date(context, place.ship, place.part, mark)
    request = Request(*decode(viewpoint.rules, code), place.ship, seat.own_part)
    move = bind(viewpoint.rules, turn.seen, request)
    if move.caution and not sure:
        confirming = keep_confirmed.id(*place, mark, context.keep_draft(code))
        return _confirmation(viewpoint, seat, [move], confirming)
    return after(planning.keep(viewpoint, seat, [move]), seat)


@tap("move_kept", Who.CREW)
def keep_move(context: Context, ship: str, part: int, mark: int, menu: str, code: str) -> Reply:
    if turned := Turned.by(menu, code):
        viewpoint = context.viewpoint
        return cockpit(viewpoint, planning.seat_of(viewpoint, ship, part), turned)
    return _keep(context, PlannedSeat(context.game, ship, part), mark, code, sure=False)


@tap("kept_move_confirmed", Who.CREW)
def keep_confirmed(context: Context, ship: str, part: int, mark: int, draft: int) -> Reply:
    code = context.read_draft(draft)
    return _keep(context, PlannedSeat(context.game, ship, part), mark, code, sure=True)


@tap("plan_closed", Who.CREW)
def keep_end(context: Context, ship: str, part: int, mark: int) -> Reply:
    seat, _ = _in_date(context, ship, part, mark)
    return after(planning.close(context.viewpoint, seat), seat)


@COCKPIT.button("Play it now", "Plays your plan without waiting for your crewmates")
@tap("plan_hurried", Who.CREW)
def play_now(context: Context, ship: str, part: int, mark: int) -> Reply:
    viewpoint, (seat, turn) = context.viewpoint, _in_date(context, ship, part, mark)
    if not (turn.orders.given and viewpoint.is_due(seat)):
        raise out_of_date(context, seat)
    result = queuing.carry_out(viewpoint, turn.orders)
    return _played(result, panel.told(result))


@COCKPIT.button("Call me instead", "Has me ping you if your plan has become impossible")
@COCKPIT.button(
    "Fly the nearest", "Has me fly the nearest thing to a plan that has become impossible"
)
@tap("fallback_chosen", Who.CREW)
def choose_fallback(context: Context, ship: str, part: int, call_me: int) -> Reply:
    seat = planning.seat_of(context.viewpoint, ship, part)
    return after(planning.set_fallback(context.viewpoint, seat, call_me=bool(call_me)), seat)


@COCKPIT.button("Clear", "Drops what you have planned")
@tap("plan_dropped", Who.CREW)
def drop_plan(context: Context, ship: str, part: int) -> Reply:
    seat = planning.seat_of(context.viewpoint, ship, part)
    return after(planning.clear(context.viewpoint, seat), seat)


@tap("seat_opened", Who.CREW)
def open_seat(context: Context, ship: str, part: int) -> Reply:
    return cockpit(context.viewpoint, planning.seat_of(context.viewpoint, ship, part))


@tap("line_asked", Who.CREW)
def ask_for_line(context: Context, ship: str) -> Reply:
    field = FormField("text", "What you say as your plan is played")
    return form(context, "Say", plan_line.id(context.game, ship), [field])


@tap("line_planned", Who.CREW)
def plan_line(context: Context, ship: str, *, answers: Mapping[str, str]) -> Reply:
    viewpoint = context.viewpoint
    seat = viewpoint.seat(ship)
    return after(planning.queue(viewpoint, seat, {}, speech.spoken(answers["text"])), seat)


@GM_SCREEN.button(
    "Autopilot", "In a hidden ship's cockpit, has it fly by its tactic until it is seen"
)
@tap(Link.UNLEASH, Who.GM)
def leave_to_autopilot(context: Context, ship: str) -> Reply:
    viewpoint = context.viewpoint
    seat = viewpoint.seat(ship)
    planning.require_plannable(seat)
    return after(queuing.spring(viewpoint, [seat.ship]), seat)
