"""What the GM is asked in private: whether a last blow falls, and whether a won fight goes on."""

from bot.present.text import clip, safe, small
from bot.referee import queuing
from bot.ui.context import Context
from bot.ui.declare import tap
from bot.ui.links import Link
from bot.ui.panels import FOR_THE_GM
from bot.ui.reply import Button, ButtonStyle, Reply
from bot.ui.who import Who
from rules.engine.moves.blows import Interval
from rules.engine.state.battle import Battle, HeldBlow
from rules.engine.state.names import title
from rules.engine.state.ship import Ship
from rules.engine.words import in_words
from storage.records import Game

_INTERVALS: dict[str, str] = {
    Interval.SCRIPT: "A trigger",
    Interval.TURNS: "What happens between turns",
}


def last_blow(game: Game, blow: HeldBlow) -> tuple[list[str], list[Button]]:
    target = game.battle.ships[blow.target]
    cause = _INTERVALS.get(blow.action, f"{blow.ship}'s blow")
    lines = [
        f"**{cause} would take {safe(title(target))} out of the fight.** Let it fall?",
        small(
            "Its dice are rolled, and stand. Running your ships again lets it fall too. "
            "Settings can stop this question."
        ),
    ]
    falling = Link.RUN.id(game.id, game.revision, blow.ship)
    sparing = Link.SPARE.id(game.id, game.revision)
    buttons = [Button("Let it fall", falling, ButtonStyle.DANGER), Button("Spare it", sparing)]
    return lines, buttons


def in_wait(battle: Battle) -> list[Ship]:
    """Reserves and an objective's objects spring no ambush, but can carry on a decided fight."""
    if not battle.decided:
        return [ship for ship in queuing.lurking(battle) if not ship.reserve]
    counted = {callsign for objective in battle.objectives for callsign in objective.ships}
    hidden = (ship for ship in battle.ships.values() if ship.lurking and ship.active)
    return [ship for ship in hidden if not ship.is_object or ship.callsign in counted]


def still_hidden(game: Game) -> tuple[list[str], list[Button]]:
    """The offer to go on with a decided fight."""
    if not (game.battle.decided and (ships := in_wait(game.battle))):
        return [], []
    line = (
        f"Still hidden: **{clip(in_words(ships), 300)}**. The players think that the fight is "
        "over. Reveal them, or end the battle and they will never know."
    )
    return [line], [Button("Reveal hidden ships", Link.SPRING.id(game.id, game.revision))]


@FOR_THE_GM.button(
    "End battle (GM)", "Ends a decided battle, and posts its victory card", ButtonStyle.MAIN
)
@tap(Link.END_DECIDED, Who.ENDER)
def end_or_offer_the_ambush(context: Context) -> Reply:
    """A GM who taps End battle under the victory may have forgotten what is still hidden."""
    lines, buttons = still_hidden(context.viewpoint.game)
    if not (lines and context.viewpoint.is_gm):
        return Link.END.run(context, context.game)
    ending = Link.END.button(context.game)
    return Reply("\n".join(lines), [[*buttons, ending]])
