"""The picture while it is painted. Points are measured from an origin of its own."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw, ImagePath

from bot.render.layout.geometry import CENTRE, Band, Point, along, length_of
from bot.render.paint.planes import Planes
from bot.render.paint.sprites import Paint, Sprite, Stencil
from bot.render.palette import Ink

Stroke = Sequence[tuple[int, Paint]]
"""Widths and their paints, widest first. Thin layers make a glow, and soften a line's edges."""

_USUAL_SKY = 20, 24, 54
_PALE = frozenset((Ink.WHITE, Ink.LABEL))
"""These have so little colour that they are painted as light alone."""
_HAIRLINE = 3
"""A line this narrow is light alone: the planes of colour are too coarse for it."""


class Canvas:
    def __init__(self, planes: Planes, origin: tuple[int, int]) -> None:
        self.planes = planes
        self._x, self._y = origin
        self._light, self._blue, self._red = map(ImageDraw.Draw, planes)

    def stamp(self, sprite: Sprite, at: Point = CENTRE) -> None:
        stencil, (light, *colour) = sprite
        x, y = self._corner(stencil, at)
        self.planes.light.paste(light, (2 * x, 2 * y), stencil.mask)
        if colour:
            self.planes.blue.paste(colour[0], (x, y), stencil.halved)
            self.planes.red.paste(colour[1], (x, y), stencil.halved)

    def spray(self, stencil: Stencil, paint: Paint, at: Point = CENTRE) -> None:
        (x, y), (light, blue, red) = self._corner(stencil, at), _levels(paint)
        self._light.bitmap((2 * x, 2 * y), stencil.mask, light)
        if paint not in _PALE:
            self._blue.bitmap((x, y), stencil.halved, blue)
            self._red.bitmap((x, y), stencil.halved, red)

    def write(self, words: Stencil, ink: Ink, at: Point, direction: int = 1) -> None:
        """With one end at a point, running right (1) or left (-1) from there."""
        end = words.left + (words.width if direction < 0 else 0)
        self.spray(words, ink, at.moved(-end, 0))

    def line(self, start: Point, end: Point, stroke: Stroke) -> None:
        self.path((start, end), stroke)

    def path(self, points: Sequence[Point], stroke: Stroke) -> None:
        self._stroke(*self._pixels(points), stroke)

    def dashes(self, path: Sequence[Point], stroke: Stroke, dash: int, gap: int) -> None:
        starts = range(0, int(length_of(path)), dash + gap)
        pixels, halved = self._pixels([along(path, at + by) for at in starts for by in (0, dash)])
        for first in range(0, len(pixels), 4):
            self._stroke(pixels[first : first + 4], halved[first : first + 4], stroke)

    def ring(self, radius: float, stroke: Stroke) -> None:
        """Around the origin."""
        centre, halved = (self._x, self._y), (self._x // 2, self._y // 2)
        for width, paint in stroke:
            (light, blue, red), outer = _levels(paint), radius + width // 2
            self._light.circle(centre, outer, None, light, width)
            if width > _HAIRLINE:
                self._blue.circle(halved, outer / 2, None, blue, width // 2)
                self._red.circle(halved, outer / 2, None, red, width // 2)

    def tint(self, corners: Sequence[Point], paint: Paint) -> None:
        """Change the colour of an area, and leave its light."""
        (_, halved), (_, blue, red) = self._pixels(corners), _levels(paint)
        self._blue.polygon(halved, blue)
        self._red.polygon(halved, red)

    def tint_ring(self, band: Band, paint: Paint) -> None:
        centre, (_, blue, red) = (self._x // 2, self._y // 2), _levels(paint)
        self._blue.circle(centre, band.outer / 2, None, blue, round(band.depth / 2))
        self._red.circle(centre, band.outer / 2, None, red, round(band.depth / 2))

    def cover(self, top: int, bottom: int, paint: Paint) -> None:
        """From side to side."""
        for plane, level, scale in zip(self.planes, _levels(paint), (1, 2, 2), strict=True):
            plane.paste(
                level, (0, (self._y + top) // scale, plane.width, (self._y + bottom) // scale)
            )

    def _stroke(self, pixels: Sequence[float], halved: Sequence[float], stroke: Stroke) -> None:
        for width, paint in stroke:
            light, blue, red = _levels(paint)
            self._light.line(pixels, light, width)
            if width > _HAIRLINE and paint[:3] not in _PALE:
                self._blue.line(halved, blue, width // 2)
                self._red.line(halved, red, width // 2)

    def _corner(self, stencil: Stencil, at: Point) -> tuple[int, int]:
        """The nearest pixel of colour."""
        x, y = at
        return round((self._x + x + stencil.left) / 2), round((self._y + y + stencil.top) / 2)

    def _pixels(self, points: Sequence[Point]) -> tuple[list[float], list[float]]:
        """Each x and y in turn, in the plane of light and in those of colour."""
        path = ImagePath.Path(points)
        path.transform((1, 0, self._x, 0, 1, self._y))
        pixels = path.tolist(True)
        path.transform((0.5, 0, 0, 0, 0.5, 0))
        return pixels, path.tolist(True)


@lru_cache(maxsize=256)
def _levels(paint: Paint) -> tuple[int, ...]:
    """In each plane. A pen cannot blend, so thin paint is mixed with the sky beforehand."""
    swatch = Image.new("RGB", (1, 1), _USUAL_SKY)
    ImageDraw.Draw(swatch, "RGBA").point((0, 0), paint)
    return tuple(swatch.convert("YCbCr").tobytes())
