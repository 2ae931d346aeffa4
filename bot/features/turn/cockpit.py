"""The cockpit: one seat's legal moves with their odds, played by tapping."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot.features.turn import acting, ahead, lookups, menus, planning
from bot.features.turn import cockpit_words as words
from bot.features.turn.menus import Turned
from bot.features.turn.panel import are_you_sure, framed, prices, told
from bot.features.turn.tapped import Tapped
from bot.present.text import safe
from bot.referee import queuing, speech, undoing
from bot.referee.commit import Committed, turn_post
from bot.referee.viewpoint import Seat, Viewpoint
from bot.ui.asking import form
from bot.ui.context import Context
from bot.ui.declare import Tap, tap
from bot.ui.links import Link
from bot.ui.paging import AFRESH
from bot.ui.panels import CALL, COCKPIT
from bot.ui.reply import Button, ButtonStyle, FormField, Reply, Row
from bot.ui.result import following
from bot.ui.who import Who
from rules.engine import autopilot
from rules.engine.actions import action
from rules.engine.moves.legal import legal_moves
from rules.engine.moves.legal_move import LegalMove, decode
from rules.engine.moves.search import not_due
from rules.engine.planning.candidates import PlanStep
from rules.engine.state.log import Cause
from rules.engine.state.views import own_view
from storage.records import Pace

_RETHINK = "**That changes things.** The rest of the turn is yours to choose."


def _drawn(viewpoint: Viewpoint, seat: Seat) -> tuple[int, int, str]:
    """A control's id begins with this: which cockpit it belongs to, and when that was drawn."""
    return viewpoint.game.id, viewpoint.game.revision, seat.ship.callsign


def cockpit(viewpoint: Viewpoint, seat: Seat) -> Reply:
    """It plans, unless it is time to play. A deputy gets the first seat that has yet to choose."""
    if not planning.plans_now(viewpoint, seat):
        return _playing(viewpoint, seat)
    seats = (seat, *planning.other_seats(viewpoint, seat))
    unplanned = (each for each in seats if not queuing.queued(viewpoint, each).given)
    return ahead.cockpit(viewpoint, next(unplanned, seat))


def _playing(
    viewpoint: Viewpoint, seat: Seat, above: Sequence[str] = (), turned: Turned | None = None
) -> Reply:
    battle, rules = viewpoint.battle, viewpoint.rules
    panel = _drawn(viewpoint, seat)
    own = own_view(battle, seat.ship)
    legal = [] if battle.decided else legal_moves(rules, *own, seat.part)
    playing = seat.ship.active and not (battle.decided or not_due(*own, seat.part))
    offered = autopilot.plans(rules, battle, seat.ship, seat.part) if playing else []
    rows: list[Row] = [
        menus.plan_buttons(offered, lambda plan: take_plan.id(*panel, plan.intent.aim)),
        *menus.menus(rules, legal, turned or Turned(), partial(choose.id, *panel)),
        *([] if battle.decided else _buttons(viewpoint, seat, legal)),
    ]
    lines = [
        *(words.crewmates(viewpoint, seat) if playing else []),
        *words.prospects(viewpoint, seat, legal, offered),
    ]
    return framed(viewpoint, seat, above, lines, rows)


def _buttons(viewpoint: Viewpoint, seat: Seat, legal: list[LegalMove]) -> list[Row]:
    game, _, ship = panel = _drawn(viewpoint, seat)
    due = viewpoint.is_due(seat)
    playing, others = [], [ask_for_words.button(game, ship), undo.button(*panel)]
    if due or seat.ship.lurking:
        others.insert(0, lookups.why_not.button(game, ship, AFRESH))
        playing.append(take_suggestion.button(*panel))
    if due:
        playing += menus.defend(legal, partial(choose.id, *panel))
        playing.append(end_turn.button(*panel))
    elif seat.ship.initiative is None:
        playing.append(Button("Roll initiative", Link.ROLL_INITIATIVE.id(game), ButtonStyle.MAIN))
    if not due:
        # By post, whoever ends a round is called for the next one while they are still here.
        by_post = viewpoint.table.pace is Pace.POST and viewpoint.battle.round
        onward = Link.TAKE_TURN.button(game) if by_post else Link.PLANNER.button(game, ship)
        playing += [onward] * planning.may_plan(seat)
        others.append(Button("Refresh", open_cockpit.id(game, ship)))
    return [[*playing, *ahead.seat_buttons(viewpoint, seat)], others]


