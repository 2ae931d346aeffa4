"""The cockpit: one seat's legal moves with their odds, played by tapping."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.features.turn import acting, ahead, crewmates, lookups, menus, planning
from bot.features.turn import cockpit_words as words
from bot.features.turn.menus import Turned
from bot.features.turn.panel import are_you_sure, framed, out_of_date, prices, told
from bot.features.turn.tapped import Tapped
from bot.present.text import safe
from bot.referee import queuing, speech, undoing
from bot.referee.commit import Committed, turn_post
from bot.referee.viewpoint import Seat, Viewpoint
from bot.ui.asking import form
from bot.ui.context import Context
from bot.ui.declare import tap
from bot.ui.links import Link
from bot.ui.paging import AFRESH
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

_RETHINK = "**That changes things.** The rest of the turn is yours to choose."


class Panel(NamedTuple):
    """Which cockpit a control belongs to, and when it was drawn."""

    game: int
    revision: int
    ship: str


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
    panel = Panel(viewpoint.game.id, viewpoint.game.revision, seat.ship.callsign)
    own = own_view(battle, seat.ship)
    legal = [] if battle.decided else legal_moves(rules, *own, seat.part)
    playing = seat.ship.active and not (battle.decided or not_due(*own, seat.part))
    offered = autopilot.plans(rules, battle, seat.ship, seat.part) if playing else []
    rows: list[Row] = [
        menus.plan_buttons(offered, lambda plan: take_plan.id(*panel, plan.intent.aim)),
        *menus.menus(rules, legal, turned or Turned(), partial(choose.id, *panel)),
        *([] if battle.decided else _buttons(viewpoint, seat, panel, legal)),
    ]
    lines = [
        *(crewmates.lines(viewpoint, seat) if playing else []),
        *words.prospects(viewpoint, seat, legal, offered),
    ]
    return framed(viewpoint, seat, above, lines, rows)


def _buttons(viewpoint: Viewpoint, seat: Seat, panel: Panel, legal: list[LegalMove]) -> list[Row]:
    place, due, main = (panel.game, panel.ship), viewpoint.is_due(seat), ButtonStyle.MAIN
    playing, others = [], [Button("Say", ask_for_words.id(*place)), Button("Undo", undo.id(*panel))]
    if due or seat.ship.lurking:
        others.insert(0, Button("Why not?", lookups.why_not.id(*place, AFRESH)))
        playing.append(Button("Suggested", take_suggestion.id(*panel)))
    if due:
        playing += menus.defend(legal, partial(choose.id, *panel))
        playing.append(Button("Done", end_turn.id(*panel)))
    elif seat.ship.initiative is None:
        playing.append(Button("Roll initiative", Link.ROLL_INITIATIVE.id(panel.game), main))
    if not due:
        playing += [Button("Plan ahead", Link.PLANNER.id(*place))] * planning.may_plan(seat)
        others.append(Button("Refresh", open_cockpit.id(*place)))
    return [[*playing, *ahead.seat_buttons(viewpoint, seat)], others]


@tap(Link.COCKPIT, Who.CREW)
def open_cockpit(context: Context, ship: str) -> Reply:
    viewpoint = context.viewpoint
    return cockpit(viewpoint, viewpoint.seat(ship))


def _if_in_date(context: Context, panel: Panel, then: Callable[[Tapped], Reply | None]) -> Reply:
    """A control does what it showed, or nothing. `then` gives None if that has changed."""
    viewpoint = context.viewpoint
    seat, drawn = viewpoint.seat(panel.ship), viewpoint.as_drawn(panel.revision)
    if drawn and panel.ship in drawn.ships and (reply := then(Tapped(viewpoint, seat, drawn))):
        return reply
    return out_of_date(cockpit(viewpoint, seat))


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


def _take(tapped: Tapped, code: str, *, sure: bool = False) -> Reply | None:
    viewpoint, callsign = tapped.viewpoint, tapped.seat.ship.callsign
    if not (move := tapped.move(code)):
        return None
    if move.caution and not sure:
        return _confirmation(viewpoint, move)
    action, args = decode(viewpoint.rules, code)
    return _after(acting.act(viewpoint, action, args, ship=callsign, tapped=True), callsign)


def _confirmation(viewpoint: Viewpoint, move: LegalMove) -> Reply:
    panel = Panel(viewpoint.game.id, viewpoint.game.revision, move.ship.callsign)
    # A move's code can be too long for a button's id beside the panel's, so it waits in a draft.
    draft = viewpoint.store.drafts.keep(viewpoint.me.id, move.code, viewpoint.now)
    return _are_you_sure(viewpoint, panel, prices([move]), confirm.id(*panel, draft))


def _are_you_sure(
    viewpoint: Viewpoint, panel: Panel, lines: Sequence[str], confirming: str
) -> Reply:
    back = open_cockpit.id(panel.game, panel.ship)
    return are_you_sure(viewpoint, panel.ship, lines, confirming, back)


@tap(Link.CHOOSE, Who.CREW)
def choose(context: Context, revision: int, ship: str, menu: str, code: str) -> Reply:
    def then(tapped: Tapped) -> Reply | None:
        if turned := Turned.by(menu, code):
            return _playing(tapped.viewpoint, tapped.seat, turned=turned)
        return _take(tapped, code)

    return _if_in_date(context, Panel(context.game, revision, ship), then)


@tap("confirmed", Who.CREW)
def confirm(context: Context, revision: int, ship: str, draft: int) -> Reply:
    def then(tapped: Tapped) -> Reply | None:
        return _take(tapped, context.read_draft(draft), sure=True)

    return _if_in_date(context, Panel(context.game, revision, ship), then)


def _fly(tapped: Tapped, steps: Sequence[PlanStep], *, sure: bool = False) -> Reply:
    viewpoint, seat, _ = tapped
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
    panel = Panel(viewpoint.game.id, viewpoint.game.revision, seat.ship.callsign)
    lines = [*above, *prices(moves)]
    kept = [(*step.request[:2], step.vital) for step in steps]
    draft = viewpoint.store.drafts.keep(viewpoint.me.id, kept, viewpoint.now)
    return _are_you_sure(viewpoint, panel, lines, confirm_plan.id(*panel, draft))


@tap("plan_flown", Who.CREW)
def take_plan(context: Context, revision: int, ship: str, aim: str) -> Reply:
    def then(tapped: Tapped) -> Reply | None:
        plan = tapped.plan(aim)
        return plan and _fly(tapped, plan.steps)

    return _if_in_date(context, Panel(context.game, revision, ship), then)


@tap("plan_confirmed", Who.CREW)
def confirm_plan(context: Context, revision: int, ship: str, draft: int) -> Reply:
    def then(tapped: Tapped) -> Reply | None:
        kept = context.read_draft(draft)
        steps = [PlanStep(action.Request(name, args), vital=vital) for name, args, vital in kept]
        return _fly(tapped, steps, sure=True) if tapped.still_holds(steps) else None

    return _if_in_date(context, Panel(context.game, revision, ship), then)


def _end_turn(tapped: Tapped, *, sure: bool = False) -> Reply:
    viewpoint, callsign = tapped.viewpoint, tapped.seat.ship.callsign
    if not sure and (caution := acting.done_caution(viewpoint, tapped.seat)):
        panel = Panel(viewpoint.game.id, viewpoint.game.revision, callsign)
        return _are_you_sure(
            viewpoint, panel, ["**End your turn**", safe(caution)], confirm_end.id(*panel)
        )
    return _after(acting.done(viewpoint, callsign, tapped=True), callsign)


@tap("suggested", Who.CREW)
def take_suggestion(context: Context, revision: int, ship: str) -> Reply:
    def then(tapped: Tapped) -> Reply | None:
        if (code := tapped.suggestion()) is None:
            return None
        return _take(tapped, code) if code else _end_turn(tapped)

    return _if_in_date(context, Panel(context.game, revision, ship), then)


@tap("ended_turn", Who.CREW)
def end_turn(context: Context, revision: int, ship: str) -> Reply:
    return _if_in_date(context, Panel(context.game, revision, ship), _end_turn)


@tap("end_confirmed", Who.CREW)
def confirm_end(context: Context, revision: int, ship: str) -> Reply:
    return _if_in_date(context, Panel(context.game, revision, ship), partial(_end_turn, sure=True))


@tap(Link.UNDO, Who.CREW)
def undo(context: Context, revision: int, ship: str) -> Reply:
    def then(tapped: Tapped) -> Reply | None:
        viewpoint = tapped.viewpoint
        # The GM may undo anyone's step, and must have seen the one that goes.
        if viewpoint.is_gm and viewpoint.table.head > revision:
            return None
        return _after(undoing.undo(viewpoint, turn_post(viewpoint)), ship)

    return _if_in_date(context, Panel(context.game, revision, ship), then)


@tap(Link.SAY, Who.CREW)
def ask_for_words(context: Context, ship: str) -> Reply:
    return form(
        context, "Say", say.id(context.game, ship), [FormField("text", "What you say", long=True)]
    )


@tap("said", Who.CREW)
def say(context: Context, ship: str, *, answers: Mapping[str, str]) -> Reply:
    viewpoint = context.viewpoint
    return _after(speech.say_in_cockpit(viewpoint, viewpoint.seat(ship), answers["text"]), ship)
