"""The dial: five rings of four cells, each ring as deep as its tokens need."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from math import asin, degrees
from typing import NamedTuple

from bot.render.layout.geometry import CENTRE, QUARTER, RIM, Band, Point, Spot, seat
from rules.engine.state.positions import FRONT, REAR

RINGS = 5

Cell = tuple[int, int]
"""A ring and an arc."""

_GAP = 3
_EMPTY = 22
"""The depth of a ring that holds only its name."""
_ELBOW_ROOM = 40
"""Tokens stand this far apart when they can."""
_MOST_IN_A_CELL = 16
_LEAN = 16


class _Fit(NamedTuple):
    diameter: int
    hub: int
    """The diameter of the viewer's own token."""
    padding: int
    run_up: int
    """Room around the hub, for a shot to be seen in."""


_FITS = (
    *(
        _Fit(diameter, max(diameter, 100), padding, run_up=64 if diameter > 116 else 16)
        for diameter in (140, 116, 100, 84, 72)
        for padding in (18, 0)
    ),
    _Fit(72, 72, 0, 0),
    _Fit(60, 84, 0, 0),
    _Fit(60, 60, 0, 0),
)
"""The roomiest first."""
_CRAMPED = _Fit(54, 54, 0, 0)
"""It holds two in every cell at once, so that no stack need stand on the line of pursuit."""


class Dial(NamedTuple):
    bands: Sequence[Band]
    hub: Spot
    spots: list[Spot]

    @property
    def inner(self) -> int:
        """The radius at which the rings begin."""
        return round(self.bands[0].inner)

    @property
    def collar(self) -> Spot:
        """The hub with the room around it, which is what shots and badges meet."""
        return self.hub._replace(diameter=2 * self.inner)


class _Crowd(NamedTuple):
    """What a cell must hold."""

    tokens: int
    lined: bool
    """The line of pursuit runs through it, and must be kept clear."""
    on_line: bool
    """But for its first token, which stands on the line."""


_Ring = frozenset[_Crowd]


def lay_out(
    viewer: str,
    cells: Mapping[str, Cell],
    *,
    prominent: Collection[str] = (),
    pursuit: Collection[str] | None = None,
    collar: int = 0,
) -> Dial:
    """Put everything in its cell, in order. An overfull cell stacks the `prominent` last.

    With `pursuit` there is a line from bow to stern, on which only those may stand. `collar` is
    the room that the viewer needs around its own token.
    """
    held = defaultdict(list)
    for key in sorted(cells, key=lambda key: key not in (pursuit or ())):
        held[cells[key]].append(key)
    crowds = {}
    for (ring, arc), keys in held.items():
        lined = pursuit is not None and arc in (FRONT, REAR)
        crowds[ring, arc] = _Crowd(len(keys), lined, lined and keys[0] in (pursuit or ()))
    rings = (frozenset(c for cell, c in crowds.items() if cell[0] == n) for n in range(RINGS))
    (diameter, hub, *_), bands = _plan(tuple(rings), collar)
    spots = []
    for (ring, arc), keys in held.items():
        column = sorted(other for other, its_arc in held if its_arc == arc)
        lean = (-1, 1)[column.index(ring) % 2] if len(column) > 1 else 0
        places = _places(bands[ring], arc, diameter, crowds[ring, arc], lean)
        if len(keys) > len(places):
            keys.sort(key=lambda key: (key not in (pursuit or ()), key not in prominent))
        spots += seat(keys, places, diameter)
    return Dial(bands, Spot(CENTRE, hub, (viewer,)), spots)


@lru_cache(maxsize=1024)
def _plan(rings: Sequence[_Ring], collar: int) -> tuple[_Fit, Sequence[Band]]:
    """The roomiest fit that holds everything, or else everything but the fewest stacked."""
    fullest = max((crowd.tokens for ring in rings for crowd in ring), default=0)
    for fit in _FITS if fullest > 2 else (*_FITS, _CRAMPED):
        if bands := _bands(rings, fit, collar):
            return fit, bands
    most = min(_MOST_IN_A_CELL, fullest - 1)
    fewer = [frozenset(c._replace(tokens=min(c.tokens, most)) for c in ring) for ring in rings]
    return _plan(tuple(fewer), collar)


