"""The measures of the dial. Points are pixels from its centre, x to the right and y down."""

from collections.abc import Iterable, Sequence
from math import atan2, cos, degrees, dist, hypot, radians, sin
from typing import NamedTuple

WIDTH = 900
RIM = 419
"""The dial's radius. The names of the arcs stand outside it."""

QUARTER = 90
"""Bearings are degrees clockwise from the bow, so an arc's middle is at `QUARTER * arc`."""


class Point(NamedTuple):
    x: float
    y: float

    @classmethod
    def polar(cls, radius: float, bearing: float) -> "Point":
        return cls(radius * sin(radians(bearing)), -radius * cos(radians(bearing)))

    @property
    def radius(self) -> float:
        return hypot(self.x, self.y)

    @property
    def bearing(self) -> float:
        return degrees(atan2(self.x, -self.y))

    def moved(self, x: float, y: float) -> "Point":
        return Point(self.x + x, self.y + y)

    def turned(self, degrees_clockwise: float) -> "Point":
        return Point.polar(self.radius, self.bearing + degrees_clockwise)

    def toward(self, other: "Point", length: float) -> "Point":
        share = length / dist(self, other)
        return self.moved((other.x - self.x) * share, (other.y - self.y) * share)


CENTRE = Point(0, 0)


class Band(NamedTuple):
    """The ring between two radii."""

    inner: float
    outer: float

    @property
    def middle(self) -> float:
        return (self.inner + self.outer) / 2

    @property
    def depth(self) -> float:
        return self.outer - self.inner


class Spot(NamedTuple):
    """The place of one token."""

    at: Point
    diameter: int
    callsigns: tuple[str, ...]
    """More than one make a counted stack."""
    tag: int = 0
    """The room under the token that belongs to it."""

    def rim(self, facing: Point) -> Point:
        """Where a line toward a point leaves it."""
        under = self.at.moved(0, self.tag)
        start = under if facing.y > under.y else self.at
        return start.toward(facing, self.diameter / 2 - 2)


def seat(
    callsigns: Sequence[str], places: Sequence[Point], diameter: int, tag: int = 0
) -> list[Spot]:
    """One ship to a place, in order, and on the last place all that are left."""
    last = len(places) - 1
    return [
        Spot(at, diameter, tuple(callsigns[i:]) if i == last else (callsigns[i],), tag)
        for i, at in enumerate(places[: len(callsigns)])
    ]


def covered(points: Sequence[Point], spots: Iterable[Spot], margin: float) -> bool:
    """Whether any token comes within the margin of any of these points."""
    return any(dist(at, spot.at) < spot.diameter / 2 + margin for spot in spots for at in points)
