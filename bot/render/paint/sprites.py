"""Smooth shapes, drawn once at a larger scale and kept ready to paste."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple, Self

from PIL import Image, ImageDraw, ImageFilter

from bot.render.layout.geometry import CENTRE, Band, Point
from bot.render.palette import Ink

Paint = tuple[int, ...]
"""Red, green and blue, and perhaps an opacity."""

_OVERSAMPLING = 2


class Sprite(NamedTuple):
    """An image to paste. Shared between threads, so never changed.

    A stencil is one whose image is only a mask, and which takes any one ink.
    """

    image: Image.Image
    corner: Point
    """Where its top left lies from the point at which it is placed."""

    @classmethod
    def of(cls, image: Image.Image) -> Self:
        """From an image whose middle is the point at which it is placed."""
        left, top, _, _ = box = image.getbbox() or (0, 0, 1, 1)
        return cls(image.crop(box), Point(left - image.width // 2, top - image.height // 2))

    @property
    def width(self) -> int:
        return self.image.width

    def narrowed(self, width: int) -> "Sprite":
        corner = self.corner.moved((self.width - width) / 2, 0)
        return Sprite(self.image.resize((width, self.image.height)), corner)

    def moved(self, by: Point) -> Self:
        return self._replace(corner=self.corner.moved(*by))


class Sketch:
    """A square to draw on, with the origin in its middle. Paint replaces what is under it."""

    def __init__(self, radius: float) -> None:
        self._half = (ceil(radius) + 1) * _OVERSAMPLING
        self._image = Image.new("RGBA", (2 * self._half, 2 * self._half))
        self._pen = ImageDraw.Draw(self._image)

    def polygon(self, corners: Iterable[Point], paint: Paint) -> Self:
        self._pen.polygon([self._pixel(corner) for corner in corners], paint)
        return self

    def line(self, points: Iterable[Point], width: float, paint: Paint) -> Self:
        pixels = [self._pixel(point) for point in points]
        self._pen.line(pixels, paint, round(width * _OVERSAMPLING), joint="curve")
        return self

    def loop(self, corners: Iterable[Point], width: float, paint: Paint) -> Self:
        first, second, *others = corners
        return self.line((first, second, *others, first, second), width, paint)

    def disc(self, radius: float, paint: Paint, at: Point = CENTRE) -> Self:
        corners = self._pixel(at.moved(-radius, -radius)), self._pixel(at.moved(radius, radius))
        self._pen.ellipse(corners, paint)
        return self

    def sector(self, band: Band, start: float, end: float, paint: Paint) -> Self:
        return self.polygon(band.sector(start, end), paint)

    def image(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLING)

    def sprite(self) -> Sprite:
        return Sprite.of(self.image())

    def stencil(self) -> Sprite:
        return Sprite.of(self._image.getchannel("A").reduce(_OVERSAMPLING))

    def _pixel(self, point: Point) -> tuple[int, int]:
        x, y = point
        return round(self._half + x * _OVERSAMPLING), round(self._half + y * _OVERSAMPLING)


def inked(coverage: Image.Image, ink: Ink) -> Image.Image:
    image = Image.new("RGBA", coverage.size, ink)
    image.putalpha(coverage)
    return image


def glowing(image: Image.Image, ink: Ink, blur: float, strength: float = 1) -> Image.Image:
    """Over a halo of its own shape, for which it must have left room."""
    halo = image.getchannel("A").filter(ImageFilter.GaussianBlur(blur))
    halo = halo.point(lambda level: min(255, round(level * strength)))
    return Image.alpha_composite(inked(halo, ink), image)


def sector(band: Band, start: float, end: float) -> Sprite:
    """Part of a ring about the point at which it is placed."""
    return Sketch(band.outer).sector(band, start, end, Ink.WHITE).stencil()
