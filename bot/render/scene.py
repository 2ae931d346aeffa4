"""All that one picture says, as plain data. Tests read this; `paint` only colours it in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from bot.render.layout.geometry import Point, Spot
from bot.render.layout.rings import Cell, Dial
from bot.render.layout.silhouettes import Silhouette
from bot.render.palette import Ink
from bot.render.sides import Look
from rules.engine.state.events import Means
from rules.engine.state.ship import Status
from rules.engine.state.terrain import Terrain


class Mark(Enum):
    """A state that a token wears as a badge."""

    HIDDEN = auto()
    OUT_OF_CONTACT = auto()
    IONIZED = auto()
    OUT_OF_CONTROL = auto()
    SHAKEN = auto()
    DAMAGED_SYSTEMS = auto()
    MINES = auto()
    CARRYING = auto()
    BOARDED = auto()


class Likeness(NamedTuple):
    """A ship as it looks from anywhere."""

    silhouette: Silhouette
    bulk: float
    """From 0 for the smallest of ships to 1 for the largest."""


class Token(NamedTuple):
    callsign: str
    look: Look
    figure: Likeness
    status: Status
    hull: float
    shields: float
    """The shares that are left."""
    heading: int = 0
    """Quarter turns clockwise from the top of the picture."""
    marks: tuple[Mark, ...] = ()
    art: int = 0
    hexes: tuple[int, ...] = ()
    """Its distance, and what that will be if moves are under way."""

    @property
    def lit(self) -> bool:
        """Any other ship is grey."""
        return self.status is Status.ACTIVE and Mark.OUT_OF_CONTACT not in self.marks


class HazardMark(NamedTuple):
    name: str


class Salvo(NamedTuple):
    """The missiles that one ship has flying at another."""

    firer: str
    target: str
    missiles: int
    gap: int
    """The hexes that the nearest has yet to fly."""


class Bond(Enum):
    PURSUIT = auto()
    TRACTOR = auto()
    WING = auto()


class Tether(NamedTuple):
    bond: Bond
    start: str
    end: str


class Shot(NamedTuple):
    ship: str
    target: str
    hit: bool
    round: int
    critical: bool = False
    means: Means = Means.BEAM
    shielded: bool = False
    """It hit a shield, which held."""


class TrailMark(NamedTuple):
    callsign: str
    path: Sequence[Point]


class Zone(Enum):
    """How well the viewer's weapons cover a cell."""

    REACHED = auto()
    AT_A_PENALTY = auto()


class Readout(NamedTuple):
    name: str
    value: str
    ink: Ink = Ink.WHITE


class Quadrant(NamedTuple):
    """The viewer's defenses toward one arc. Its numbers are None where they are not known."""

    left: float
    points: int | None = None
    armor: int | None = None


class Footnote(NamedTuple):
    words: str
    ink: Ink


@dataclass(frozen=True, kw_only=True)
class Chart:
    """What a rule set has to say of one ship's surroundings."""

    dial: Dial
    ring_names: Sequence[str]
    arc_names: Sequence[str]
    zones: Mapping[Cell, Zone]
    tokens: Mapping[str, Token]
    links: Sequence[Tether]
    trails: Sequence[TrailMark]
    speed: str
    conditions: Sequence[Footnote]
    markers: Mapping[str, HazardMark | Salvo] = field(default_factory=dict)
    """What takes a spot without being a ship. No callsign is as long as these keys."""
    pursuit_line: bool = False
    line_names: Mapping[int, str] = field(default_factory=dict)
    """By arc, the word for each half of the line of pursuit that is in use."""
    sensor_ring: int | None = None
    """The ring at whose outer edge its sensors end."""
    quadrants: Sequence[Quadrant] = ()
    defense: Readout | None = None
    allies: Sequence[Spot] = ()
    """The ships that have no distance from it. They take the corner that `defense` would."""

    @property
    def viewer(self) -> Token:
        return self.tokens[self.dial.hub.keys[0]]

    @property
    def spots(self) -> list[Spot]:
        return [self.dial.hub, *self.dial.spots, *self.allies]

    def tokens_on(self, spot: Spot) -> list[Token]:
        return [self.tokens[key] for key in spot.keys if key in self.tokens]


class Scene(NamedTuple):
    title: str
    round: str
    terrain: Terrain | None
    chart: Chart
    shots: Sequence[Shot]
    corners: Sequence[Readout | None]
    """In reading order."""
    objectives: Sequence[str]

    def __hash__(self) -> int:
        """Of enough to tell most scenes apart. Equality compares the whole."""
        return hash((self.title, self.round, *self.chart.tokens.values()))
