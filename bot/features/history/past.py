"""A channel's battles, past and present. They are numbered from 1, in the order of their start."""

from bot.present import cards
from bot.present.text import moment, safe, small
from bot.referee.viewpoint import Viewpoint, load_by_id, load_for_caller
from bot.ui.context import Context
from bot.ui.declare import Option, slash, tap
from bot.ui.paging import AFRESH
from bot.ui.panels import Panel
from bot.ui.reply import Button, Reply
from bot.ui.who import Who
from rules.engine.errors import Illegal
from rules.engine.state.names import match
from rules.engine.state.views import Viewer, view
from rules.engine.words import counted
from rules.registry import RULE_SETS
from storage.records import Game

_ON_A_PAGE = 10
_NAMED = 25
"""So many of the latest can be found by name, and all by number."""


_HISTORY = Panel("In /battle history", "campaign")


def load(context: Context, typed: str = "") -> Viewpoint:
    """One of them, given its number or name. With neither, the latest."""
    ids = context.store.games.ids_in(context.caller.place.channel)
    if not (typed and ids):
        return load_for_caller(context.referee, context.caller, ended_too=True)
    by_number = {str(number): game for number, game in enumerate(ids, 1)}
    number = typed.strip().removeprefix("#")
    if number not in by_number:
        number = match(typed, _names(context), "battle")
    return load_by_id(context.referee, context.caller, by_number[number])


def _latest(context: Context, most: int, skip: int = 0) -> dict[int, Game]:
    """By number, the latest first."""
    games = context.store.games
    numbered = [*enumerate(games.ids_in(context.caller.place.channel), 1)][::-1][skip : skip + most]
    return {number: game for number, id_ in numbered if (game := games.by_id(id_))}


def _names(context: Context) -> dict[str, str]:
    return {
        str(number): f"{number} {game.battle.name or RULE_SETS[game.battle.rules].title}"
        for number, game in _latest(context, _NAMED).items()
    }


BATTLE = Option(
    "battle", "A number or name from /battle history; the latest if you don't say", complete=_names
)


@_HISTORY.button("Newer", "Turns to later battles")
@_HISTORY.button("Older", "Turns to earlier battles")
@tap("history_page", Who.ANYONE)
@slash("battle history", "This channel's battles, past and present", Who.ANYONE)
def history(context: Context, page: int = AFRESH) -> Reply:
    turning, page = page != AFRESH, max(page, 0)
    games = _latest(context, _ON_A_PAGE, page * _ON_A_PAGE)
    if not games:
        raise Illegal("There has been no battle in this channel. Start one with /battle start.")
    lines = [
        "### This channel's battles",
        *(_line(context, number, game) for number, game in games.items()),
        small("Give a battle's number to /battle export or /battle replay."),
    ]
    newer = [history.button(page - 1)] if page else []
    older = [Button("Older", history.id(page + 1))] if min(games) > 1 else []
    return Reply("\n".join(lines), [newer + older], replace=turning)


def _line(context: Context, number: int, game: Game) -> str:
    seen = view(game.battle, Viewer.public(game.battle))
    began = context.store.history.step(game, 1).at
    state = safe(cards.ending(seen)) if seen.winner else "ended"
    rounds = seen.rounds_fought if game.table.ended else seen.shown_round
    length = counted(rounds, "round") if rounds else "no round played"
    facts = (state if game.table.ended else "running", length, moment(began))
    return " · ".join((f"**#{number} {safe(cards.battle_name(seen))}**", *facts))
