"""A scene, painted from the bottom up."""

from collections import Counter
from collections.abc import Mapping

from PIL import Image

from bot.render.layout.geometry import EDGE, WIDTH, Spot
from bot.render.paint import dial, gunfire, marks, panels, sky, tokens
from bot.render.paint.canvas import Canvas
from bot.render.paint.tokens import Art
from bot.render.scene import Chart, Salvo, Scene
from rules.engine.state.events import Means
from rules.engine.state.ship import Status

_MOST_LINKS = 12
"""A large battle has dozens, which are only a tangle. The viewer's own come first."""


def paint(scene: Scene, seed: int, art: Art) -> Image.Image:
    chart, height = scene.chart, panels.HEADING + 2 * EDGE + panels.footer_height(scene)
    origin = WIDTH // 2, panels.HEADING + EDGE
    canvas = Canvas(sky.backdrop(seed, scene.terrain, height), origin)
    spots = {key: spot for spot in chart.spots for key in spot.keys}
    spots[chart.viewer.callsign] = chart.dial.collar
    dial.paint(canvas, chart)
    for trail in chart.trails:
        marks.paint_trail(canvas, trail, chart.tokens[trail.callsign].look.ink)
    _paint_links(canvas, chart, spots)
    _paint_shots(canvas, scene, spots)
    _paint_markers(canvas, chart, spots)
    panels.paint(canvas, scene)
    _paint_tokens(canvas, scene, spots, art)
    return canvas.image


def _paint_tokens(canvas: Canvas, scene: Scene, spots: Mapping[str, Spot], art: Art) -> None:
    """Fire goes behind the ships, gauges over them, and words over everything."""
    chart, hub = scene.chart, scene.chart.dial.hub
    held = {spot: chart.tokens_on(spot) for spot in chart.spots}
    alone = {spot: here[0] for spot, here in held.items() if len(here) == 1}
    for spot, token in alone.items():
        if spot is hub and chart.quadrants:
            dial.paint_shields(canvas, chart)
        else:
            tokens.paint_ground(canvas, token, spot)
    _paint_impacts(canvas, scene, spots)
    for spot, token in alone.items():
        tokens.paint_ship(canvas, token, spot, art)
        if spot is not hub or not chart.quadrants:
            tokens.paint_gauges(canvas, token, spot)
    dial.paint_shield_points(canvas, chart)
    for spot, here in held.items():
        if len(here) > 1:
            tokens.paint_stack(canvas, here, spot)
        elif here and spot is not hub:
            tokens.paint_nameplate(canvas, here[0], spot, friend=here[0].look == chart.viewer.look)
    for sprite, at in tokens.pinned(chart):
        canvas.stamp(sprite, at)


def _paint_links(canvas: Canvas, chart: Chart, spots: Mapping[str, Spot]) -> None:
    viewer = chart.viewer.callsign
    own_first = sorted(chart.links, key=lambda link: viewer not in (link.start, link.end))
    for bond, start, end in reversed(own_first[:_MOST_LINKS]):
        if start in spots and end in spots and spots[start] != spots[end]:
            ink, own = chart.tokens[start].look.ink, viewer in (start, end)
            path = marks.course(spots[start], spots[end], spots[viewer])
            marks.paint_link(canvas, bond, path, ink, own=own)


def _paint_markers(canvas: Canvas, chart: Chart, spots: Mapping[str, Spot]) -> None:
    """One that a full cell has no place for is left to the words."""
    for key, marker in chart.markers.items():
        if (spot := spots[key]).keys[0] != key:
            continue
        if isinstance(marker, Salvo):
            marks.paint_smoke(canvas, (spot.at, spots[marker.firer].at))
            ink = chart.tokens[marker.firer].look.ink
            marks.paint_salvo(canvas, marker, spot, spots[marker.target].at, ink)
        else:
            marks.paint_hazard(canvas, spot)


def _paint_shots(canvas: Canvas, scene: Scene, spots: Mapping[str, Spot]) -> None:
    lanes: Counter[frozenset[Spot]] = Counter()
    hub = spots[scene.chart.viewer.callsign]
    for shot in scene.shots:
        one, other = spots[shot.ship], spots[shot.target]
        if one != other:
            pair, ink = frozenset((one, other)), scene.chart.tokens[shot.ship].look.ink
            path = gunfire.flight(shot, one, other, lanes[pair], hub)
            gunfire.paint_shot(canvas, shot, path, ink)
            lanes[pair] += 1


def _paint_impacts(canvas: Canvas, scene: Scene, spots: Mapping[str, Spot]) -> None:
    for shot in scene.shots:
        one, other, target = spots[shot.ship], spots[shot.target], scene.chart.tokens[shot.target]
        if not shot.hit or shot.means is Means.TRACTOR:
            continue
        if target.status is Status.DESTROYED:
            canvas.stamp(gunfire.fireball(min(100, round(0.8 * other.diameter))), other.at)
        elif one != other:
            gunfire.paint_impact(canvas, shot, one, other)
