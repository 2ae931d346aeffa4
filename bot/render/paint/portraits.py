"""A player's own image, in place of a painted ship."""

from functools import lru_cache
from io import BytesIO

from PIL import Image

from bot.render.layout.geometry import Point
from bot.render.paint.canvas import Canvas
from bot.render.paint.planes import Planes
from bot.render.paint.sprites import Sketch, Sprite, Stencil
from bot.render.palette import Ink

_FRAME = 3
_NO_COLOUR = 128


def paint(canvas: Canvas, art: bytes, ink: Ink, at: Point, radius: int, *, lit: bool) -> None:
    """In a ring of its side's colour, and grey once it is out of the fight."""
    canvas.spray(_disc(radius), ink, at)
    canvas.stamp(_portrait(art, radius - _FRAME, lit=lit), at)


@lru_cache(maxsize=256)
def _portrait(art: bytes, radius: int, *, lit: bool) -> Sprite:
    window, (light, *colour) = _disc(radius), _decoded(art)
    size = window.halved.size
    colour = [_fitted(each, size) if lit else Image.new("L", size, _NO_COLOUR) for each in colour]
    return Sprite(window, (_fitted(light, window.mask.size), *colour))


def _fitted(plane: Image.Image, size: tuple[int, int]) -> Image.Image:
    return plane.resize(size, Image.Resampling.HAMMING)


@lru_cache(maxsize=64)
def _decoded(art: bytes) -> Planes:
    with Image.open(BytesIO(art)) as stored:
        return Planes.of(stored)


@lru_cache(maxsize=64)
def _disc(radius: int) -> Stencil:
    return Sketch(radius).disc(radius, Ink.WHITE).stencil()
