"""A silhouette as a painted ship."""

from functools import lru_cache
from math import log

from PIL import Image, ImageChops

from bot.render.layout.geometry import QUARTER, Point
from bot.render.layout.shapes import mirrored, scaled, shifted
from bot.render.layout.silhouettes import Silhouette
from bot.render.paint.sprites import Sketch, Sprite, glowing
from bot.render.palette import Ink

_MASTERS = 72, 168
"""The radii at which ships are painted: for tokens, and for anything larger."""
_SIZE_STEP = 1.12
"""Each size is this much larger than the last, which keeps the sprites few."""
_ROOM = 1.3
"""For the engines' flames."""
_FLAME = mirrored(0.08, -0.04, 0.07, 0.1, 0, 0.36)


def ship(silhouette: Silhouette, ink: Ink, radius: float, heading: int, *, lit: bool) -> Sprite:
    """One that is not `lit` is grey, with its engines cold."""
    size = round(_SIZE_STEP ** round(log(radius, _SIZE_STEP)))
    return _turned(silhouette, ink if lit else Ink.WRECK, size, heading, lit=lit)


@lru_cache(maxsize=128)
def _turned(silhouette: Silhouette, ink: Ink, radius: int, heading: int, *, lit: bool) -> Sprite:
    master = _master(silhouette, ink, _MASTERS[radius > 1.3 * _MASTERS[0]], lit=lit)
    side = 2 * round(_ROOM * radius)
    sized = master.resize((side, side), Image.Resampling.HAMMING)
    return Sprite.of(sized.rotate(-QUARTER * heading))


@lru_cache(maxsize=24)
def _master(silhouette: Silhouette, ink: Ink, radius: int, *, lit: bool) -> Image.Image:
    plan, sketch, flames = silhouette.value, Sketch(_ROOM * radius), Sketch(_ROOM * radius)
    metal = ink.mixed(Ink.WHITE, 0.72 if lit else 0.25)
    coats = (
        (plan.wings, ink),
        (plan.hull, metal),
        (plan.trim, ink),
        (plan.glass, Ink.SPACE.mixed(ink, 0.2)),
    )
    for parts, colour in coats:
        for part in parts:
            corners = scaled(part, radius)
            sketch.loop(corners, radius / 16, Ink.SPACE).polygon(corners, colour)
    for x, y in plan.engines if lit else ():
        flames.polygon(scaled(shifted(_FLAME, x, y), radius), Ink.WHITE)
    far = _ROOM * radius + 1
    half = Point(0, -far), Point(far, -far), Point(far, far), Point(0, far)
    shade = Sketch(_ROOM * radius).disc(2 * far, (255, 255, 255)).polygon(half, (190, 194, 212))
    hull = ImageChops.multiply(sketch.image(), shade.image())
    return Image.alpha_composite(glowing(flames.image(), Ink.SHIELD, radius / 14, 2.4), hull)
