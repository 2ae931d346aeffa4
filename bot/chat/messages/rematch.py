"""The buttons that lead on from a fight against the bot."""

from bot.chat.declare import tap_id
from bot.chat.reply import Button, ButtonStyle
from bot.referee import quick_play
from bot.referee.viewpoint import Viewpoint


def buttons_after(viewpoint: Viewpoint) -> list[Button]:
    """For the card of a fight that has ended. None for a GM's battle."""
    if not (key := quick_play.scenario_of(viewpoint)):
        return []
    game, ladder = viewpoint.game.id, quick_play.ladder(viewpoint.rules)
    following = ladder[(ladder.index(key) + 1) % len(ladder)]
    # By their ids, because their handlers' replies are built on the posts that carry these.
    return [
        Button("Rematch", tap_id("played", game, key)),
        Button("Next", tap_id("played", game, following), ButtonStyle.MAIN),
    ]
