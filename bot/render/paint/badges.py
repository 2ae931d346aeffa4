"""The small signs that a token wears. Each has a shape of its own, and needs no colour."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from bot.render.layout.geometry import Point
from bot.render.layout.shapes import ARROWHEAD, Outline, outline, regular, scaled, star, turned
from bot.render.paint.sprites import Sketch, Sprite
from bot.render.palette import Ink
from bot.render.scene import Mark
from rules.engine.state.ship import Status


class _Sign(NamedTuple):
    ink: Ink
    strokes: tuple[Outline, ...] = ()
    solids: tuple[Outline, ...] = ()


_SPIRAL = tuple(Point.polar(0.08 + turn / 900, turn) for turn in range(0, 560, 20))
_DOT = outline(-0.13, 0.42, 0.13, 0.42, 0.13, 0.68, -0.13, 0.68)

# fmt: off
SIGNS: Mapping[Mark | Status, _Sign] = {
    Status.DISABLED: _Sign(Ink.DANGER, (outline(-.65, 0, .65, 0),)),
    Status.DESTROYED: _Sign(Ink.DANGER, (outline(-.5, -.5, .5, .5), outline(.5, -.5, -.5, .5))),
    Status.CAPTURED: _Sign(
        Ink.WHITE, (outline(-.4, -.6, -.4, .7),), (outline(-.4, -.65, .7, -.25, -.4, .2),)
    ),
    Status.ESCAPED: _Sign(
        Ink.SOUND, (outline(-.5, -.5, -.05, 0, -.5, .5), outline(.1, -.5, .55, 0, .1, .5))
    ),
    Mark.HIDDEN: _Sign(
        Ink.TRACTOR, (outline(-.75, 0, -.3, -.4, .3, -.4, .75, 0, .3, .4, -.3, .4, -.75, 0),),
        (regular(8, .2),),
    ),
    Mark.OUT_OF_CONTACT: _Sign(
        Ink.SILVER, (outline(-.36, -.3, -.2, -.58, .2, -.58, .36, -.28, 0, .02, 0, .26),), (_DOT,)
    ),
    Mark.IONIZED: _Sign(
        Ink.SHIELD, (), (outline(.3, -.85, -.5, .15, -.05, .15, -.3, .85, .5, -.2, .05, -.2),)
    ),
    Mark.OUT_OF_CONTROL: _Sign(Ink.ORANGE, (_SPIRAL,)),
    Mark.SHAKEN: _Sign(Ink.CAUTION, (outline(-.7, .2, -.35, -.3, 0, .3, .35, -.3, .7, .2),)),
    Mark.MINES: _Sign(Ink.ORANGE, (), (scaled(star(8, .5), .85),)),
    Mark.CARRYING: _Sign(
        Ink.SILVER, (outline(-.55, -.45, -.55, .5, .55, .5, .55, -.45),),
        (outline(0, -.6, .3, .2, -.3, .2),),
    ),
    Mark.BOARDED: _Sign(
        Ink.DANGER, (outline(-.55, -.05, .55, -.05), outline(-.38, .65, 0, .1, .38, .65)),
        (outline(0, -.78, .24, -.52, .1, .2, -.1, .2, -.24, -.52),),
    ),
    Mark.DAMAGED_SYSTEMS: _Sign(Ink.CAUTION, (outline(0, -.68, 0, .22),), (_DOT,)),
}
# fmt: on


@cache
def badge(state: Mark | Status, radius: int) -> Sprite:
    ink, strokes, solids = SIGNS[state]
    sketch = Sketch(radius + 3).disc(radius + 3, Ink.SPACE).disc(radius, ink)
    for stroke in strokes:
        sketch.line(scaled(stroke, radius), radius / 4.4, Ink.SPACE)
    for solid in solids:
        sketch.polygon(scaled(solid, radius), Ink.SPACE)
    return sketch.sprite()


def arrowhead(length: int, bearing: float, ink: Ink) -> Sprite:
    """Stamped at its tip. It turns in steps, which keeps its sprites few."""
    return _arrowhead(length, round(bearing / 6) * 6 % 360, ink)


@cache
def _arrowhead(length: int, bearing: int, ink: Ink) -> Sprite:
    corners = turned(scaled(ARROWHEAD, length), bearing)
    return Sketch(1.5 * length).loop(corners, 4, Ink.SPACE).polygon(corners, ink).sprite()
