"""Position belongs to pairs: one range for two ships, and one arc each way."""

from collections.abc import Container, Mapping, Sequence
from itertools import compress
from typing import NamedTuple, Self, TypeVar

from rules.engine.model import Frozen, cached_property
from rules.engine.state.links import Linked, Renames

T = TypeVar("T")

FRONT, RIGHT, REAR, LEFT = ARCS = range(4)
"""Arcs are quarter turns clockwise from the bow. Each rule set has its own names for them."""


class Position(NamedTuple):
    """Where another ship lies. The range is a band's index or a distance, as the rules have it."""

    range: int
    arc: int
    """Our arc in which it lies."""
    other_arc: int
    """Its arc in which we lie."""

    def reversed(self) -> "Position":
        """As the other ship has it."""
        return Position(self.range, self.other_arc, self.arc)


class Placement(Frozen):
    """Where a ship was put as it entered, which holds for the ships that come after it."""

    range: int | None = None
    arc: int | None = None
    """Their arc in which it lies."""

    def ahead_of(self, usual: Position) -> Position:
        """Where it lies from one of them, given where it would by default."""
        return Position(
            usual.range if self.range is None else self.range,
            usual.arc if self.arc is None else self.arc,
            usual.other_arc,
        )


class Positions(Linked):
    """Sixty ships have 1,770 ranges and 3,540 arcs, so they are packed."""

    ships: tuple[str, ...] = ()
    ranges: tuple[tuple[int, ...], ...] = ()
    """For each ship, its range to each earlier one."""
    arcs: tuple[str, ...] = ()
    """For each ship, a digit for each ship: the arc in which that one lies."""

    @cached_property
    def _rows(self) -> Mapping[str, int]:
        return {ship: row for row, ship in enumerate(self.ships)}

    def range(self, ship: str, other: str) -> int:
        rows = self._rows
        i, j = rows[ship], rows[other]
        return self.ranges[i][j] if i > j else self.ranges[j][i] if j > i else 0

    def arc(self, ship: str, other: str) -> int:
        """The arc of `ship` in which `other` lies."""
        rows = self._rows
        return int(self.arcs[rows[ship]][rows[other]])

    def between(self, ship: str, other: str) -> Position:
        return Position(self.range(ship, other), self.arc(ship, other), self.arc(other, ship))

    def around(self, ship: str) -> dict[str, Position]:
        """A ship's template: where every other ship lies."""
        i = self.ships.index(ship)
        ranges = (*self.ranges[i], 0, *(row[i] for row in self.ranges[i + 1 :]))
        return {
            other: Position(ranges[j], int(self.arcs[i][j]), int(self.arcs[j][i]))
            for j, other in enumerate(self.ships)
            if j != i
        }

    def placed(
        self,
        ship: str,
        other: str,
        range: int | None = None,
        arc: int | None = None,
        other_arc: int | None = None,
    ) -> Self:
        """With one pair changed. What is not given stays."""
        return self.placed_as_wholes([ship], [other], range, arc, other_arc)

    def placed_as_wholes(
        self,
        ours: Sequence[str],
        theirs: Sequence[str],
        range: int | None,
        arc: int | None,
        other_arc: int | None,
    ) -> Self:
        """With every pair between two groups changed alike."""
        near, far = [*map(self.ships.index, ours)], [*map(self.ships.index, theirs)]
        ranges, arcs = list(self.ranges), list(self.arcs)
        for rows, columns, value in ((near, far, arc), (far, near, other_arc)):
            for row in rows:
                if range is not None:
                    ranges[row] = tuple(_with(ranges[row], columns, range))
                if value is not None:
                    arcs[row] = "".join(_with(arcs[row], columns, str(value)))
        return self.but(ranges=tuple(ranges), arcs=tuple(arcs))

    def rotated(self, ship: str, quarters: int, staying: Container[str] = ()) -> Self:
        """With the ships on one template moved clockwise, but for those `staying`."""
        i = self.ships.index(ship)
        row = "".join(
            arc if other == ship or other in staying else str((int(arc) + quarters) % 4)
            for other, arc in zip(self.ships, self.arcs[i], strict=True)
        )
        return self.but(arcs=(*self.arcs[:i], row, *self.arcs[i + 1 :]))

    def adding(self, ship: str, others: Sequence[Position]) -> Self:
        """With a newcomer, given where each present ship lies from it."""
        longer = (f"{row}{at.other_arc}" for row, at in zip(self.arcs, others, strict=True))
        return self.but(
            ships=(*self.ships, ship),
            ranges=(*self.ranges, tuple(at.range for at in others)),
            arcs=(*longer, "".join(str(at.arc) for at in others) + "0"),
        )

    def relinked(self, renames: Renames) -> Self:
        ships = [renames.get(ship, ship) for ship in self.ships]
        rows = zip(ships, self.ranges, self.arcs, strict=True)
        kept = [(ranges, arcs) for ship, ranges, arcs in rows if ship]
        return self.but(
            ships=tuple(filter(None, ships)),
            ranges=tuple(tuple(compress(ranges, ships)) for ranges, _ in kept),
            arcs=tuple("".join(compress(arcs, ships)) for _, arcs in kept),
        )


def _with(row: Sequence[T], columns: Sequence[int], value: T) -> list[T]:
    """A row of ranges ends before the later ships, whose own rows hold those pairs."""
    changed = list(row)
    for column in columns:
        if column < len(changed):
            changed[column] = value
    return changed
