"""Advice to turn to the GM, which is kept from a table that has none."""

from bot.referee.referee import Caller, Referee
from rules.engine.errors import Illegal, Refusal


def fitted(refusal: Refusal, referee: Referee, caller: Caller) -> Refusal:
    """As it applies to the battle in the caller's channel."""
    if not refusal.gm_cure:
        return refusal
    game = referee.store.games.in_channel(caller.place.channel)
    without_gm = game and not (game.table.gms or game.table.ended)
    return Illegal(refusal.reason, refusal.cure) if without_gm else refusal
