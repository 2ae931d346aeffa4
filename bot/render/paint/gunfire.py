"""Shots and what comes of them: beams, shield flares and explosions."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist
from random import Random

from PIL import Image, ImageFilter

from bot.render.layout.geometry import Band, Point, Spot, along, length_of
from bot.render.layout.shapes import scaled, star
from bot.render.layout.trails import clear_of
from bot.render.paint.badges import arrowhead, badge
from bot.render.paint.canvas import Canvas, Stroke
from bot.render.paint.marks import missile, paint_smoke, paint_tractor
from bot.render.paint.sprites import Sketch, Sprite, glowing
from bot.render.palette import Ink
from bot.render.scene import Mark, Shot
from rules.engine.state.events import Means

_LANES = (0, 13, -13, 26, -26)
"""Shots between the same two ships run side by side."""
_OVERSHOOT, _BERTH = 105, 34
_FLARE_STEP = 15


def flight(shot: Shot, one: Spot, other: Spot, lane: int, hub: Spot) -> list[Point]:
    """A hit ends at its target, and a miss goes past."""
    across = min(one.at, other.at).bearing_to(max(one.at, other.at)) + 90
    offset = _LANES[lane % len(_LANES)]
    start, end = (spot.at.moved(*Point.polar(offset, across)) for spot in (one, other))
    if not shot.hit:
        end = end.moved(*Point.polar(other.diameter / 2 + 9, start.bearing_to(end) + 90))
    own = hub in (one, other)
    path = [start, end] if own else clear_of(hub, start, end, _BERTH + abs(offset))
    if shot.hit:
        path[-1] = end.toward(path[-2], min(other.diameter / 2, dist(*path[-2:]) - 1))
    elif own:
        path[-1] = end.toward(path[-2], -_OVERSHOOT)
    else:
        path[-1] = end.toward(path[-2], -min(_OVERSHOOT, max(0, end.radius - hub.diameter / 2)))
    path[0] = path[0].toward(path[1], min(0.4 * one.diameter, dist(*path[:2]) - 1))
    return path


def paint_shot(canvas: Canvas, shot: Shot, path: Sequence[Point], ink: Ink) -> None:
    """A beam that hits is unbroken, and one that misses is a string of bolts."""
    length = length_of(path)

    def pointing(at: float) -> tuple[Point, float]:
        return along(path, at), along(path, max(0, at - 20)).bearing_to(along(path, at))

    if shot.means is Means.MISSILE:
        paint_smoke(canvas, path)
        if shot.hit:
            at, bearing = pointing(max(length / 2, length - 60))
            canvas.stamp(missile(24, bearing, ink), at)
    elif shot.means is Means.MINE:
        canvas.stamp(badge(Mark.MINES, 16), along(path, max(0, length - 30)))
    elif shot.means is Means.RAM:
        for at, bearing in map(pointing, range(int(length), 26, -24)):
            canvas.stamp(arrowhead(26, bearing, ink), at)
    elif not shot.hit:
        colour = Ink.TRACTOR if shot.means is Means.TRACTOR else ink
        canvas.dashes(path, _beam(colour, 0.55)[1:], 36, 30)
    elif shot.means is Means.TRACTOR:
        paint_tractor(canvas, path)
    else:
        canvas.path(path, _beam(ink, 1.5 if shot.critical else 1))


def paint_impact(canvas: Canvas, shot: Shot, one: Spot, other: Spot) -> None:
    """On the side that the shot came from."""
    bearing = round(other.at.bearing_to(one.at) / _FLARE_STEP) * _FLARE_STEP % 360
    if shot.shielded:
        canvas.stamp(_flare(other.diameter, bearing), other.at)
    if shot.critical or not shot.shielded:
        radius = 16 + min(116, other.diameter) // (3 if shot.critical else 8)
        canvas.stamp(fireball(radius), other.rim(one.at))


@lru_cache(maxsize=24)
def fireball(radius: int) -> Sprite:
    chance, flames, sparks = Random(radius), Sketch(1.4 * radius), Sketch(1.4 * radius)
    coats = (200, 50, 20), Ink.FIRE, Ink.CAUTION, (255, 250, 225)
    for colour, reach in zip(coats, (0.74, 0.6, 0.43, 0.25), strict=True):
        flames.disc(0.7 * reach * radius, colour)
        for bearing in range(0, 360, 36):
            at = Point.polar(reach * radius * chance.uniform(0.45, 0.8), bearing)
            flames.disc(reach * radius * chance.uniform(0.2, 0.38), colour, at)
    for bearing in range(0, 360, 24):
        far, bent = radius * chance.uniform(0.85, 1.3), bearing + chance.uniform(-9, 9)
        sparks.line((Point.polar(0.7 * far, bent), Point.polar(far, bent)), 2.4, Ink.CAUTION)
    soft = flames.image().convert("RGBa").filter(ImageFilter.GaussianBlur(radius / 26))
    lit = glowing(soft.convert("RGBA"), Ink.FIRE, radius / 4, 1.1)
    return Sprite.of(Image.alpha_composite(lit, sparks.image()))


def _beam(ink: Ink, weight: float) -> Stroke:
    layers = (
        (25, ink.thinned(28)),
        (16, ink.thinned(60)),
        (10, ink.thinned(170)),
        (6, (*ink.mixed(Ink.WHITE, 0.4), 230)),
        (3, Ink.WHITE.thinned(255)),
    )
    return [(round(width * weight), paint) for width, paint in layers]


@lru_cache(maxsize=16)
def _flare(diameter: int, bearing: int) -> Sprite:
    radius = diameter / 2 + 6
    sketch = Sketch(radius + 36)
    for half, depth in ((62, 1.5), (48, 3), (32, 4.7)):
        band = Band(radius - depth, radius + depth)
        sketch.sector(band, bearing - half, bearing + half, Ink.SHIELD.mixed(Ink.WHITE, depth / 6))
    at = Point.polar(radius, bearing)
    sketch.polygon((corner.moved(*at) for corner in scaled(star(6, 0.3), 29)), Ink.WHITE)
    return Sprite.of(glowing(sketch.image(), Ink.SHIELD, 9, 2.2))
