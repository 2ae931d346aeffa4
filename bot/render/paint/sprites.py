"""Smooth shapes, drawn once at a larger scale and kept ready to paste."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple, Self

from PIL import Image, ImageDraw, ImageFilter

from bot.render.layout.geometry import CENTRE, Band, Point
from bot.render.paint.planes import Planes
from bot.render.palette import Colour, Ink

Paint = tuple[int, ...]
"""Red, green and blue, and perhaps an opacity."""

_OVERSAMPLING = 2


class Sprite(NamedTuple):
    """Shared between threads, so never changed."""

    planes: Planes
    masks: tuple[Image.Image, ...]
    """Its opacity, at the size of its light and, unless it is `pale`, at that of its colour."""
    left: int
    top: int
    """With `left`, where its corner lies from the point at which it is stamped."""

    @classmethod
    def of(cls, image: Image.Image) -> Self:
        """From an image whose middle is the point at which it is stamped."""
        left, top, right, bottom = image.getbbox() or (0, 0, 1, 1)
        x, y = image.width // 2, image.height // 2
        left, top = left - (x - left) % 2, top - (y - top) % 2
        seen = image.crop((left, top, right + (right - x) % 2, bottom + (bottom - y) % 2))
        mask = seen.getchannel("A")
        return cls(Planes.of(seen), (mask, mask.reduce(2)), left - x, top - y)

    @property
    def width(self) -> int:
        return self.planes.light.width

    def pale(self) -> Self:
        """It takes the hue of what is behind it, and so is stamped in a third of the time."""
        return self._replace(masks=self.masks[:1])

    def turned(self) -> "Sprite":
        """A quarter turn clockwise."""
        light, blue, red, *masks = (
            image.transpose(Image.Transpose.ROTATE_270) for image in (*self.planes, *self.masks)
        )
        return Sprite(Planes(light, blue, red), tuple(masks), -self.top - light.width, self.left)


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

    def _pixel(self, point: Point) -> tuple[int, int]:
        x, y = (round(self._half + along * _OVERSAMPLING) for along in point)
        return x, y


def inked(coverage: Image.Image, colour: Colour) -> Image.Image:
    image = Image.new("RGBA", coverage.size, colour)
    image.putalpha(coverage)
    return image


def glowing(image: Image.Image, ink: Ink, blur: float, strength: float = 1) -> Image.Image:
    """Over a halo of its own shape, for which it must have left room."""
    halo = image.getchannel("A").filter(ImageFilter.GaussianBlur(blur))
    halo = halo.point(lambda level: min(255, round(level * strength)))
    return Image.alpha_composite(inked(halo, ink.rgb), image)
