"""The picture of a battle, from one ship. Give it a view: it draws whatever it is shown."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple

from PIL import Image

from bot.render import starwars
from bot.render.charting import looks_in, token_of
from bot.render.paint import card, sky, template
from bot.render.paint.lettering import is_legible
from bot.render.paint.tokens import Art
from bot.render.palette import Ink, health_ink
from bot.render.scene import Chart, Footnote, Likeness, Readout, Scene, Shot
from bot.render.shots import in_the_news, shots_in
from bot.render.starfinder import chart as starfinder
from rules.engine.state.battle import Battle
from rules.engine.state.log import Step
from rules.engine.state.ship import Ship

LARGEST_FILE = 120_000
_COARSENESS = [
    [flat + finer * (across + down) for down in range(8) for across in range(8)]
    for flat, finer in ((12, 7), (10, 8))
]
"""JPEG's quantization tables, for light and for colour.

The standard ones are made for photographs. For lines on a smooth sky these look like quality 60 in
three quarters of its bytes.
"""


_MOST_DOCKED_NAMED = 3


class _Drawing(NamedTuple):
    chart: Callable[[Any, str, Collection[str]], Chart]
    figure: Callable[[Any], Likeness]


_DRAWINGS: Mapping[str, _Drawing] = {
    "starwars": _Drawing(starwars.chart, starwars.figure),
    "starfinder": _Drawing(starfinder.chart, starfinder.figure),
}


class Scenery(NamedTuple):
    """What a picture is given besides the view."""

    sky: int
    """The seed of its starfield."""
    art: Art


PLAIN = Scenery(0, {})


def draw(
    battle: Battle, callsign: str, steps: Sequence[Step] = (), scenery: Scenery = PLAIN
) -> bytes:
    """A JPEG of one ship's template, with the shots of these steps.

    Any number of threads may call this at once.
    """
    return painted(compose(battle, callsign, steps), scenery.sky, tuple(scenery.art.items()))


@lru_cache(maxsize=8)
def painted(scene: Scene, seed: int, art: Sequence[tuple[int, bytes]]) -> bytes:
    """A turn shows one scene many times: in its post, in the cockpit, and after a crew action."""
    return jpeg(template.paint(scene, seed, dict(art)))


def compose(battle: Battle, callsign: str, steps: Sequence[Step] = ()) -> Scene:
    """A docked ship has no template but its carrier's."""
    callsign = battle.ships[callsign].carrier or callsign
    ship, drawing = battle.ships[callsign], _DRAWINGS[battle.rules]
    shots = shots_in(battle, steps)
    chart = drawing.chart(battle, callsign, in_the_news(battle, steps))
    if docked := [each.callsign for each in battle.carried_by(ship)]:
        named = ", ".join(docked) if len(docked) <= _MOST_DOCKED_NAMED else f"{len(docked)} ships"
        chart = replace(
            chart, conditions=[*chart.conditions, Footnote(f"{named} docked", Ink.SILVER)]
        )
    points = f"{ship.hull}/{ship.max_hull}".replace("-", "−")
    health = "intact" if ship.hull >= ship.max_hull else ship.health
    hull = health if ship.veiled else points
    terrain = battle.terrain
    corners = (
        Readout("speed", chart.speed)
        if ship.active
        else Readout("status", ship.status, Ink.DANGER),
        Readout(terrain.severity, terrain.kind, Ink.CAUTION) if terrain else None,
        Readout("hull", hull, health_ink(chart.tokens[callsign].hull)),
        chart.defense,
    )
    title = legibly(ship.name, f"Ship {callsign}")
    return Scene(title, _rounds(battle, shots), terrain, chart, shots, corners, battle.progress())


def poster(
    battle: Battle,
    ships: Sequence[Ship],
    heading: tuple[str, str],
    lines: Sequence[tuple[str, str]],
    scenery: Scenery = PLAIN,
    *,
    tall: bool = False,
) -> Image.Image:
    """Ships in formation under a title and a smaller line, above some names and their credits."""
    looks, figure = looks_in(battle), _DRAWINGS[battle.rules].figure
    flight = [token_of(ship, looks[ship.side], figure(ship)) for ship in ships]
    return card.paint(card.Card(*heading, flight, lines, battle.terrain), *scenery, tall=tall)


def legibly(name: str, otherwise: str) -> str:
    """The pictures' typefaces have no letters but Latin, Greek and Cyrillic ones."""
    return name if is_legible(name) else otherwise


def jpeg(image: Image.Image) -> bytes:
    image.save(encoded := BytesIO(), "JPEG", qtables=_COARSENESS)
    if encoded.tell() > LARGEST_FILE:  # Only dozens of ships all firing at once come to this.
        image.save(encoded := BytesIO(), "JPEG", quality=25, optimize=True)
    return encoded.getvalue()


def warm_up() -> None:
    """Prepare the slow parts, so that no player waits for them."""
    sky.warm_up()


def _rounds(battle: Battle, shots: Sequence[Shot]) -> str:
    """Those of the shots that are drawn, which may be over by now."""
    rounds = [shot.round for shot in shots] or [battle.shown_round]
    first, last = min(rounds), max(rounds)
    return f"{first}–{last}" if first < last else str(first or "")
