"""A token's gauges, and the places near it where a badge or a distance leaves them in sight."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import acos, degrees, dist, hypot
from typing import NamedTuple

from bot.render.layout.geometry import RIM, Band, Point, Spot, arc

NAMEPLATE_HEIGHT = 35

_BEARINGS = (50, -50, 25, -25, 0, 75, -75, 100, -100, 125, -125)
"""Where a pin stands, by preference: the corners first, since a bow may point along an axis."""
_NEAR = 90
"""No pin reaches this far beyond its token."""
_STRAYING = 3
"""A pin is this much worse over something else than over its own token."""


class Pin(NamedTuple):
    """A shape with round ends: a disc, if it is no wider than it is high."""

    at: Point
    width: float
    height: float

    def overlap(self, other: "Pin") -> float:
        """How deep the two run into each other."""
        straight = (self.width - self.height + other.width - other.height) / 2
        across = max(0, abs(self.at.x - other.at.x) - straight)
        return max(0, (self.height + other.height) / 2 - hypot(across, self.at.y - other.at.y))


def gauge_band(diameter: int) -> Band:
    return Band(diameter / 2 - 3 - diameter / 28, diameter / 2)


def gauge_span(diameter: int) -> tuple[float, float]:
    """The bearings of the right gauge's foot, above the nameplate, and of its top."""
    below_middle = nameplate_place(diameter).y - NAMEPLATE_HEIGHT / 2
    return min(122, degrees(acos(-below_middle / (diameter / 2)))), 10


def nameplate_place(diameter: int) -> Point:
    return Point(0, diameter / 2 - 8)


def pin(sizes: Mapping[Spot, Sequence[tuple[int, int]]]) -> dict[Spot, list[Pin]]:
    """Place things of these widths and heights by each spot, and none on any hull gauge."""
    pins: dict[Spot, list[Pin]] = {spot: [] for spot in sizes}
    for spot in filter(sizes.get, sizes):
        near = [s for s in sizes if dist(s.at, spot.at) < (s.diameter + spot.diameter) / 2 + _NEAR]
        taken = [_disc(other, margin=5) for other in near if other != spot]
        taken += (each for other in near for each in (_nameplate(other), *pins[other]))
        for size in sizes[spot]:
            pins[spot].append(_best(size, spot, near, taken))
            taken.append(pins[spot][-1])
    return pins


def _best(size: tuple[int, int], spot: Spot, near: Sequence[Spot], taken: Sequence[Pin]) -> Pin:
    """The first that covers nothing, or else the least harmful that hides no hull gauge."""
    for place in _places(spot, *size):
        if not _harm(place, spot, taken):
            return place
    allowed = (p for p in _places(spot, *size) if not any(_hides_hull(p, other) for other in near))
    return min(allowed, key=lambda place: _harm(place, spot, taken))


def _places(spot: Spot, width: int, height: int) -> Iterator[Pin]:
    """Touching the rim, and then astride it over the shields.

    The last is inside the token and narrowed to fit, so there is a place in any crowd.
    """
    radius, straight = spot.diameter / 2, (width - height) / 2
    for bearing in _BEARINGS:
        x, y = Point.polar(radius + height / 2 + 1, bearing)
        yield Pin(spot.at.moved(x + straight * max(-1, min(1, bearing / 50)), y), width, height)
    for bearing in (35, 65, 95):
        yield Pin(spot.at.moved(*Point.polar(radius - 6, bearing)), width, height)
    width = min(width, int(2 * gauge_band(spot.diameter).inner))
    yield Pin(spot.at.moved(radius - width / 2 - 2, 0), width, height)


def _harm(place: Pin, spot: Spot, taken: Sequence[Pin]) -> float:
    """What it covers, counting the words around the dial."""
    beyond = max(0, abs(place.at.y) + place.height / 2 - RIM)
    beyond += max(0, abs(place.at.x) + place.width / 2 - max(RIM, abs(spot.at.x)))
    return place.overlap(_disc(spot)) + _STRAYING * (beyond + sum(map(place.overlap, taken)))


def _hides_hull(place: Pin, spot: Spot) -> bool:
    if not place.overlap(_disc(spot)):
        return False
    relative = place._replace(at=place.at.moved(-spot.at.x, -spot.at.y))
    return any(map(relative.overlap, _hull_gauge(spot.diameter)))


@cache
def _hull_gauge(diameter: int) -> list[Pin]:
    """As a chain of discs about the centre."""
    band, (foot, top) = gauge_band(diameter), gauge_span(diameter)
    return [Pin(at, band.depth + 2, band.depth + 2) for at in arc(band.middle, -foot, -top)]


def _disc(spot: Spot, margin: int = 0) -> Pin:
    return Pin(spot.at, spot.diameter + 2 * margin, spot.diameter + 2 * margin)


def _nameplate(spot: Spot) -> Pin:
    """The viewer wears none, and keeps the place clear all the same."""
    at = spot.at.moved(*nameplate_place(spot.diameter))
    return Pin(at, min(spot.diameter, 80), NAMEPLATE_HEIGHT)
