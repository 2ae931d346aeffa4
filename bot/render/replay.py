"""A fight as an animated WebP: a poster, and then one template for each of its moments."""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple, TypeVar

from PIL import Image, ImageOps

from bot.render.paint import template
from bot.render.palette import Ink
from bot.render.picture import Scenery, compose, poster
from rules.engine.state.battle import Battle
from rules.engine.state.log import Step

T = TypeVar("T")

MOST_MOMENTS = 40
LARGEST_FILE = 3_000_000
LONGEST = 30_000
"""In milliseconds, as the others are."""
_WIDTH = 600
_MOMENT, _PAUSE = 900, 2200
_QUALITIES = (65, 40, 10)


class Moment(NamedTuple):
    """A view, the ship to draw it from, and the steps that led to it from the moment before."""

    battle: Battle
    callsign: str
    steps: Sequence[Step]


def in_runs(steps: Sequence[T]) -> list[Sequence[T]]:
    """One run for each moment. In a long fight a moment tells several steps, so none is lost."""
    runs = min(len(steps), MOST_MOMENTS)
    return [steps[len(steps) * n // runs : len(steps) * (n + 1) // runs] for n in range(runs)]


def animate(moments: Sequence[Moment], heading: tuple[str, str], scenery: Scenery) -> bytes:
    """Its first frame is all that shows where animations are turned off."""
    frames = [_small(template.paint(compose(*moment), *scenery)) for moment in moments]
    height = max(frame.height for frame in frames)
    opening, callsign, _ = moments[0]
    hero = opening.ships[callsign]
    flight = [hero, *(s for s in opening.ships.values() if s.side == hero.side and s is not hero)]
    cover = _small(poster(opening, flight, heading, (), scenery, tall=True))
    first, *others = (
        ImageOps.pad(frame, (frame.width, height), color=Ink.SPACE, centering=(0, 0))
        for frame in (cover, *frames)
    )
    pace = min(_MOMENT, (LONGEST - 2 * _PAUSE) // len(moments))
    durations = [_PAUSE, *[pace] * (len(moments) - 1), _PAUSE]
    for quality in _QUALITIES:
        settings = {"duration": durations, "quality": quality, "method": 3, "loop": 0}
        first.save(out := BytesIO(), "WEBP", save_all=True, append_images=others, **settings)
        if out.tell() <= LARGEST_FILE:
            break
    return out.getvalue()


def _small(image: Image.Image) -> Image.Image:
    return ImageOps.scale(image, _WIDTH / image.width)
