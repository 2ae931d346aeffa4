"""Advice to turn to the GM, which is kept from a table that has none.

The rules do not know who runs a battle. They give such advice in a sentence or a note of its own.
"""

import re
from collections.abc import Iterable

from bot.referee.referee import Caller, Referee
from rules.engine.errors import Illegal, Refusal
from rules.engine.state.events import Event, Fact

_SENTENCE_END = re.compile(r"(?<=\.) +")
_ADVICE = re.compile(r"^(The|Ask the|Only the) GM\b|/gm (?!takeover)")


def without_gm(text: str) -> str:
    return " ".join(s for s in _SENTENCE_END.split(text) if not _ADVICE.search(s)) or text


def fitted(refusal: Refusal, referee: Referee, caller: Caller) -> Refusal:
    """As it applies to the battle in the caller's channel."""
    if (text := without_gm(str(refusal))) == str(refusal):
        return refusal
    game = referee.store.games.in_channel(caller.place.channel)
    return Illegal(text) if game and not (game.table.gms or game.table.ended) else refusal


def without_notes_for_gm(events: Iterable[Event]) -> tuple[Event, ...]:
    return tuple(
        event
        for event in events
        if event.headline or event.kind is not Fact.NOTE or "GM" not in event.wording
    )
