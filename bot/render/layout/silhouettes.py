"""Our own ships, seen from above with the bow up, within a circle of radius 1."""

from enum import Enum
from typing import NamedTuple

from bot.render.layout.shapes import Outline, flipped, mirrored, outline, regular, turned


class Artwork(NamedTuple):
    """A ship's parts, from the bottom up."""

    wings: tuple[Outline, ...]
    """In the side's colour, as the trim is."""
    hull: tuple[Outline, ...]
    trim: tuple[Outline, ...]
    glass: tuple[Outline, ...]
    engines: Outline = ()


def _pair(*numbers: float) -> tuple[Outline, Outline]:
    return outline(*numbers), flipped(outline(*numbers))


def _boxes(left: float, right: float, *spans: tuple[float, float]) -> tuple[Outline, ...]:
    return tuple(box for a, b in spans for box in _pair(left, a, right, a, right, b, left, b))


def _canopy(top: float, length: float, width: float) -> Outline:
    return mirrored(width / 2, top, width, top + 0.6 * length, width / 2, top + length)


# fmt: off
class Silhouette(Enum):
    INTERCEPTOR = Artwork(
        _pair(.08, .1, .42, -.05, .5, -.7, .68, .1, .5, .55, .08, .6),
        (mirrored(0, -1, .13, -.2, .22, .4, .14, .7),),
        (),
        (_canopy(-.15, .45, .08),),
        outline(0, .7),
    )
    DART = Artwork(
        (mirrored(0, -.7, .78, .5, .74, .78, .3, .48),),
        (mirrored(0, -1, .2, -.25, .26, .45, .16, .68),),
        (mirrored(0, -1, .08, -.68),),
        (_canopy(-.35, .5, .1),),
        outline(0, .68),
    )
    FIGHTER = Artwork(
        _pair(.1, -.08, .82, .24, .82, .52, .1, .6),
        (
            *_pair(.76, -.32, .81, -.46, .86, -.32, .87, .56, .75, .56),
            *_pair(.19, .06, .37, .06, .39, .72, .17, .72),
            mirrored(.05, -1, .13, -.55, .19, .2, .13, .62),
        ),
        (mirrored(.09, -.78, .115, -.62),),
        (_canopy(-.36, .46, .095),),
        outline(-.28, .72, .28, .72),
    )
    BOMBER = Artwork(
        (mirrored(.2, -.38, .92, .02, .92, .32, .2, .44),),
        (
            *_pair(.42, -.3, .53, -.46, .64, -.3, .64, .7, .42, .7),
            mirrored(.1, -.92, .27, -.6, .27, .3, .12, .6),
        ),
        (mirrored(.27, -.05, .27, .12),),
        (_canopy(-.72, .4, .15),),
        outline(-.53, .7, .53, .7),
    )
    SHUTTLE = Artwork(
        _pair(.2, -.35, .8, .3, .8, .7, .2, .45),
        (mirrored(.12, -.95, .28, -.66, .28, -.2, .4, 0, .4, .6, .3, .72),),
        (mirrored(.06, -.25, .1, .72),),
        (mirrored(.1, -.8, .2, -.56),),
        outline(-.2, .72, .2, .72),
    )
    FREIGHTER = Artwork(
        _boxes(.14, .62, (-.4, -.12), (-.07, .21), (.26, .5)),
        (mirrored(.14, -.96, .34, -.76, .34, -.52, .16, -.45, .16, .5, .48, .56, .42, .8),),
        (),
        (mirrored(.11, -.85, .22, -.68),),
        outline(-.26, .8, .26, .8),
    )
    CORVETTE = Artwork(
        (
            *_pair(.1, .1, .52, .42, .52, .8, .1, .66),
            *_pair(.1, -.56, .34, -.4, .34, -.16, .1, -.1),
        ),
        (mirrored(.04, -1, .19, -.72, .15, -.3, .26, .1, .26, .68, .18, .84),),
        (mirrored(.04, -.85, .06, -.05),),
        (mirrored(.1, .16, .16, .34),),
        outline(-.4, .78, 0, .84, .4, .78),
    )
    CRUISER = Artwork(
        _pair(.15, -.5, .44, -.22, .44, .1, .62, .3, .62, .68, .15, .74),
        (
            mirrored(0, -.78, .06, -.78, .08, -1, .2, -.92, .3, -.4, .27, .1, .4, .4, .34, .84),
            mirrored(.06, -.1, .17, .15, .17, .62),
        ),
        (*_boxes(.07, .17, (-.62, -.52), (-.44, -.34), (-.26, -.16)),),
        (mirrored(.08, .28, .13, .42),),
        outline(-.22, .84, 0, .84, .22, .84),
    )
    DREADNOUGHT = Artwork(
        (mirrored(.2, -.72, .52, -.5, .52, -.2, .4, -.1, .72, .25, .66, .7, .2, .74),),
        (
            *_pair(.42, .05, .5, -.08, .58, .15, .56, .78, .42, .78),
            mirrored(.1, -1, .33, -.76, .33, -.3, .24, -.15, .33, .3, .28, .86),
            mirrored(.08, 0, .18, .2, .18, .66),
        ),
        (*_boxes(.06, .2, (-.72, -.6), (-.52, -.4), (-.32, -.2)),),
        (mirrored(.08, .3, .14, .45),),
        outline(-.49, .78, -.14, .86, .14, .86, .49, .78),
    )
    STATION = Artwork(
        tuple(turned(mirrored(.3, -.92, .3, -.56), 90 * n) for n in range(4)),
        (*(turned(mirrored(.07, -.98, .07, .98), 90 * n) for n in range(2)), regular(8, .48, 22.5)),
        (regular(8, .3, 22.5),),
        (regular(8, .15, 22.5),),
    )
# fmt: on
