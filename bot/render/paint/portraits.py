"""A player's own image, in place of a painted ship."""

from functools import lru_cache
from io import BytesIO

from PIL import Image

from bot.render.paint.sprites import Sketch, Sprite
from bot.render.palette import Ink

_FRAME = 3


@lru_cache(maxsize=64)
def portrait(art: bytes, ink: Ink, radius: int, *, lit: bool) -> Sprite:
    """In a ring of its side's colour, and grey once it is out of the fight."""
    framed = Sketch(radius).disc(radius, ink).image()
    window = Sketch(radius - _FRAME).disc(radius - _FRAME, Ink.WHITE).image()
    with Image.open(BytesIO(art)) as stored:
        image = stored.resize(window.size, Image.Resampling.HAMMING).convert("RGB" if lit else "L")
    framed.paste(image.convert("RGB"), (_FRAME, _FRAME), window)
    return Sprite.of(framed)
