"""The measures of the dial. Points are pixels from its centre, x to the right and y down."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise, starmap
from math import atan2, ceil, cos, degrees, dist, hypot, radians, sin
from typing import NamedTuple

WIDTH = 900
"""A phone shows it about 270 points wide, at up to three pixels to the point."""
EDGE = 420
"""How far the sky runs above and below the centre."""
RIM = 392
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

    def bearing_to(self, other: "Point") -> float:
        return other.moved(-self.x, -self.y).bearing

    def toward(self, other: "Point", length: float) -> "Point":
        share = length / dist(self, other)
        return self.moved((other.x - self.x) * share, (other.y - self.y) * share)


CENTRE = Point(0, 0)


@lru_cache(maxsize=128)
def arc(radius: float, start: float, end: float) -> Sequence[Point]:
    """Points along a circle about the centre, from one bearing to another."""
    steps = ceil(abs(end - start) / 5) or 1
    return [Point.polar(radius, start + (end - start) * step / steps) for step in range(steps + 1)]


def along(path: Sequence[Point], length: float) -> Point:
    """The point so far along a path, or else its end."""
    for start, end in pairwise(path):
        if length < dist(start, end):
            return start.toward(end, length)
        length -= dist(start, end)
    return path[-1]


def length_of(path: Sequence[Point]) -> float:
    return sum(starmap(dist, pairwise(path)))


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

    def sector(self, start: float, end: float) -> list[Point]:
        """The outline of its part between two bearings."""
        return [*arc(self.outer, start, end), *arc(self.inner, end, start)]


class Spot(NamedTuple):
    """The place of one token."""

    at: Point
    diameter: int
    keys: tuple[str, ...]
    """More than one make a counted stack."""

    def rim(self, facing: Point) -> Point:
        """Where a line toward a point leaves it."""
        return self.at.toward(facing, self.diameter / 2)


def seat(keys: Sequence[str], places: Sequence[Point], diameter: int) -> list[Spot]:
    """One to a place, in order, and on the last place all that are left."""
    last = len(places) - 1
    return [
        Spot(at, diameter, tuple(keys[i:]) if i == last else (keys[i],))
        for i, at in enumerate(places[: len(keys)])
    ]


def covered(points: Sequence[Point], spots: Iterable[Spot], margin: float) -> bool:
    """Whether any token comes within the margin of any of these points."""
    first = points[0]
    span = margin + max(dist(first, at) for at in points)
    near = (spot for spot in spots if dist(first, spot.at) < spot.diameter / 2 + span)
    return any(dist(at, spot.at) < spot.diameter / 2 + margin for spot in near for at in points)
