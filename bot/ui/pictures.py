"""The picture that goes with a message.

The step is saved by the time one is drawn, so a fault here must not cost its reply.
"""

import logging
from collections.abc import Iterable, Sequence

from bot.present import cards
from bot.present.text import clip
from bot.referee.viewpoint import Viewpoint
from bot.render.picture import Scenery, draw, jpeg, legibly, poster
from bot.ui.reply import Picture
from rules.engine.state.battle import Battle
from rules.engine.state.log import Step
from rules.engine.state.ship import Ship
from rules.engine.state.verdict import heroes_side
from rules.engine.words import counted
from rules.registry import RULE_SETS

log = logging.getLogger(__name__)


def picture(viewpoint: Viewpoint, callsign: str, steps: Sequence[Step] = ()) -> Picture | None:
    """A ship's template. `steps` are those that its message tells, as the viewer knows them."""
    seen = viewpoint.seen
    if callsign not in seen.ships:
        return None
    try:
        content = draw(seen, callsign, steps, scenery(viewpoint, seen.ships.values()))
        return Picture(content, cards.alt_text(seen, seen.ships[callsign]), "template.jpg")
    except Exception:
        log.exception("The template of %s could not be drawn", callsign)
        return None


def victory_card(
    viewpoint: Viewpoint, title: str, lines: Sequence[tuple[str, str]]
) -> Picture | None:
    """The outcome in words, over each character's name and credit. All are plain text."""
    seen = viewpoint.seen
    caption = f"{poster_title(seen)} · {counted(seen.rounds_fought, 'round')}"
    alt = " ".join((f"{title}.", *(f"{name}: {credit}." for name, credit in lines)))
    try:
        ships = _honoured(seen)
        card = poster(seen, ships, (title, caption), lines, scenery(viewpoint, ships))
        return Picture(jpeg(card), clip(alt, cards.ALT_TEXT), "victory.jpg")
    except Exception:
        log.exception("The victory card of battle %s could not be drawn", viewpoint.game.id)
        return None


def poster_title(seen: Battle) -> str:
    return legibly(seen.name, RULE_SETS[seen.rules].title)


def scenery(viewpoint: Viewpoint, ships: Iterable[Ship]) -> Scenery:
    """The battle's own sky, and these ships' art."""
    return Scenery(viewpoint.game.id, viewpoint.store.art.images({ship.art for ship in ships}))


def _honoured(seen: Battle) -> list[Ship]:
    """The players' side, or the winners where they fought each other. People's ships are first."""
    sides = {seen.winner} if seen.winner and not heroes_side(seen) else seen.player_sides
    ships = (ship for ship in seen.ships.values() if ship.side in sides)
    return sorted(ships, key=lambda s: (not s.people, s.is_object, -s.kills, -s.damage_dealt))
