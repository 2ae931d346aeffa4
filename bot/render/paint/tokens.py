"""A ship's token: the ship, two gauges, its nameplate and its badges."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import ceil

from bot.render.layout.geometry import CENTRE, QUARTER, Point, Spot
from bot.render.layout.pins import gauge_band, gauge_span, nameplate_place, pin
from bot.render.paint import hulls
from bot.render.paint.badges import arrowhead, badge
from bot.render.paint.canvas import Canvas
from bot.render.paint.lettering import CALLSIGN_TYPE
from bot.render.paint.portraits import portrait
from bot.render.paint.sprites import Sketch, Sprite, sector
from bot.render.paint.tags import nameplate, tag
from bot.render.palette import Ink, health_ink
from bot.render.scene import Chart, Token
from rules.engine.state.positions import REAR
from rules.engine.state.ship import Status

Art = Mapping[int, bytes]
"""Players' images, by id."""

_GAUGED = Status.ACTIVE, Status.DISABLED
_STEPS = 12
"""A gauge moves in steps, which keeps its sprites few."""
_HULL, _SHIELDS = -1, 1
"""The gauges rise on the left and on the right."""
_SMALLEST, _LARGEST = 0.3, 0.68
"""A ship's radius, as a share of its token's diameter."""
_DISTANCE_TYPE = 28
_SHADE = Ink.SPACE.thinned(130)


def paint_ground(canvas: Canvas, token: Token, spot: Spot) -> None:
    if token.status in _GAUGED:
        canvas.stamp(_empty_gauges(spot.diameter), spot.at)


def paint_gauges(canvas: Canvas, token: Token, spot: Spot) -> None:
    if token.status in _GAUGED:
        at, diameter, _ = spot
        if steps := _steps(token.hull):
            canvas.spray(_gauge(diameter, _HULL, steps), health_ink(steps / _STEPS), at)
        if steps := _steps(token.shields):
            canvas.spray(_gauge(diameter, _SHIELDS, steps), Ink.SHIELD, at)


def paint_ship(canvas: Canvas, token: Token, spot: Spot, art: Art) -> None:
    at, diameter, _ = spot
    if image := art.get(token.art):
        canvas.stamp(portrait(image, token.look.ink, round(0.43 * diameter), lit=token.lit), at)
    else:
        silhouette, bulk = token.figure
        radius = diameter * (_SMALLEST + (_LARGEST - _SMALLEST) * bulk)
        ship = hulls.ship(silhouette, token.look.ink, radius, token.heading, lit=token.lit)
        canvas.stamp(ship, at if at == CENTRE else at.moved(0, -7))
    if at != CENTRE and (image or token.hexes):
        # Art has no bow, and where distances are counted, facing decides the fight.
        canvas.stamp(_bow(diameter, token.heading), at)


def paint_nameplate(canvas: Canvas, token: Token, spot: Spot, *, friend: bool) -> None:
    plate = nameplate(token.callsign, token.look, spot.diameter - 16, solid=friend)
    canvas.stamp(plate, spot.at.moved(*nameplate_place(spot.diameter)))


def paint_stack(canvas: Canvas, tokens: Sequence[Token], spot: Spot) -> None:
    """A count, under the first few of its ships."""
    at, diameter, _ = spot
    canvas.stamp(_shade(diameter), at)
    for token, across in zip(tokens, (-0.22, 0.22, 0), strict=False):
        ship = hulls.ship(token.figure.silhouette, token.look.ink, diameter // 4, 0, lit=token.lit)
        canvas.stamp(ship, at.moved(across * diameter, -12))
    count = tag(f"+{len(tokens)}", CALLSIGN_TYPE, diameter - 12, Ink.WHITE)
    canvas.stamp(count, at.moved(0, diameter / 2 - 15))


def pinned(chart: Chart) -> list[tuple[Sprite, Point]]:
    """Every distance and badge, and where it goes."""
    spots = chart.dial.collar, *chart.dial.spots, *chart.allies
    worn = {spot: list(_worn(chart.tokens_on(spot), spot.diameter)) for spot in spots}
    pins = pin({spot: [sprite.image.size for sprite in worn[spot]] for spot in spots})
    return [
        (sprite.narrowed(round(place.width)), place.at)
        for spot in spots
        for sprite, place in zip(worn[spot], pins[spot], strict=True)
    ]


def _worn(tokens: Sequence[Token], diameter: int) -> Iterator[Sprite]:
    """A stack wears only the span of its distances."""
    room = diameter + 2
    if len(tokens) == 1:
        [token] = tokens
        if token.hexes:
            ink = Ink.CAUTION if len(token.hexes) > 1 else Ink.WHITE
            yield tag("›".join(map(str, token.hexes)), _DISTANCE_TYPE, room, ink)
        states = token.marks if token.status is Status.ACTIVE else (token.status, *token.marks)
        yield from (badge(state, min(19, 10 + diameter // 16)) for state in states)
    elif hexes := sorted({token.hexes[0] for token in tokens if token.hexes}):
        span = dict.fromkeys((hexes[0], hexes[-1]))
        yield tag("–".join(map(str, span)), _DISTANCE_TYPE, room, Ink.WHITE)


def _steps(left: float) -> int:
    """Any damage shows, and so does the last point."""
    return _STEPS if left == 1 else ceil(left * (_STEPS - 1))


def _bow(diameter: int, heading: int) -> Sprite:
    """Astern it stands further out, to clear the nameplate."""
    tip = Point.polar(diameter / 2 + (24 if heading == REAR else 10), QUARTER * heading)
    return arrowhead(15, QUARTER * heading, Ink.WHITE).moved(tip)


@cache
def _empty_gauges(diameter: int) -> Sprite:
    sketch = Sketch(diameter / 2).disc(diameter / 2, _SHADE)
    foot, top = gauge_span(diameter)
    for side in (_HULL, _SHIELDS):
        sketch.sector(gauge_band(diameter), side * foot, side * top, Ink.TRACK)
    return sketch.sprite()


@cache
def _gauge(diameter: int, side: int, steps: int) -> Sprite:
    foot, top = gauge_span(diameter)
    level = foot - (foot - top) * steps / _STEPS
    return sector(gauge_band(diameter), side * foot, side * level)


@cache
def _shade(diameter: int) -> Sprite:
    return Sketch(diameter / 2).disc(diameter / 2, _SHADE).sprite()
