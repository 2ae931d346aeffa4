"""The words of an owed post, chosen as it is sent.

A turn has one message. It begins as the call, and the results of what is tapped take its place.
Once another result has followed it, the turn goes on in a new one.
"""

from dataclasses import replace
from typing import NamedTuple

from bot.features.history import ending
from bot.features.history.recap import show_rolls
from bot.features.lobby.board import board, kept_up, superseded
from bot.features.play import host_buttons
from bot.features.turn import calls
from bot.referee.commit import call_key
from bot.referee.scheduling import delivery
from bot.referee.viewpoint import Viewpoint
from bot.ui import hooks
from bot.ui.notifying import notifying
from bot.ui.paging import AFRESH
from bot.ui.reply import Button, Reply
from bot.ui.result import report
from rules.engine.state.events import Event, Fact, Result
from rules.engine.state.log import Step
from storage.outbox import Sent
from storage.records import Awaited, Post, PostKind, Wait


class Outgoing(NamedTuple):
    reply: Reply | None = None
    """None if events have overtaken the post."""
    edits: int | None = None


def compose(viewpoint: Viewpoint, post: Post) -> Outgoing:
    game = viewpoint.game
    sent = viewpoint.store.outbox.gathered(game, post.gather) if post.gather else None
    if post.kind is PostKind.BOARD:
        if sent:
            return Outgoing(kept_up(viewpoint), sent.message)
        return Outgoing() if game.battle.round or game.table.ended else Outgoing(board(viewpoint))
    if post.kind is PostKind.CARD:
        return Outgoing(ending.card(viewpoint) if game.table.ended else None)
    if post.kind is PostKind.RESULT:
        return _result(viewpoint, post, sent)
    if waits := delivery.still_awaited(viewpoint, post):
        words = calls.reminder if post.kind is PostKind.REMINDER else _call
        unaware = [w for w in waits if not w.called or post.kind is PostKind.REMINDER]
        return Outgoing(notifying(viewpoint, unaware, words(viewpoint, waits)))
    if sent and _is_open(viewpoint, post.gather) and post.revision not in sent.results:
        return Outgoing(_turn_so_far(viewpoint, sent.results), sent.message)
    return Outgoing()


def _call(viewpoint: Viewpoint, waits: list[Wait]) -> Reply:
    if waits[0].kind is Awaited.PLAN:
        return calls.round_call(viewpoint, waits)
    if waits[0].kind is Awaited.PILOT:
        return host_buttons.call_for_a_pilot(viewpoint, waits[0])
    return calls.turn_call(viewpoint, waits)


def _is_open(viewpoint: Viewpoint, key: str) -> bool:
    waits = (wait for wait in delivery.called(viewpoint) if wait.kind is not Awaited.PILOT)
    return key == call_key(viewpoint.battle) and any(waits)


def _result(viewpoint: Viewpoint, post: Post, sent: Sent | None) -> Outgoing:
    if sent and _is_overtaken(viewpoint, sent, post):
        sent = None
    told = [*(sent.results if sent else ()), post.revision]
    if _is_open(viewpoint, post.gather):
        reply = _turn_so_far(viewpoint, told)
        return Outgoing(reply, sent.message) if sent else Outgoing(replace(reply, users=()))
    steps = _steps(viewpoint, told)
    # An edit marks nothing as unread, and a ship's fate must not be missed.
    if any(_is_fateful(event) for event in steps[-1].events):
        steps, sent = steps[-1:], None
    then = _as_of(viewpoint, post.revision).public
    return Outgoing(report(then, steps, public=True), sent.message if sent else None)


def _is_overtaken(viewpoint: Viewpoint, sent: Sent, post: Post) -> bool:
    """Other posts stand below the message, so an edit to it would be read out of order."""
    others = [r for r in range(sent.since + 1, post.revision) if r not in sent.results]
    steps = _steps(viewpoint, others) if others else []
    return any(step.public_events for step in steps)


def _is_fateful(event: Event) -> bool:
    fateful = event.kind in (Fact.STATUS, Fact.OUTCOME) or event.outcome is Result.KILL
    return fateful and not event.secret


def _turn_so_far(viewpoint: Viewpoint, told: list[int]) -> Reply:
    waits = delivery.called(viewpoint)
    if told:
        lines, rows = calls.still_to_act(viewpoint, waits)
        steps = _steps(viewpoint, told)
        reply = report(viewpoint.public, steps, lines, public=True, prompting=False)
        # While it waits only for whoever is tapping, their cockpit has the picture.
        alone = len({*(wait.person for wait in waits), *(step.person for step in steps)}) == 1
        reply = replace(reply, rows=[*rows, *reply.rows], picture=None if alone else reply.picture)
    else:
        reply = _call(viewpoint, waits)
    # An edit notifies nobody, but takes the light off any mention that it does not allow.
    return replace(reply, users=delivery.mentioned(viewpoint, waits))


def closed(viewpoint: Viewpoint, sent: Sent) -> Outgoing:
    """A past turn's message stops calling. With no reply, it has nothing else to say."""
    if sent.key == delivery.FORMER_BOARD:
        return Outgoing(superseded(viewpoint), sent.message)
    if not sent.results:
        return Outgoing(None, sent.message)
    then = _as_of(viewpoint, sent.results[-1])
    if sent.key != call_key(then.battle) or then.battle.decided:
        return Outgoing()
    steps = _steps(viewpoint, sent.results)
    return Outgoing(report(then.public, steps, public=True, prompting=False), sent.message)


def _steps(viewpoint: Viewpoint, revisions: list[int]) -> list[Step]:
    logged = viewpoint.store.history.steps(viewpoint.game, revisions[0], revisions[-1])
    return [step for step in logged if step.revision in revisions]


def _as_of(viewpoint: Viewpoint, revision: int) -> Viewpoint:
    game = viewpoint.game
    if revision == game.revision:
        return viewpoint
    then = viewpoint.store.history.battle_after(game, revision)
    return viewpoint.at(game._replace(battle=then, revision=revision))


def bare(viewpoint: Viewpoint, post: Post) -> Reply | None:
    """A post without anyone's words in it, for when Discord will not have the whole."""
    if post.kind is PostKind.RESULT:
        rolls = show_rolls.id(viewpoint.game.id, post.revision, post.revision, AFRESH)
        text = "I could not post what has just happened. Rolls shows it."
        return Reply(text, [[Button("Rolls", rolls)]], public=True)
    if post.kind is PostKind.CARD:
        return Reply("The battle ends.", [hooks.NEXT_FIGHT(viewpoint)], public=True)
    waits = delivery.still_awaited(viewpoint, post)
    return calls.bare_call(viewpoint, waits) if waits and post.kind is not PostKind.BOARD else None
