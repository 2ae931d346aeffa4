"""The buttons under a public result: answering a question, and ending one's turn."""

from bot.features.turn import acting
from bot.features.turn.panel import confirming
from bot.present import rolls
from bot.present.text import MESSAGE, fit, safe
from bot.referee.viewpoint import Viewpoint
from bot.ui.context import Context
from bot.ui.declare import tap
from bot.ui.links import Link
from bot.ui.reply import Reply
from bot.ui.result import announce
from bot.ui.who import Who
from rules.engine.errors import Illegal


@tap(Link.ANSWER, Who.CREW)
def answer_question(
    context: Context, first: int, number: int, last: int = 0, kind: str = ""
) -> Reply:
    viewpoint = context.viewpoint
    mine = acting.my_questions(viewpoint, first, last, kind)
    moves = filter(None, (acting.answer_as_move(viewpoint, question, number) for question in mine))
    if risky := [
        f"**{move.ship.callsign}: {safe(rolls.described(move))}**\n{safe(move.caution)}"
        for move in moves
        if move.caution
    ]:
        sure = confirm_answer.id(context.game, first, number, last, kind)
        return Reply(fit(risky, MESSAGE, "…and more."), [[confirming(sure)]])
    return announce(acting.answer(viewpoint, first, number, last, kind))


@tap("answer_confirmed", Who.CREW)
def confirm_answer(context: Context, first: int, number: int, last: int, kind: str) -> Reply:
    return announce(acting.answer(context.viewpoint, first, number, last, kind))


@tap(Link.FINISH_TURN, Who.CREW)
def finish_turn(context: Context, revision: int, ship: str) -> Reply:
    viewpoint = _in_the_turn_of(context, revision)
    if caution := acting.done_caution(viewpoint, viewpoint.seat(ship)):
        sure = confirm_finish.id(context.game, revision, ship)
        return Reply(f"**End your turn**\n{safe(caution)}", [[confirming(sure)]])
    return announce(acting.done(viewpoint, ship))


@tap("finish_confirmed", Who.CREW)
def confirm_finish(context: Context, revision: int, ship: str) -> Reply:
    return announce(acting.done(_in_the_turn_of(context, revision), ship))


def _in_the_turn_of(context: Context, revision: int) -> Viewpoint:
    viewpoint = context.viewpoint
    if viewpoint.store.history.step(viewpoint.game, revision).turn != viewpoint.battle.turn:
        raise Illegal("That turn is over, so nothing was done. /turn shows the present one.")
    return viewpoint
