"""A player's own image, in place of a painted ship."""

from functools import lru_cache
from io import BytesIO

from PIL import Image

from bot.render.layout.geometry import Point
from bot.render.paint.canvas import Canvas
from bot.render.paint.sprites import Sketch, Sprite
from bot.render.palette import Ink

_FRAME = 3


def paint(canvas: Canvas, art: bytes, ink: Ink, at: Point, radius: int, *, lit: bool) -> None:
    """In a ring of its side's colour, and grey once it is out of the fight."""
    canvas.spray(_disc(radius), ink, at)
    canvas.stamp(_portrait(art, radius - _FRAME, lit=lit), at)


@lru_cache(maxsize=64)
def _portrait(art: bytes, radius: int, *, lit: bool) -> Sprite:
    window = _disc(radius)
    image = _decoded(art).resize(window.image.size, Image.Resampling.HAMMING)
    image = image.convert("RGB" if lit else "L").convert("RGBA")
    image.putalpha(window.image)
    return Sprite(image, window.corner)


@lru_cache(maxsize=16)
def _decoded(art: bytes) -> Image.Image:
    with Image.open(BytesIO(art)) as stored:
        return stored.copy()


@lru_cache(maxsize=64)
def _disc(radius: int) -> Sprite:
    return Sketch(radius).disc(radius, Ink.WHITE).stencil()
