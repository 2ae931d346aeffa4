"""The buttons that lead on from a fight against the bot."""

from bot.chat.declare import tap_id
from bot.chat.reply import Button, ButtonStyle
from bot.referee import quick_play
from bot.referee.viewpoint import Viewpoint


def buttons_after(viewpoint: Viewpoint) -> list[Button]:
    """None for a GM's battle, or while a player is still flying."""
    game, key = viewpoint.game, quick_play.scenario_of(viewpoint)
    if not (key and quick_play.is_over(game)):
        return []
    ladder = quick_play.ladder(viewpoint.rules)
    following = ladder[(ladder.index(key) + 1) % len(ladder)]
    # By their ids, because their handlers' replies are built on the posts that carry these.
    # While End battle is on offer it leads, for it brings the victory card.
    style = ButtonStyle.MAIN if game.table.ended else ButtonStyle.PLAIN
    buttons = [
        Button("Rematch", tap_id("played", game.id, key)),
        Button("Next", tap_id("played", game.id, following), style),
    ]
    fought_on = not (game.table.ended or game.battle.decided)
    if fought_on and quick_play.free_ships(viewpoint.seen.ships.values()):
        buttons.insert(0, Button("Join", tap_id("play_joined", game.id), ButtonStyle.MAIN))
    return buttons
