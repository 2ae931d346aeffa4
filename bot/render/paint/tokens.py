"""A ship's token: the ship, two gauges, its nameplate and its badges."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from math import ceil, degrees

from PIL import Image

from bot.render.layout.geometry import CENTRE, QUARTER, Band, Point, Spot
from bot.render.layout.shapes import ARROWHEAD, Plate, scaled, turned
from bot.render.paint import hulls
from bot.render.paint.badges import badge
from bot.render.paint.canvas import Canvas
from bot.render.paint.lettering import CALLSIGN_TYPE, coverage
from bot.render.paint.sprites import Sketch, Sprite
from bot.render.palette import Colour, Ink, health_ink
from bot.render.scene import Mark, Token
from bot.render.sides import Look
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
_OVERHANG = 4
_SHADE = Ink.SPACE.thinned(130)


def paint_gauges(canvas: Canvas, token: Token, spot: Spot) -> None:
    if token.status in (Status.ACTIVE, Status.DISABLED):
        canvas.stamp(_gauges(spot.diameter, _steps(token.hull), _steps(token.shields)), spot.at)


def paint_ship(canvas: Canvas, token: Token, spot: Spot, art: Art) -> None:
    at, diameter, _ = spot
    lit = token.status is Status.ACTIVE and Mark.OUT_OF_CONTACT not in token.marks
    if image := art.get(token.art):
        canvas.stamp(hulls.portrait(image, token.look.ink, round(0.43 * diameter), lit=lit), at)
    else:
        silhouette, bulk = token.figure
        radius = diameter * (_SMALLEST + (_LARGEST - _SMALLEST) * bulk)
        ship = hulls.ship(silhouette, token.look.ink, radius, token.heading, lit=lit)
        canvas.stamp(ship, at if at == CENTRE else at.moved(0, -7))
    if at != CENTRE and (image or token.hexes):
        # Art has no bow, and where distances are counted, facing decides the fight.
        bow = QUARTER * token.heading
        tip = Point.polar(diameter / 2 + (24 if token.heading == REAR else 10), bow)
        canvas.stamp(arrowhead(15, bow, Ink.WHITE), at.moved(*tip))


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
    """Down its left side."""
    states = token.marks if token.status is Status.ACTIVE else (token.status, *token.marks)
    size, radius = min(19, 10 + spot.diameter // 16), _shoulder(spot)
    for place, state in enumerate(states):
        bearing = -55 - degrees(2 * size * place / radius)
        _pin(canvas, badge(state, size), spot, bearing)


def paint_stack(canvas: Canvas, tokens: Sequence[Token], spot: Spot) -> None:
    """A count, under the first few of its ships."""
    at, diameter, _ = spot
    canvas.stamp(_shade(diameter), at)
    for token, across in zip(tokens, (-0.22, 0.22, 0), strict=False):
        ship = hulls.ship(token.figure.silhouette, token.look.ink, diameter // 4, 0, lit=True)
        canvas.stamp(ship, at.moved(across * diameter, -12))
    count = tag(f"+{len(tokens)}", CALLSIGN_TYPE, Ink.WHITE, diameter - 12)
    canvas.stamp(count, at.moved(0, diameter / 2 - 15))
    if hexes := sorted({token.hexes[0] for token in tokens if token.hexes}):
        span = dict.fromkeys((hexes[0], hexes[-1]))
        _paint_distance(canvas, "–".join(map(str, span)), Ink.WHITE, spot)


@lru_cache(maxsize=256)
def nameplate(callsign: str, look: Look, room: int, *, solid: bool) -> Sprite:
    """In its side's shape. Dark on light or light on dark tells friend from foe without colour."""
    letters = coverage(callsign, CALLSIGN_TYPE, room)
    ground = look.ink.mixed(Ink.WHITE, 0.45) if solid else Ink.SPACE.mixed(look.ink, 0.16)
    backing = _backing(look.plate, letters.width, CALLSIGN_TYPE, ground, look.ink.rgb)
    return _lettered(backing, letters, Ink.SPACE if solid else Ink.WHITE)


@lru_cache(maxsize=256)
def tag(words: str, size: int, ink: Ink, room: int) -> Sprite:
    """A few characters on a dark backing."""
    letters, dark = coverage(words, size, room), Ink.SPACE.rgb
    return _lettered(_backing(Plate.ROUND, letters.width - 4, size - 4, dark, dark), letters, ink)


def arrowhead(length: int, bearing: float, ink: Ink) -> Sprite:
    """Stamped at its tip. It turns in steps, which keeps its sprites few."""
    return _arrowhead(length, round(bearing / 6) * 6 % 360, ink)


def _paint_distance(canvas: Canvas, words: str, ink: Ink, spot: Spot) -> None:
    _pin(canvas, tag(words, _DISTANCE_TYPE, ink, spot.diameter - 16), spot, 55)


def _pin(canvas: Canvas, sprite: Sprite, spot: Spot, bearing: float) -> None:
    """On a token's rim, but no wider than the token, so that it covers nothing of a neighbour's."""
    x, y = Point.polar(_shoulder(spot), bearing)
    widest = (spot.diameter - sprite.width) / 2 + _OVERHANG
    canvas.stamp(sprite, spot.at.moved(max(-widest, min(widest, x)), y))


def _shoulder(spot: Spot) -> float:
    """How far from a token's middle its badges and its distance stand."""
    return max(37, spot.diameter / 2 - 3)


def _lettered(backing: Image.Image, letters: Image.Image, ink: Ink) -> Sprite:
    image = backing.copy()
    corner = (image.width - letters.width) // 2, (image.height - letters.height) // 2
    image.paste(ink.thinned(255), corner, letters)
    return Sprite.of(image)


def _steps(left: float) -> int:
    """Any damage shows, and so does the last point."""
    return _STEPS if left == 1 else ceil(left * (_STEPS - 1))


@lru_cache(maxsize=64)
def _backing(plate: Plate, width: int, height: int, ground: Colour, edge: Colour) -> Image.Image:
    corners = plate.around(width, height)
    return Sketch(width / 2 + height).polygon(corners, ground).loop(corners, 3, edge).image()


@cache
def _arrowhead(length: int, bearing: int, ink: Ink) -> Sprite:
    corners = turned(scaled(ARROWHEAD, length), bearing)
    return Sketch(1.5 * length).loop(corners, 4, Ink.SPACE.rgb).polygon(corners, ink.rgb).sprite()


@lru_cache(maxsize=160)
def _gauges(diameter: int, hull: int, shields: int) -> Sprite:
    radius = diameter / 2
    sketch, band = Sketch(radius).disc(radius, _SHADE), Band(radius - 3 - diameter / 28, radius)
    for side, steps in ((_HULL, hull), (_SHIELDS, shields)):
        sketch.sector(band, side * _FOOT, side * _TOP, Ink.TRACK.rgb)
        if left := steps / _STEPS:
            ink = health_ink(left) if side == _HULL else Ink.SHIELD
            sketch.sector(band, side * _FOOT, side * (_FOOT - (_FOOT - _TOP) * left), ink.rgb)
    return sketch.sprite()


@cache
def _shade(diameter: int) -> Sprite:
    return Sketch(diameter / 2).disc(diameter / 2, _SHADE).sprite()
