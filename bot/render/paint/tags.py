"""A few characters on a backing of their own, so that they can be read over anything."""

from functools import lru_cache

from PIL import Image

from bot.render.layout.shapes import Plate
from bot.render.paint.lettering import CALLSIGN_TYPE, coverage
from bot.render.paint.sprites import Paint, Sketch, Sprite
from bot.render.palette import Ink
from bot.render.sides import Look


@lru_cache(maxsize=128)
def tag(words: str, size: int, room: int, ink: Ink) -> Sprite:
    letters = coverage(words, size, room)
    plate = _plate(Plate.ROUND, letters.width - 4, size - 4, Ink.SPACE, Ink.SPACE)
    return _lettered(plate, letters, ink)


@lru_cache(maxsize=128)
def nameplate(callsign: str, look: Look, room: int, *, solid: bool) -> Sprite:
    """In its side's shape. Dark on light or light on dark tells friend from foe without colour."""
    letters = coverage(callsign, CALLSIGN_TYPE, room)
    ground = look.ink.mixed(Ink.WHITE, 0.45) if solid else Ink.SPACE.mixed(look.ink, 0.16)
    plate = _plate(look.plate, letters.width, CALLSIGN_TYPE, ground, look.ink)
    return _lettered(plate, letters, Ink.SPACE if solid else Ink.WHITE)


def _plate(shape: Plate, width: int, height: int, ground: Paint, edge: Paint) -> Image.Image:
    corners = shape.around(width, height)
    return Sketch(width / 2 + height).polygon(corners, ground).loop(corners, 3, edge).image()


def _lettered(plate: Image.Image, letters: Image.Image, ink: Ink) -> Sprite:
    corner = (plate.width - letters.width) // 2, (plate.height - letters.height) // 2
    plate.paste(ink, corner, letters)
    return Sprite.of(plate)
