"""A player's own image, in place of a painted ship."""

from functools import lru_cache
from io import BytesIO

from PIL import Image

from bot.render.paint.sprites import Sketch, Sprite, inked
from bot.render.palette import Ink

_FRAME = 3


@lru_cache(maxsize=64)
def portrait(art: bytes, ink: Ink, radius: int, *, lit: bool) -> Sprite:
    """In a ring of its side's colour, and grey once it is out of the fight."""
    framed, window = inked(_disc(radius), ink), _disc(radius - _FRAME)
    with Image.open(BytesIO(art)) as stored:
        stored.draft(None, window.size)
        image = stored.resize(window.size, Image.Resampling.HAMMING).convert("RGB" if lit else "L")
    framed.paste(image.convert("RGB"), (_FRAME, _FRAME), window)
    return Sprite.of(framed)


@lru_cache(maxsize=64)
def _disc(radius: int) -> Image.Image:
    return Sketch(radius).disc(radius, Ink.WHITE).image().getchannel("A")