def _bands(rings: Sequence[_Ring], fit: _Fit, collar: int) -> Sequence[Band] | None:
    """From the rim inward each ring takes what it needs, and the innermost all that is left."""
    hub, outer = fit.hub / 2 + collar, float(RIM)
    bands = []
    for ring in reversed(rings):
        inner = outer - _EMPTY - fit.padding // 4
        for crowd in ring:
            places = _pack(Band(hub, outer), fit.diameter, crowd, inset=0)
            if len(places) < crowd.tokens:
                return None
            inner = min(inner, places[-1][0] - fit.diameter / 2 - 1 - fit.padding)
        bands.append(Band(inner, outer))
        outer = inner
    if outer < hub + fit.run_up:
        return None
    return Band(hub, bands.pop().outer), *reversed(bands)


@lru_cache(maxsize=1024)
def _places(band: Band, arc: int, diameter: int, crowd: _Crowd, lean: int) -> Sequence[Point]:
    """Off the ring's outer edge, if that costs no place.

    The cells of one arc `lean` to either side in turn, so that a shot at one misses the others.
    """
    inset = max(0, min(_ELBOW_ROOM / 4, (band.depth - diameter) / 2 - _GAP))
    places = max((_pack(band, diameter, crowd, by) for by in (inset, 0)), key=len)
    if crowd.lined:
        return [Point.polar(r, QUARTER * arc + (-at if lean > 0 else at)) for r, at in places]
    room = min(QUARTER / 2 - _clearance(diameter, radius) - abs(at) for radius, at in places)
    middle = QUARTER * arc + lean * min(room, _LEAN)
    return [Point.polar(radius, middle + at) for radius, at in places]


def _pack(band: Band, diameter: int, crowd: _Crowd, inset: float) -> list[tuple[float, float]]:
    """Radii, and bearings from the arc's middle. Rows run inward from the cell's widest part."""
    places: list[tuple[float, float]] = []
    radius = band.outer - _GAP - diameter / 2 - inset
    while len(places) < crowd.tokens and radius - diameter / 2 >= band.inner:
        row = crowd._replace(tokens=crowd.tokens - len(places), on_line=crowd.on_line > len(places))
        places += ((radius, offset) for offset in _row(radius, diameter, row))
        radius -= diameter + _GAP
    return places


def _row(radius: float, diameter: int, crowd: _Crowd) -> list[float]:
    """Side by side in their given order, so that a wing's links cross nobody."""
    clear = _clearance(diameter, radius)
    edge = QUARTER / 2 - clear
    tight, roomy = (_subtended(diameter + gap, radius) for gap in (_GAP, _ELBOW_ROOM))
    if edge < 0:
        return []
    if not crowd.lined:
        return _between(-edge, edge, crowd.tokens, tight, roomy)
    beside = crowd.tokens - crowd.on_line
    near = tight if crowd.on_line else clear
    left = _between(-edge, -near, (beside + 1) // 2, tight, roomy)
    right = _between(near, edge, beside // 2, tight, roomy)
    return [0.0] * crowd.on_line + left + right


def _between(first: float, last: float, wanted: int, tight: float, roomy: float) -> list[float]:
    """As many of the wanted bearings as fit between two, about their middle."""
    count = min(wanted, int((last - first) // tight) + 1)
    step = min(roomy, (last - first) / max(1, count - 1))
    return [(first + last) / 2 + (place - (count - 1) / 2) * step for place in range(count)]


def _clearance(diameter: int, radius: float) -> float:
    """The degrees that a token must keep from a line through the centre."""
    return _subtended(diameter + 2 * _GAP, radius) / 2


def _subtended(chord: float, radius: float) -> float:
    return 2 * degrees(asin(min(1, chord / 2 / radius)))
