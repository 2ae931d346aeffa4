"""The picture while it is painted. Points are measured from an origin of its own."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.render.layout.geometry import CENTRE, Point, along, length_of
from bot.render.paint.sprites import Paint, Sprite
from bot.render.palette import Ink

Stroke = Sequence[tuple[int, Paint]]
"""Widths and their paints, widest first. Thin layers make a glow, and soften a line's edges."""


class Canvas:
    def __init__(self, image: Image.Image, origin: tuple[int, int]) -> None:
        self.image = image
        self._x, self._y = origin
        self._pen = ImageDraw.Draw(image, "RGBA")

    def stamp(self, sprite: Sprite, at: Point = CENTRE) -> None:
        self.image.paste(sprite.image, self._pixel(at.moved(*sprite.corner)), sprite.image)

    def spray(self, stencil: Sprite, ink: Ink, at: Point = CENTRE) -> None:
        """Paint a sprite's shape in one ink."""
        self._pen.bitmap(self._pixel(at.moved(*stencil.corner)), stencil.image, ink)

    def write(self, words: Sprite, ink: Ink, at: Point, direction: int = 1) -> None:
        """With one end at a point, running right (1) or left (-1) from there."""
        end = words.corner.x + (words.width if direction < 0 else 0)
        self.spray(words, ink, at.moved(-end, 0))

    def path(self, points: Sequence[Point], stroke: Stroke) -> None:
        pixels = [self._pixel(point) for point in points]
        for width, paint in stroke:
            self._pen.line(pixels, paint, width)

    def dashes(self, path: Sequence[Point], stroke: Stroke, dash: int, gap: int) -> None:
        for start in range(0, int(length_of(path)), dash + gap):
            self.path((along(path, start), along(path, start + dash)), stroke)

    def ring(self, radius: float, stroke: Stroke) -> None:
        """Around the origin."""
        for width, paint in stroke:
            self._pen.circle((self._x, self._y), radius + width // 2, None, paint, width)

    def fill(self, corners: Sequence[Point], paint: Paint) -> None:
        self._pen.polygon([self._pixel(corner) for corner in corners], paint)

    def cover(self, top: int, bottom: int, paint: Paint) -> None:
        """From side to side."""
        self.image.paste(paint, (0, self._y + top, self.image.width, self._y + bottom))

    def _pixel(self, point: Point) -> tuple[int, int]:
        return round(self._x + point.x), round(self._y + point.y)
