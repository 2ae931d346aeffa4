"""What the tokens stand on: rings cut into four arcs, their names, and the firing zones."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import groupby
from math import ceil, degrees

from bot.render.layout.geometry import QUARTER, RIM, Band, Point, Spot, covered
from bot.render.layout.rings import RINGS, Cell
from bot.render.paint.canvas import Canvas
from bot.render.paint.lettering import LABEL_TYPE, curved
from bot.render.paint.sprites import Sketch, Sprite, sector
from bot.render.paint.tags import tag
from bot.render.palette import Ink
from bot.render.scene import Chart, Zone
from rules.engine.state.positions import ARCS

_GRID = ((3, Ink.GRID.thinned(95)),)
_RIM = ((3, Ink.GRID.thinned(165)),)
_SENSORS = ((5, Ink.TRACTOR.thinned(170)),)
_LINE = ((4, Ink.CAUTION.thinned(120)),)
_TINT = 0, 60, 64, 180
_REACH = ((5, Ink.REACH.thinned(190)),)
_FURTHER = ((4, Ink.REACH.thinned(140)),)
_DIAGONALS = (225, 135, 315, 45)
"""Where rings are named, by preference: between two arcs, where tokens come last."""
_SENSORS_AT = 135
_THIN, _STAGGER = 30, 7
"""The names of rings this thin would run together, so they step to either side in turn."""
_CLEARANCE = 16
_SHIELD_SPAN, _SHIELD_STEPS = 80, 12


def paint(canvas: Canvas, chart: Chart) -> None:
    _paint_grid(canvas, chart)
    for (zone, band), arcs in _runs(chart.zones, chart.dial.bands).items():
        _paint_zone(canvas, zone, band, arcs)
    _paint_names(canvas, chart)


def _paint_zone(canvas: Canvas, zone: Zone, band: Band, arcs: Sequence[int]) -> None:
    reached = zone is Zone.REACHED
    edge = _REACH if reached else _FURTHER
    if len(arcs) == len(ARCS):
        if reached:
            canvas.ring(band.middle, [(round(band.depth), _TINT)])
        canvas.ring(band.outer, edge)
        return
    for arc in arcs:
        corners = band.sector(QUARTER * (arc - 0.5), QUARTER * (arc + 0.5))
        outer_edge = corners[: len(corners) // 2]
        if reached:
            canvas.fill(corners, _TINT)
        sides = [corners[-1], *outer_edge, corners[len(outer_edge)]]
        canvas.path(outer_edge if reached else sides, edge)


def _paint_grid(canvas: Canvas, chart: Chart) -> None:
    for ring, band in enumerate(chart.dial.bands):
        sensors = ring == chart.sensor_ring
        canvas.ring(band.outer, _RIM if band.outer == RIM else _SENSORS if sensors else _GRID)
    spokes = dict.fromkeys(_DIAGONALS, _GRID) | dict.fromkeys((0, 180) * chart.pursuit_line, _LINE)
    for bearing, stroke in spokes.items():
        canvas.path([Point.polar(radius, bearing) for radius in (chart.dial.inner, RIM)], stroke)


def _paint_names(canvas: Canvas, chart: Chart) -> None:
    bands, _, spots = chart.dial
    for arc, name in enumerate(chart.arc_names):
        # No token stands outside the rim, so there the line's word always has a place.
        line = chart.line_names.get(arc)
        words, ink = (f"{name} · {line}", Ink.CAUTION) if line else (name, Ink.LABEL)
        canvas.spray(curved(words, RIM + 15, QUARTER * arc), ink)
    bearings = list(_DIAGONALS)
    if chart.sensor_ring is not None:
        bearings.remove(_SENSORS_AT)
        if place := ring_name_place("sensors", bands[chart.sensor_ring], spots, [_SENSORS_AT]):
            canvas.spray(curved("sensors", *place), Ink.TRACTOR)
    for ring, (name, band) in enumerate(zip(chart.ring_names, bands, strict=True)):
        aside = _STAGGER * (-1) ** ring if band.depth < _THIN else 0
        if place := ring_name_place(name, band, spots, [each + aside for each in bearings]):
            canvas.spray(curved(name, *place), Ink.LABEL)


def paint_shields(canvas: Canvas, chart: Chart) -> None:
    """The viewer's four, on the collar around its token."""
    canvas.stamp(_collar(chart.dial.inner))
    for arc, quadrant in enumerate(chart.quadrants):
        if steps := ceil(_SHIELD_STEPS * quadrant.left):
            canvas.spray(_shield(chart.dial.inner, arc, steps), Ink.SHIELD)


def paint_shield_points(canvas: Canvas, chart: Chart) -> None:
    """Ablative armor is counted outside the shield."""
    for arc, (_, points, armor) in enumerate(chart.quadrants):
        if points is not None:
            at = Point.polar(chart.dial.inner - 25, QUARTER * arc)
            canvas.stamp(tag(str(points), 27, 40, Ink.SHIELD if points else Ink.DANGER), at)
        if armor is not None:
            at = Point.polar(chart.dial.inner + 15, QUARTER * arc - 22)
            canvas.stamp(tag(f"+{armor}", LABEL_TYPE, 54, Ink.SILVER), at)


def ring_name_place(
    name: str, band: Band, spots: Sequence[Spot], bearings: Iterable[int] = _DIAGONALS
) -> tuple[int, int] | None:
    """A radius and a bearing. Half a word is worse than none, so it may have no place."""
    radius = round(max(band.middle, band.outer - 20))
    for bearing in bearings:
        if not covered(_extent(len(name), radius, bearing), spots, _CLEARANCE):
            return radius, bearing
    return None


def _extent(letters: int, radius: int, bearing: int) -> Sequence[Point]:
    """Points along a curved name, its middle first."""
    step = degrees(0.15 * LABEL_TYPE * letters / radius)
    return [Point.polar(radius, bearing + step * n) for n in (0, -1, 1, -2, 2)]


def _runs(zones: Mapping[Cell, Zone], bands: Sequence[Band]) -> dict[tuple[Zone, Band], list[int]]:
    """Neighbouring rings of one zone are painted together, in each arc that has them."""
    runs = defaultdict(list)
    for arc in ARCS:
        for zone, run in groupby(range(RINGS), lambda ring: zones.get((ring, arc))):  # noqa: B023
            if zone:
                rings = list(run)
                runs[zone, Band(bands[rings[0]].inner, bands[rings[-1]].outer)].append(arc)
    return runs


@cache
def _collar(radius: int) -> Sprite:
    sketch, half = Sketch(radius).disc(radius, Ink.SPACE.thinned(170)), _SHIELD_SPAN / 2
    for middle in range(0, 360, QUARTER):
        sketch.sector(Band(radius - 9, radius - 1), middle - half, middle + half, Ink.TRACK)
    return sketch.sprite()


@cache
def _shield(radius: int, arc: int, steps: int) -> Sprite:
    band, half = Band(radius - 9, radius - 1), _SHIELD_SPAN / 2 * steps / _SHIELD_STEPS
    return sector(band, QUARTER * arc - half, QUARTER * arc + half)
