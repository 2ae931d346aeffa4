"""The words around the dial: a heading, a readout in each corner, and notes underneath."""

from collections.abc import Sequence
from math import ceil

from bot.render.layout.geometry import EDGE, WIDTH, Point
from bot.render.paint.canvas import Canvas
from bot.render.paint.lettering import label, text
from bot.render.paint.tags import nameplate
from bot.render.palette import Ink
from bot.render.scene import Readout, Scene

HEADING = 60
MARGIN = WIDTH // 2 - 16
"""How far from the middle words may run."""

_CORNERS = [Point(x, y) for y in (-396, 354) for x in (-MARGIN, MARGIN)]
_ALLIES = Point(196, 402)
_LINE, _PADDING = 38, 4
_NAMEPLATE = 90
_NOTE_TYPE = 31
_MOST_OBJECTIVES = 3


def footer_height(scene: Scene) -> int:
    lines = ceil(len(scene.chart.conditions) / 2) + len(_objectives(scene))
    return lines and lines * _LINE + 2 * _PADDING


def paint(canvas: Canvas, scene: Scene) -> None:
    ink = scene.chart.viewer.look.ink
    _paint_heading(canvas, scene, ink)
    _paint_corners(canvas, scene.corners)
    if scene.chart.allies:
        canvas.write(label("allies"), ink, _ALLIES, -1)
    if height := footer_height(scene):
        canvas.cover(EDGE, EDGE + height, Ink.SPACE)
        canvas.cover(EDGE, EDGE + 4, Ink.SPACE.mixed(ink, 0.5))
        _paint_footer(canvas, scene)


def _paint_heading(canvas: Canvas, scene: Scene, ink: Ink) -> None:
    canvas.cover(-EDGE - HEADING, -EDGE - 4, Ink.SPACE)
    canvas.cover(-EDGE - 4, -EDGE, ink)
    y, room = -EDGE - HEADING / 2 - 2, 2 * MARGIN - _NAMEPLATE
    if scene.round:
        round_ = text(f"ROUND {scene.round}", 34)
        canvas.write(round_, Ink.LABEL, Point(MARGIN, y), -1)
        room -= 60 * ceil(round_.width / 60 + 0.5)
    canvas.write(text(scene.title, 41, room), Ink.WHITE, Point(_NAMEPLATE - MARGIN, y))
    viewer = scene.chart.viewer
    plate = nameplate(viewer.callsign, viewer.look, 58, solid=True)
    canvas.stamp(plate, Point(_NAMEPLATE / 2 - MARGIN - 10, y))


def _paint_corners(canvas: Canvas, readouts: Sequence[Readout | None]) -> None:
    for at, readout in zip(_CORNERS, readouts, strict=True):
        if readout:
            inward = 1 if at.x < 0 else -1
            canvas.write(label(readout.name), Ink.LABEL, at, inward)
            canvas.write(text(readout.value.upper(), 38, 214), readout.ink, at.moved(0, 36), inward)


def _paint_footer(canvas: Canvas, scene: Scene) -> None:
    at = Point(-MARGIN, EDGE + _PADDING + _LINE / 2)
    for place, (words, ink) in enumerate(scene.chart.conditions):
        line, column = divmod(place, 2)
        note = text(words[0].upper() + words[1:], _NOTE_TYPE, MARGIN - 18)
        canvas.write(note, ink, at.moved(column * MARGIN, line * _LINE))
    at = at.moved(0, ceil(len(scene.chart.conditions) / 2) * _LINE)
    for line, words in enumerate(_objectives(scene)):
        canvas.write(text(words, _NOTE_TYPE, 2 * MARGIN), Ink.WHITE, at.moved(0, line * _LINE))


def _objectives(scene: Scene) -> list[str]:
    lines = [f"» {words}" for words in scene.objectives]
    if len(lines) > _MOST_OBJECTIVES + 1:
        lines[_MOST_OBJECTIVES:] = [f"…and {len(lines) - _MOST_OBJECTIVES} more objectives"]
    return lines
