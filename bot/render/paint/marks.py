"""What lies between tokens: links, the last move, hazards and missiles."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import dist

from bot.render.layout.geometry import Point, Spot, along
from bot.render.layout.shapes import DART, ROCK, mirrored, scaled, turned
from bot.render.layout.trails import clear_of
from bot.render.paint.badges import arrowhead, badge
from bot.render.paint.canvas import Canvas
from bot.render.paint.sprites import Sketch, Sprite, glowing
from bot.render.paint.tags import tag
from bot.render.palette import Ink
from bot.render.scene import Bond, Mark, Salvo, TrailMark

_PURSUIT = (13, Ink.CAUTION.thinned(70)), (9, Ink.CAUTION.thinned(255))
_OTHERS_PURSUIT = ((4, Ink.CAUTION.thinned(190)),)
_TRACTOR = (38, Ink.TRACTOR.thinned(40)), (26, Ink.TRACTOR.thinned(75))
_TRACTOR_BARS = ((26, Ink.WHITE.thinned(90)),)
_SMOKE = (10, Ink.WHITE.thinned(60)), (4, Ink.WHITE.thinned(170))
_BERTH = 22
_EXHAUST = mirrored(0.16, 0.7, 0, 1.7)


def course(one: Spot, other: Spot, hub: Spot) -> list[Point]:
    """A link's way from rim to rim."""
    ends = one.at, other.at
    path = ends if hub in (one, other) else clear_of(hub, *ends, _BERTH)
    between = [at for at in path if all(dist(at, s.at) > s.diameter / 2 for s in (one, other))]
    first, last = (between[0], between[-1]) if between else ends[::-1]
    return [one.rim(first), *between, other.rim(last)]


def paint_link(canvas: Canvas, bond: Bond, path: Sequence[Point], ink: Ink, *, own: bool) -> None:
    """A pursuit that is not the viewer's `own` is drawn more quietly."""
    if bond is Bond.WING:
        canvas.path(path, ((12, ink.thinned(60)), (6, ink.thinned(150))))
    elif bond is Bond.TRACTOR:
        paint_tractor(canvas, path)
    else:
        *shaft, last, tip = path
        head = 29 if own else 19
        neck = along((tip, last), 0.7 * head)
        canvas.dashes((*shaft, last, neck), _PURSUIT if own else _OTHERS_PURSUIT, 18, 10)
        canvas.stamp(arrowhead(head, last.bearing_to(tip), Ink.CAUTION), tip)


def paint_trail(canvas: Canvas, trail: TrailMark, ink: Ink) -> None:
    """Dots that grow from where a ship was toward where it is."""
    for step, at in enumerate(trail.path):
        canvas.spray(_dot(3 + round(4 * step / len(trail.path))), ink, at)


def paint_tractor(canvas: Canvas, path: Sequence[Point]) -> None:
    canvas.path(path, _TRACTOR)
    canvas.dashes(path, _TRACTOR_BARS, 5, 17)


def paint_smoke(canvas: Canvas, path: Sequence[Point]) -> None:
    canvas.dashes(path, _SMOKE, 10, 14)


def paint_hazard(canvas: Canvas, spot: Spot) -> None:
    canvas.stamp(_boulder(spot.diameter), spot.at)
    canvas.stamp(badge(Mark.DAMAGED_SYSTEMS, spot.diameter // 5), spot.at)


def paint_salvo(canvas: Canvas, salvo: Salvo, spot: Spot, target: Point, ink: Ink) -> None:
    """A missile that points at its target, over the hexes that it has yet to fly."""
    canvas.stamp(missile(12 + spot.diameter // 7, spot.at.bearing_to(target), ink), spot.at)
    words = f"{salvo.gap} ×{salvo.missiles}" if salvo.missiles > 1 else str(salvo.gap)
    below = spot.at.moved(0, 22 + spot.diameter // 7)
    canvas.stamp(tag(words, 28, spot.diameter - 12, ink), below)


def missile(radius: int, bearing: float, ink: Ink) -> Sprite:
    """It turns in steps, which keeps its sprites few."""
    return _missile(radius, round(bearing / 15) * 15, ink)


@cache
def _dot(radius: int) -> Sprite:
    return Sketch(radius).disc(radius, Ink.WHITE.thinned(70 + 20 * radius)).stencil()


@cache
def _boulder(diameter: int) -> Sprite:
    rim = scaled(ROCK, 0.45 * diameter)
    return Sketch(diameter / 2).polygon(rim, (92, 76, 66)).loop(rim, 4, Ink.ORANGE).sprite()


@lru_cache(maxsize=48)
def _missile(radius: int, bearing: int, ink: Ink) -> Sprite:
    exhaust, body = (turned(scaled(shape, radius), bearing) for shape in (_EXHAUST, DART))
    sketch = Sketch(2 * radius).polygon(exhaust, Ink.CAUTION)
    sketch.polygon(body, ink.mixed(Ink.WHITE, 0.7))
    return Sprite.of(glowing(sketch.image(), ink, 6, 2))
