"""What the GM is asked in private: whether a last blow falls, and whether a won fight goes on."""

from bot.chat.declare import tap_id
from bot.chat.reply import Button, ButtonStyle, Reply
from bot.present.text import clip, safe, small
from bot.referee import orders
from bot.referee.viewpoint import Viewpoint
from rules.engine.state.battle import Battle, HeldBlow
from rules.engine.state.names import title
from rules.engine.state.ship import Ship
from rules.engine.words import in_words
from storage.records import Game

# Buttons go by their ids, because the screen is built on this module.


def last_blow(game: Game, blow: HeldBlow) -> tuple[list[str], list[Button]]:
    target = game.battle.ships[blow.target]
    lines = [
        f"**{blow.ship}'s blow would take {safe(title(target))} out of the fight.** Let it fall?",
        small(
            "Its dice are rolled, and stand. Running your ships again lets it fall too. "
            "Settings can stop this question."
        ),
    ]
    falling = tap_id("ran", game.id, game.revision, blow.ship)
    sparing = tap_id("spared", game.id, game.revision)
    buttons = [Button("Let it fall", falling, ButtonStyle.DANGER), Button("Spare it", sparing)]
    return lines, buttons


def in_wait(battle: Battle) -> list[Ship]:
    """Reserves and an objective's objects spring no ambush, but can carry on a decided fight."""
    if not battle.decided:
        return [ship for ship in orders.lurking(battle) if not ship.reserve]
    counted = {callsign for objective in battle.objectives for callsign in objective.ships}
    hidden = (ship for ship in battle.ships.values() if ship.lurking and ship.active)
    return [ship for ship in hidden if not ship.is_object or ship.callsign in counted]


def still_hidden(game: Game) -> tuple[list[str], list[Button]]:
    """The offer to go on with a decided fight."""
    if not (game.battle.decided and (ships := in_wait(game.battle))):
        return [], []
    line = (
        f"Still hidden: **{clip(in_words(ships), 300)}**. The players think that the fight is "
        "over. Spring the ambush, or end the battle and they will never know."
    )
    return [line], [Button("Reveal hidden ships", tap_id("sprung", game.id, game.revision))]


def ambush_offer(viewpoint: Viewpoint) -> Reply | None:
    """For a GM who taps End battle under the victory, and may have forgotten."""
    lines, buttons = still_hidden(viewpoint.game)
    if not (lines and viewpoint.is_gm):
        return None
    ending = Button("End battle", tap_id("ended_for_good", viewpoint.game.id), ButtonStyle.MAIN)
    return Reply("\n".join(lines), [[*buttons, ending]])
