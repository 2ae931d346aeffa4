"""/battle history, and the option that names a battle from it."""

from bot.features.history import past
from bot.present import cards
from bot.present.text import moment, safe, small
from bot.ui.context import Context
from bot.ui.declare import slash, tap
from bot.ui.reply import Button, Reply
from bot.ui.who import Who
from rules.engine.errors import Illegal
from rules.engine.state.views import Viewer, view
from rules.engine.words import counted
from storage.records import Game

_ON_A_PAGE = 10


@slash("battle history", "This channel's battles, past and present", Who.ANYONE)
def history(context: Context) -> Reply:
    return _page(context, 0, replace=False)


@tap("history_page", Who.ANYONE)
def turn_page(context: Context, page: int) -> Reply:
    return _page(context, page, replace=True)


def _page(context: Context, page: int, *, replace: bool) -> Reply:
    games = past.latest(context.referee, context.caller, _ON_A_PAGE, page * _ON_A_PAGE)
    if not games:
        raise Illegal("There has been no battle in this channel. Start one with /battle start.")
    lines = [
        "### This channel's battles",
        *(_line(context, number, game) for number, game in games.items()),
        small("Give a battle's number to /battle export or /battle replay."),
    ]
    newer = [Button("Newer", turn_page.id(page - 1))] if page else []
    older = [Button("Older", turn_page.id(page + 1))] if min(games) > 1 else []
    return Reply("\n".join(lines), [newer + older], replace=replace)


def _line(context: Context, number: int, game: Game) -> str:
    seen = view(game.battle, Viewer.public(game.battle))
    began = context.referee.store.history.step(game, 1).at
    state = safe(cards.ending(seen)) if seen.winner else "ended"
    rounds = seen.rounds_fought if game.table.ended else seen.shown_round
    length = counted(rounds, "round") if rounds else "no round played"
    facts = (state if game.table.ended else "running", length, moment(began))
    return " · ".join((f"**#{number} {safe(cards.battle_name(seen))}**", *facts))
