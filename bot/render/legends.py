"""The words on a Star Wars template, each in the first of its places that no token covers."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from bot.render.canvas import Canvas
from bot.render.dial import RING_LABELS
from bot.render.layout.geometry import QUARTER, RIM, Band, Point, Spot, covered
from bot.render.lettering import LABEL_TYPE, caption, curved
from bot.render.sprites import Sprite
from rules.engine.words import spaced
from rules.starwars.design import Range

_CLEARANCE = 9
_LINE_NAMES = {-1: "pursuing", 1: "pursuer"}
_BESIDE_LINE = 16
_NEAREST, _STRIDE = 120, 45


class Place(NamedTuple):
    parts: Sequence[tuple[Sprite, Point]]
    extent: Sequence[Point]


def draw(canvas: Canvas, bands: Sequence[Band], spots: Sequence[Spot]) -> None:
    for place in placed(bands, spots):
        for sprite, at in place.parts:
            canvas.stamp(sprite, at)


def placed(bands: Sequence[Band], spots: Sequence[Spot]) -> list[Place]:
    """Half a word is worse than none, so one that has no free place is left out."""
    choices = [
        *(
            (
                _ring_name(distance, band),
                [s for s in spots if band.inner < s.at.radius < band.outer],
            )
            for distance, band in zip(Range, bands, strict=True)
        ),
        *((_line_name(way), [s for s in spots if s.at.y * way > 0]) for way in _LINE_NAMES),
    ]
    return [place for places, near in choices if (place := _first_free(places, near))]


def _first_free(places: Iterable[Place], spots: Sequence[Spot]) -> Place | None:
    return next((place for place in places if not covered(place.extent, spots, _CLEARANCE)), None)


@cache
def _ring_name(distance: Range, band: Band) -> tuple[Place, ...]:
    """On each diagonal in turn."""
    radius = band.outer - 20 if distance is Range.POINT_BLANK else band.middle
    bearings = (RING_LABELS + QUARTER * quarters for quarters in (0, 1, -1, 2))
    words = (curved(spaced(distance).upper(), radius, bearing) for bearing in bearings)
    return tuple(Place(letters, [at for _, at in letters]) for letters in words)


@cache
def _line_name(way: int) -> tuple[Place, ...]:
    """Along either side of the line of pursuit, from the rim inward."""
    words = caption(_LINE_NAMES[way], quarters=way)
    half = words.pixels.height // 2
    middles = (
        Point(side * _BESIDE_LINE, way * radius)
        for radius in range(RIM - half - 12, _NEAREST, -_STRIDE)
        for side in (1, -1)
    )
    return tuple(
        Place([(words, at)], [at.moved(0, y) for y in range(-half, half + 1, LABEL_TYPE)])
        for at in middles
    )
