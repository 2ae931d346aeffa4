"""A channel's battles, past and present. They are numbered from 1, in the order of their start."""

from bot.referee.referee import Caller, Referee
from bot.referee.viewpoint import Viewpoint, load_by_id, load_for_caller
from bot.ui.declare import Option
from rules.engine.state.names import match
from rules.registry import RULE_SETS
from storage.records import Game

NAMED = 25
"""So many of the latest can be found by name, and all by number."""


def load(referee: Referee, caller: Caller, typed: str = "") -> Viewpoint:
    """The same, given its number or name. With neither, the latest."""
    ids = referee.store.games.ids_in(caller.place.channel)
    if not (typed and ids):
        return load_for_caller(referee, caller, ended_too=True)
    by_number = {str(number): game for number, game in enumerate(ids, 1)}
    number = typed.strip().removeprefix("#")
    if number not in by_number:
        number = match(typed, names(referee, caller), "battle")
    return load_by_id(referee, caller, by_number[number])


def latest(referee: Referee, caller: Caller, most: int, skip: int = 0) -> dict[int, Game]:
    """By number, the latest first."""
    games = referee.store.games
    numbered = [*enumerate(games.ids_in(caller.place.channel), 1)][::-1][skip : skip + most]
    return {number: game for number, id_ in numbered if (game := games.by_id(id_))}


def names(referee: Referee, caller: Caller) -> dict[str, str]:
    return {
        str(number): f"{number} {game.battle.name or RULE_SETS[game.battle.rules].title}"
        for number, game in latest(referee, caller, NAMED).items()
    }


BATTLE = Option(
    "battle",
    "A number or name from /battle history; the latest if you don't say",
    complete=lambda context: names(context.referee, context.caller),
)
