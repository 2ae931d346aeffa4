"""A ship's token: the ship, two gauges, its nameplate and its badges."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import ceil, degrees

from bot.render.layout.geometry import CENTRE, QUARTER, Band, Point, Spot
from bot.render.paint import hulls, portraits
from bot.render.paint.badges import arrowhead, badge
from bot.render.paint.canvas import Canvas
from bot.render.paint.lettering import CALLSIGN_TYPE
from bot.render.paint.sprites import Sketch, Sprite, Stencil, sector
from bot.render.paint.tags import nameplate, tag
from bot.render.palette import Ink, health_ink
from bot.render.scene import Token
from rules.engine.state.positions import REAR
from rules.engine.state.ship import Status

Art = Mapping[int, bytes]
"""Players' images, by id."""

_STEPS = 12
"""A gauge moves in steps, which keeps its sprites few."""
_HULL, _SHIELDS = -1, 1
"""The gauges rise on the left and on the right."""
_FOOT, _TOP = 122, 10
"""The bearings between which a gauge runs."""
_SMALLEST, _LARGEST = 0.3, 0.68
"""A ship's radius, as a share of its token's diameter."""
_DISTANCE_TYPE = 28
_BADGE_PLACES = (0, 1, -1, -2, -3)
_OVERHANG = 4
_SHADE = Ink.SPACE.thinned(130)


def paint_gauges(canvas: Canvas, token: Token, spot: Spot) -> None:
    if token.status in (Status.ACTIVE, Status.DISABLED):
        at, diameter, _ = spot
        canvas.stamp(_empty_gauges(diameter), at)
        if steps := _steps(token.hull):
            canvas.spray(_gauge(diameter, _HULL, steps), health_ink(steps / _STEPS), at)
        if steps := _steps(token.shields):
            canvas.spray(_gauge(diameter, _SHIELDS, steps), Ink.SHIELD, at)


def paint_ship(canvas: Canvas, token: Token, spot: Spot, art: Art) -> None:
    at, diameter, _ = spot
    if image := art.get(token.art):
        portraits.paint(canvas, image, token.look.ink, at, round(0.43 * diameter), lit=token.lit)
    else:
        silhouette, bulk = token.figure
        radius = diameter * (_SMALLEST + (_LARGEST - _SMALLEST) * bulk)
        ship = hulls.ship(silhouette, token.look.ink, radius, token.heading, lit=token.lit)
        canvas.stamp(ship, at if at == CENTRE else at.moved(0, -7))
    if at != CENTRE and (image or token.hexes):
        # Art has no bow, and where distances are counted, facing decides the fight.
        canvas.stamp(_bow(diameter, token.heading), at)


def paint_labels(canvas: Canvas, token: Token, spot: Spot, *, friend: bool) -> None:
    """What must be read, and so goes over every shot."""
    at, diameter, _ = spot
    radius = diameter / 2
    name = nameplate(token.callsign, token.look, diameter - 16, solid=friend)
    canvas.stamp(name, at.moved(0, radius - 8))
    paint_badges(canvas, token, spot)
    if token.hexes:
        ink = Ink.CAUTION if len(token.hexes) > 1 else Ink.WHITE
        _paint_distance(canvas, "›".join(map(str, token.hexes)), ink, spot)


def paint_badges(canvas: Canvas, token: Token, spot: Spot) -> None:
    """On its left side, and then over its top, which leaves the nameplate clear."""
    states = token.marks if token.status is Status.ACTIVE else (token.status, *token.marks)
    for place, state in zip(_BADGE_PLACES, states, strict=False):
        size = min(19, 10 + spot.diameter // 16)
        sign, bearing = badge(state, size), -55 - degrees(2 * size * place / _shoulder(spot))
        canvas.stamp(sign, _pinned(sign.stencil, spot, bearing))


def paint_stack(canvas: Canvas, tokens: Sequence[Token], spot: Spot) -> None:
    """A count, under the first few of its ships."""
    at, diameter, _ = spot
    canvas.stamp(_shade(diameter), at)
    for token, across in zip(tokens, (-0.22, 0.22, 0), strict=False):
        ship = hulls.ship(token.figure.silhouette, token.look.ink, diameter // 4, 0, lit=token.lit)
        canvas.stamp(ship, at.moved(across * diameter, -12))
    count = tag(f"+{len(tokens)}", CALLSIGN_TYPE, diameter - 12)
    count.paint(canvas, Ink.WHITE, at.moved(0, diameter / 2 - 15))
    if hexes := sorted({token.hexes[0] for token in tokens if token.hexes}):
        span = dict.fromkeys((hexes[0], hexes[-1]))
        _paint_distance(canvas, "–".join(map(str, span)), Ink.WHITE, spot)


def _paint_distance(canvas: Canvas, words: str, ink: Ink, spot: Spot) -> None:
    room = spot.diameter - 16 if words.isdigit() else spot.diameter + 2
    distance = tag(words, _DISTANCE_TYPE, room)
    distance.paint(canvas, ink, _pinned(distance.backing, spot, 55))


def _pinned(shape: Stencil, spot: Spot, bearing: float) -> Point:
    """On a token's rim, but no wider than the token, so that it covers nothing of a neighbour's."""
    x, y = Point.polar(_shoulder(spot), bearing)
    widest = max(0, (spot.diameter - shape.width) / 2 + _OVERHANG)
    return spot.at.moved(max(-widest, min(widest, x)), y)


def _shoulder(spot: Spot) -> float:
    """How far from a token's middle its badges and its distance stand."""
    return max(37, spot.diameter / 2 - 3)


def _steps(left: float) -> int:
    """Any damage shows, and so does the last point."""
    return _STEPS if left == 1 else ceil(left * (_STEPS - 1))


@cache
def _bow(diameter: int, heading: int) -> Sprite:
    """Astern it stands further out, to clear the nameplate."""
    tip = Point.polar(diameter / 2 + (24 if heading == REAR else 10), QUARTER * heading)
    stencil, planes = arrowhead(15, QUARTER * heading, Ink.WHITE).pale()
    return Sprite(stencil.moved(tip), planes)


def _gauge_band(diameter: int) -> Band:
    return Band(diameter / 2 - 3 - diameter / 28, diameter / 2)


@cache
def _empty_gauges(diameter: int) -> Sprite:
    sketch = Sketch(diameter / 2).disc(diameter / 2, _SHADE)
    for side in (_HULL, _SHIELDS):
        sketch.sector(_gauge_band(diameter), side * _FOOT, side * _TOP, Ink.TRACK)
    return sketch.sprite().pale()


@cache
def _gauge(diameter: int, side: int, steps: int) -> Stencil:
    level = _FOOT - (_FOOT - _TOP) * steps / _STEPS
    return sector(_gauge_band(diameter), side * _FOOT, side * level)


@cache
def _shade(diameter: int) -> Sprite:
    return Sketch(diameter / 2).disc(diameter / 2, _SHADE).sprite()
