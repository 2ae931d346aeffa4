"""The last move, as paths across one ship's template."""

from math import hypot, radians

from bot.render.layout.geometry import QUARTER, Point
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
