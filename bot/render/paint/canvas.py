"""The picture while it is painted. Points are measured from an origin of its own."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.render.layout.geometry import CENTRE, Band, Point, along, length_of
from bot.render.paint.planes import Planes
from bot.render.paint.sprites import Paint, Sprite
from bot.render.palette import Colour

Stroke = Sequence[tuple[int, Paint]]
"""Widths and their paints, widest first. Thin layers make a glow, and soften a line's edges."""

_USUAL_SKY = 20, 24, 54
_HAIRLINE = 3
"""A line this narrow is light alone: the planes of colour are too coarse for it."""


class Canvas:
    def __init__(self, planes: Planes, origin: tuple[int, int]) -> None:
        self.planes = planes
        self._x, self._y = origin
        self._light, self._blue, self._red = map(ImageDraw.Draw, planes)

    def stamp(self, sprite: Sprite, at: Point = CENTRE) -> None:
        """On the nearest pixel of colour."""
        (light, blue, red), (mask, *in_colour), left, top = sprite
        x, y = round((self._x + at.x + left) / 2), round((self._y + at.y + top) / 2)
        self.planes.light.paste(light, (2 * x, 2 * y), mask)
        if in_colour:
            self.planes.blue.paste(blue, (x, y), *in_colour)
            self.planes.red.paste(red, (x, y), *in_colour)

    def stamp_from(self, sprite: Sprite, at: Point, direction: int = 1) -> None:
        """Stamp it with one edge at a point, running right (1) or left (-1) from there."""
        edge = sprite.left + (sprite.width if direction < 0 else 0)
        self.stamp(sprite, at.moved(-edge, 0))

    def line(self, start: Point, end: Point, stroke: Stroke) -> None:
        self.path((start, end), stroke)

    def path(self, points: Iterable[Point], stroke: Stroke) -> None:
        pixels, halved = self._pixels(points)
        for width, paint in stroke:
            light, blue, red = _levels(paint)
            self._light.line(pixels, light, width)
            if width > _HAIRLINE:
                self._blue.line(halved, blue, width // 2)
                self._red.line(halved, red, width // 2)

    def dashes(self, path: Sequence[Point], stroke: Stroke, dash: int, gap: int) -> None:
        for done in range(0, int(length_of(path)), dash + gap):
            self.line(along(path, done), along(path, done + dash), stroke)

    def ring(self, radius: float, stroke: Stroke) -> None:
        """Around the origin."""
        centre, halved = (self._x, self._y), (self._x // 2, self._y // 2)
        for width, paint in stroke:
            (light, blue, red), outer = _levels(paint), radius + width // 2
            self._light.circle(centre, outer, None, light, width)
            if width > _HAIRLINE:
                self._blue.circle(halved, outer / 2, None, blue, width // 2)
                self._red.circle(halved, outer / 2, None, red, width // 2)

    def tint(self, corners: Iterable[Point], paint: Paint) -> None:
        """Change the colour of an area, and leave its light."""
        (_, halved), (_, blue, red) = self._pixels(corners), _levels(paint)
        self._blue.polygon(halved, blue)
        self._red.polygon(halved, red)

    def tint_ring(self, band: Band, paint: Paint) -> None:
        centre, (_, blue, red) = (self._x // 2, self._y // 2), _levels(paint)
        self._blue.circle(centre, band.outer / 2, None, blue, round(band.depth / 2))
        self._red.circle(centre, band.outer / 2, None, red, round(band.depth / 2))

    def cover(self, top: int, bottom: int, colour: Colour) -> None:
        """From side to side."""
        for plane, level, scale in zip(self.planes, _levels(colour), (1, 2, 2), strict=True):
            plane.paste(
                level, (0, (self._y + top) // scale, plane.width, (self._y + bottom) // scale)
            )

    def _pixels(self, points: Iterable[Point]) -> tuple[list[float], list[float]]:
        """Each x and y in turn, in the plane of light and in those of colour."""
        pixels = [along for x, y in points for along in (self._x + x, self._y + y)]
        return pixels, [along / 2 for along in pixels]


@lru_cache(maxsize=256)
def _levels(paint: Paint) -> tuple[int, ...]:
    """In each plane. A pen cannot blend, so thin paint is mixed with the sky beforehand."""
    swatch = Image.new("RGB", (1, 1), _USUAL_SKY)
    ImageDraw.Draw(swatch, "RGBA").point((0, 0), paint)
    return tuple(swatch.convert("YCbCr").tobytes())