@CALL.button("Cockpit", "Opens that ship's cockpit")
@tap(Link.COCKPIT, Who.CREW)
def open_cockpit(context: Context, ship: str) -> Reply:
    viewpoint = context.viewpoint
    return cockpit(viewpoint, viewpoint.seat(ship))


def _after(result: Committed, ship: str, note: str = "") -> Reply:
    viewpoint, story = result.viewpoint, told(result)
    if ship not in viewpoint.seen.ships:
        return following(result, Reply(story, replace=True))
    seat = viewpoint.seat(ship)
    reply = _playing(viewpoint, seat, [story, *filter(None, [note]), ""])
    # Once its part is over there is nothing to choose here, and the turn's post has the picture.
    over = viewpoint.battle.decided or not viewpoint.is_due(seat)
    if over and result.step.cause is Cause.ACTION and not result.secret:
        reply = replace(reply, picture=None)
    return following(result, reply)


def _are_you_sure(
    viewpoint: Viewpoint, seat: Seat, lines: Sequence[str], confirming: Tap, *draft: int
) -> Reply:
    game, _, ship = panel = _drawn(viewpoint, seat)
    sure, back = confirming.id(*panel, *draft), open_cockpit.id(game, ship)
    return are_you_sure(viewpoint, ship, lines, sure, back)


def _take(tapped: Tapped, code: str, *, sure: bool = False) -> Reply:
    viewpoint, callsign, move = tapped.viewpoint, tapped.seat.ship.callsign, tapped.move(code)
    if move.caution and not sure:
        # A move's code can be too long for a button's id beside the panel's, so it is a draft.
        draft = tapped.context.keep_draft(move.code)
        return _are_you_sure(viewpoint, tapped.seat, prices([move]), confirm, draft)
    action, args = decode(viewpoint.rules, code)
    return _after(acting.act(viewpoint, action, args, ship=callsign, tapped=True), callsign)


@COCKPIT.button("Maneuver…", "Lists the ways in which you can fly now, with their odds")
@COCKPIT.button("Fire…", "Lists your shots, with their odds")
@COCKPIT.button("Crew action…", "Lists what your seat can do")
@COCKPIT.button("At once…", "Lists what you can do without waiting for your turn")
@COCKPIT.button("Defend", "Offers the defensive stances")
@tap(Link.CHOOSE, Who.CREW)
def choose(context: Context, revision: int, ship: str, menu: str, code: str) -> Reply:
    tapped = Tapped(context, revision, ship)
    if turned := Turned.by(menu, code):
        return _playing(tapped.viewpoint, tapped.seat, turned=turned)
    return _take(tapped, code)


@tap("confirmed", Who.CREW)
def confirm(context: Context, revision: int, ship: str, draft: int) -> Reply:
    return _take(Tapped(context, revision, ship), context.read_draft(draft), sure=True)


def _fly(tapped: Tapped, steps: Sequence[PlanStep], *, sure: bool = False) -> Reply:
    viewpoint, seat = tapped.viewpoint, tapped.seat
    if not sure and (asking := _confirm_plan(viewpoint, seat, steps)):
        return asking
    result, halt = acting.fly_plan(viewpoint, seat, steps, sure=sure)
    viewpoint, callsign = result.viewpoint, seat.ship.callsign
    if halt is None or viewpoint.battle.decided or callsign not in viewpoint.battle.due:
        return _after(result, callsign)
    asking = _confirm_plan(viewpoint, viewpoint.seat(callsign), halt.unconfirmed, told(result), "")
    return following(result, asking) if asking else _after(result, callsign, _RETHINK)


