"""The words around the dial: a heading, a readout in each corner, and notes underneath."""

from collections.abc import Sequence
from math import ceil

from bot.render.layout.geometry import EDGE, WIDTH, Point
from bot.render.paint.canvas import Canvas
from bot.render.paint.lettering import label, text
from bot.render.paint.tokens import nameplate
from bot.render.palette import Ink
from bot.render.scene import Readout, Scene

HEADING = 60
MARGIN = WIDTH // 2 - 16
"""How far from the middle words may run."""

_CORNERS = [Point(x, y) for y in (-396, 354) for x in (-MARGIN, MARGIN)]
_ALLIES, _LINE, _PADDING = 92, 38, 4
_NAMEPLATE = 90
_NOTE_TYPE = 31
_MOST_OBJECTIVES = 3


def footer_height(scene: Scene) -> int:
    lines = ceil(len(scene.chart.conditions) / 2) + len(scene.objectives[:_MOST_OBJECTIVES])
    return _ALLIES * bool(scene.chart.allies) + (lines and lines * _LINE + 2 * _PADDING)


def paint(canvas: Canvas, scene: Scene) -> None:
    ink = scene.chart.viewer.look.ink
    _paint_heading(canvas, scene, ink)
    _paint_corners(canvas, scene.corners)
    if height := footer_height(scene):
        canvas.cover(EDGE, EDGE + height, Ink.SPACE.rgb)
        canvas.cover(EDGE, EDGE + 4, Ink.SPACE.mixed(ink, 0.5))
        _paint_footer(canvas, scene)


def _paint_heading(canvas: Canvas, scene: Scene, ink: Ink) -> None:
    canvas.cover(-EDGE - HEADING, -EDGE - 4, Ink.SPACE.rgb)
    canvas.cover(-EDGE - 4, -EDGE, ink.rgb)
    y, room = -EDGE - HEADING / 2 - 2, 2 * MARGIN - _NAMEPLATE
    if scene.round:
        round_ = text(f"ROUND {scene.round}", 34, Ink.LABEL)
        canvas.stamp_from(round_, Point(MARGIN, y), -1)
        room -= 60 * ceil(round_.width / 60 + 0.5)
    canvas.stamp_from(text(scene.title, 41, Ink.WHITE, room), Point(_NAMEPLATE - MARGIN, y))
    viewer = scene.chart.viewer
    plate = nameplate(viewer.callsign, viewer.look, 58, solid=True)
    canvas.stamp(plate, Point(_NAMEPLATE / 2 - MARGIN - 10, y))


def _paint_corners(canvas: Canvas, readouts: Sequence[Readout | None]) -> None:
    for at, readout in zip(_CORNERS, readouts, strict=True):
        if readout:
            inward = 1 if at.x < 0 else -1
            canvas.stamp_from(label(readout.name), at, inward)
            value = text(readout.value.upper(), 38, readout.ink, 214)
            canvas.stamp_from(value, at.moved(0, 36), inward)


def _paint_footer(canvas: Canvas, scene: Scene) -> None:
    at = Point(-MARGIN, EDGE + _PADDING + _LINE / 2)
    if scene.chart.allies:
        canvas.stamp_from(label("allies"), Point(-MARGIN, EDGE + _ALLIES / 2))
        at = at.moved(0, _ALLIES)
    for place, (words, ink) in enumerate(scene.chart.conditions):
        line, column = divmod(place, 2)
        note = text(words.capitalize(), _NOTE_TYPE, ink, MARGIN - 18)
        canvas.stamp_from(note, at.moved(column * MARGIN, line * _LINE))
    at = at.moved(0, ceil(len(scene.chart.conditions) / 2) * _LINE)
    for line, words in enumerate(scene.objectives[:_MOST_OBJECTIVES]):
        objective = text(f"» {words}", _NOTE_TYPE, Ink.WHITE, 2 * MARGIN)
        canvas.stamp_from(objective, at.moved(0, line * _LINE))
