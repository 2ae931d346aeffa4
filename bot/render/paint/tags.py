"""A few characters on a backing of their own, so that they can be read over anything."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from bot.render.layout.geometry import Point
from bot.render.layout.shapes import Plate
from bot.render.paint.canvas import Canvas
from bot.render.paint.lettering import CALLSIGN_TYPE, coverage
from bot.render.paint.sprites import Paint, Sketch, Sprite, Stencil
from bot.render.palette import Ink
from bot.render.sides import Look


class Tag(NamedTuple):
    backing: Stencil
    letters: Stencil

    def paint(self, canvas: Canvas, ink: Ink, at: Point) -> None:
        canvas.spray(self.backing, Ink.SPACE, at)
        canvas.spray(self.letters, ink, at)


@lru_cache(maxsize=1024)
def tag(words: str, size: int, room: int) -> Tag:
    letters = coverage(words, size, room)
    return Tag(_backing(letters.width - 4, size - 4), Stencil.of(letters))


@lru_cache(maxsize=256)
def nameplate(callsign: str, look: Look, room: int, *, solid: bool) -> Sprite:
    """In its side's shape. Dark on light or light on dark tells friend from foe without colour."""
    letters = coverage(callsign, CALLSIGN_TYPE, room)
    ground = look.ink.mixed(Ink.WHITE, 0.45) if solid else Ink.SPACE.mixed(look.ink, 0.16)
    image = _plate(look.plate, letters.width, CALLSIGN_TYPE, ground, look.ink).copy()
    corner = (image.width - letters.width) // 2, (image.height - letters.height) // 2
    image.paste(Ink.SPACE if solid else Ink.WHITE, corner, letters)
    return Sprite.of(image)


@lru_cache(maxsize=256)
def _backing(width: int, height: int) -> Stencil:
    return Stencil.of(_plate(Plate.ROUND, width, height, Ink.SPACE, Ink.SPACE).getchannel("A"))


@lru_cache(maxsize=64)
def _plate(shape: Plate, width: int, height: int, ground: Paint, edge: Paint) -> Image.Image:
    corners = shape.around(width, height)
    return Sketch(width / 2 + height).polygon(corners, ground).loop(corners, 3, edge).image()