def _confirm_plan(
    viewpoint: Viewpoint, seat: Seat, steps: Sequence[PlanStep], *above: str
) -> Reply | None:
    """None unless its first step needs confirming."""
    moves = autopilot.rehearse(viewpoint.rules, viewpoint.battle, *seat, steps)
    if not (moves and moves[0].caution):
        return None
    kept = [(*step.request[:2], step.vital) for step in steps]
    draft = viewpoint.store.drafts.keep(viewpoint.me.id, kept, viewpoint.now)
    return _are_you_sure(viewpoint, seat, [*above, *prices(moves)], confirm_plan, draft)


@COCKPIT.button("Whole turn", "Plays the best plan, which is shown above it")
@tap("plan_flown", Who.CREW)
def take_plan(context: Context, revision: int, ship: str, aim: str) -> Reply:
    tapped = Tapped(context, revision, ship)
    return _fly(tapped, tapped.plan(aim))


@tap("plan_confirmed", Who.CREW)
def confirm_plan(context: Context, revision: int, ship: str, draft: int) -> Reply:
    tapped, kept = Tapped(context, revision, ship), context.read_draft(draft)
    steps = [PlanStep(action.Request(name, args), vital=vital) for name, args, vital in kept]
    tapped.require(tapped.still_holds(steps))
    return _fly(tapped, steps, sure=True)


def _end_turn(tapped: Tapped, *, sure: bool = False) -> Reply:
    viewpoint, seat = tapped.viewpoint, tapped.seat
    if not sure and (caution := acting.done_caution(viewpoint, seat)):
        return _are_you_sure(viewpoint, seat, ["**End your turn**", safe(caution)], confirm_end)
    return _after(acting.done(viewpoint, seat.ship.callsign, tapped=True), seat.ship.callsign)


@COCKPIT.button("Suggested", "Makes only the next move of the best plan")
@tap("suggested", Who.CREW)
def take_suggestion(context: Context, revision: int, ship: str) -> Reply:
    tapped = Tapped(context, revision, ship)
    return _take(tapped, code) if (code := tapped.suggestion()) else _end_turn(tapped)


@COCKPIT.button("Done", "Ends your part of the turn")
@tap("ended_turn", Who.CREW)
def end_turn(context: Context, revision: int, ship: str) -> Reply:
    return _end_turn(Tapped(context, revision, ship))


@tap("end_confirmed", Who.CREW)
def confirm_end(context: Context, revision: int, ship: str) -> Reply:
    return _end_turn(Tapped(context, revision, ship), sure=True)


@COCKPIT.button("Undo", "Takes back your last move, if it rolled no dice and revealed nothing")
@tap(Link.UNDO, Who.CREW)
def undo(context: Context, revision: int, ship: str) -> Reply:
    tapped, viewpoint = Tapped(context, revision, ship), context.viewpoint
    # The GM may undo anyone's step, and must have seen the one that goes.
    tapped.require(not viewpoint.is_gm or viewpoint.table.head <= revision)
    return _after(undoing.undo(viewpoint, turn_post(viewpoint)), ship)


@COCKPIT.button("Say", "Speaks as your character")
@tap(Link.SAY, Who.CREW)
def ask_for_words(context: Context, ship: str) -> Reply:
    field = FormField("text", "What you say", long=True)
    return form(context, "Say", say.id(context.game, ship), [field])


@tap("said", Who.CREW)
def say(context: Context, ship: str, *, answers: Mapping[str, str]) -> Reply:
    viewpoint = context.viewpoint
    return _after(speech.say_in_cockpit(viewpoint, viewpoint.seat(ship), answers["text"]), ship)
