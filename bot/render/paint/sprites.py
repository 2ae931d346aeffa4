"""Smooth shapes, drawn once at a larger scale and kept ready to paste."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple, Self

from PIL import Image, ImageDraw, ImageFilter

from bot.render.layout.geometry import CENTRE, QUARTER, Band, Point
from bot.render.paint.planes import Planes
from bot.render.palette import Ink

Paint = tuple[int, ...]
"""Red, green and blue, and perhaps an opacity."""

_OVERSAMPLING = 2


class Stencil(NamedTuple):
    """A shape that takes any one colour. Shared between threads, so never changed."""

    mask: Image.Image
    halved: Image.Image
    """The mask at the size of the planes of colour."""
    left: int
    top: int
    """With `left`, where its corner lies from the point at which it is placed."""

    @classmethod
    def of(cls, coverage: Image.Image) -> Self:
        """From an image whose middle is the point at which it is placed."""
        left, top, right, bottom = coverage.getbbox() or (0, 0, 1, 1)
        x, y = coverage.width // 2, coverage.height // 2
        left, top = left - (x - left) % 2, top - (y - top) % 2
        mask = coverage.crop((left, top, right + (right - x) % 2, bottom + (bottom - y) % 2))
        return cls(mask, mask.reduce(2), left - x, top - y)

    @property
    def width(self) -> int:
        return self.mask.width

    def moved(self, by: Point) -> Self:
        return self._replace(left=self.left + round(by.x), top=self.top + round(by.y))

    def turned(self, quarters: int) -> "Stencil":
        """Clockwise, about the point at which it is placed."""
        left, top = self.left, self.top
        right, bottom = left + self.width, top + self.mask.height
        corner = ((left, top), (-bottom, left), (-right, -bottom), (top, -right))[quarters]
        return Stencil(_turned(self.mask, quarters), _turned(self.halved, quarters), *corner)


class Sprite(NamedTuple):
    """A shape with colours of its own."""

    stencil: Stencil
    planes: tuple[Image.Image, ...]
    """Its light and, unless it is `pale`, its colour."""

    @classmethod
    def of(cls, image: Image.Image) -> Self:
        stencil = Stencil.of(image.getchannel("A"))
        x, y = image.width // 2 + stencil.left, image.height // 2 + stencil.top
        seen = image.crop((x, y, x + stencil.width, y + stencil.mask.height))
        return cls(stencil, Planes.of(seen))

    def pale(self) -> Self:
        """It takes the hue of what is behind it, and so is stamped in half the time."""
        return self._replace(planes=self.planes[:1])

    def turned(self, quarters: int) -> "Sprite":
        planes = tuple(_turned(plane, quarters) for plane in self.planes)
        return Sprite(self.stencil.turned(quarters), planes)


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

    def stencil(self) -> Stencil:
        return Stencil.of(self._image.getchannel("A").reduce(_OVERSAMPLING))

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


def sector(band: Band, start: float, end: float) -> Stencil:
    """Part of a ring about the point at which it is placed."""
    return Sketch(band.outer).sector(band, start, end, Ink.WHITE).stencil()


def _turned(image: Image.Image, quarters: int) -> Image.Image:
    return image.rotate(-QUARTER * quarters, expand=True)
