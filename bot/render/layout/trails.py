"""Paths across one ship's template: the last move, and the flight of a shot."""

from math import acos, copysign, degrees, hypot, radians

from bot.render.layout.geometry import QUARTER, Point, Spot, arc
from rules.engine.state.battle import Battle
from rules.engine.state.positions import Position

_SPACING = 42


def former_positions(battle: Battle, callsign: str) -> dict[str, Position]:
    """Where ships lay on this template before the last move, whoever made it."""
    trail = battle.trail
    if trail is None:
        return {}
    if trail.ship == callsign:
        return dict(trail.was)
    if was := trail.was.get(callsign):
        return {trail.ship: Position(was.range, was.other_arc, was.arc)}
    return {}


def path(end: Point, radius: float, quarters: int) -> list[Point]:
    """Evenly spaced points that curve around the centre, from an earlier place to `end`.

    That place was at `radius`, and the ship has since come `quarters` arcs clockwise.
    """
    sweep = QUARTER * ((quarters + 1) % 4 - 1)
    climb = end.radius - radius
    start = end.bearing - sweep
    steps = round(hypot(climb, radians(sweep) * (radius + climb / 2)) / _SPACING)
    return [
        Point.polar(radius + climb * step / steps, start + sweep * step / steps)
        for step in range(steps)
    ]


def clear_of(hub: Spot, start: Point, end: Point, margin: float) -> list[Point]:
    """A way between two other ships. One that crossed the viewer would seem to be the viewer's."""
    berth = min(hub.diameter / 2 + margin, start.radius - 1, end.radius - 1)
    return _around_the_middle(start, end, berth)


def _around_the_middle(start: Point, end: Point, radius: float) -> list[Point]:
    """The shortest way between two points that comes no nearer to the centre than `radius`."""
    sweep = (end.bearing - start.bearing + 180) % 360 - 180
    leave, rejoin = (
        copysign(degrees(acos(radius / max(radius, at.radius))), sweep) for at in (start, end)
    )
    if abs(sweep) <= abs(leave + rejoin):
        return [start, end]
    return [start, *arc(radius, start.bearing + leave, start.bearing + sweep - rejoin), end]
