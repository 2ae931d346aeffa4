"""The autopilot's quick estimate of what a ship's guns can do, and where."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import inf
from typing import NamedTuple

from rules.engine.actions.action import Request
from rules.engine.actions.checks import D20
from rules.engine.dice.formula import parse
from rules.engine.state.figures import SPECIAL
from rules.engine.state.positions import ARCS
from rules.starwars.battle import StarWarsBattle
from rules.starwars.crew import budget
from rules.starwars.design import Cell, Weapon, WeaponKind
from rules.starwars.scales import RANGES
from rules.starwars.ship import GUNNER, StarWarsShip

DISTANCES = range(len(RANGES))

_ION_WORTH = 0.75
"""Ion damage wins no fight alone."""


class Guns:
    def __init__(
        self, battle: StarWarsBattle, ship: StarWarsShip, *, sparing: bool = False
    ) -> None:
        """A ship that is `sparing` does not count on its limited ammunition."""
        self._battle, self._ship = battle, ship
        self._weapons = ship.loaded
        if sparing:
            self._weapons = {key: w for key, w in self._weapons.items() if not w.ammunition}
        self.hands = [member.seat for member in ship.crew].count(GUNNER) or 1
        self._table = _tabulated(tuple(self._weapons.values()), self.hands)
        self._cells: dict[str, Cell] = {}

    @property
    def armed(self) -> bool:
        return any(self._table.most)

    def weight(self, distance: int, arc: int) -> float:
        """The firepower in one cell of the template."""
        return self._table.weights[distance, arc]

    def most(self, distance: int) -> float:
        """The firepower at a range, in its best arc."""
        return self._table.most[distance]

    def turns_to_cripple(self, target: StarWarsShip) -> float:
        best = max(self._table.most)
        return len(D20) * (target.hull + target.shields) / best if best else inf

    def maneuvers_to_bear(self, target: StarWarsShip) -> int:
        """How many it takes to have a shot, if all go well."""
        return self._table.maneuvers[self._cell(target)]

    def best_range(self, target: StarWarsShip) -> int:
        """Where it has the largest share of the two ships' firepower, and then the most."""
        now, shares = self._cell(target)[0], self._shares(target)
        return max(DISTANCES, key=lambda d: (shares[d], self.most(d), -abs(d - now)))

    def well_placed(self, target: StarWarsShip) -> bool:
        """Its best guns bear, and no other range would favor it more."""
        if target.captor == self._ship.callsign:
            return False  # It has yet to be reeled in.
        cell, shares = self._cell(target), self._shares(target)
        return self.weight(*cell) == self.most(cell[0]) > 0 and shares[cell[0]] == max(shares)

    def _shares(self, target: StarWarsShip) -> list[float]:
        pairs = zip(self._table.most, Guns(self._battle, target)._table.most, strict=True)
        return [ours and round(ours / (ours + theirs), 1) for ours, theirs in pairs]

    def shots(self, targets: Sequence[StarWarsShip]) -> Iterator[Request]:
        """For each target in turn, the weapons that are worth firing at it, heaviest first."""
        ship = self._ship
        if not any(budget.has_attack_action(ship, member) for member in ship.crew):
            return
        spent = budget.fired(ship)
        for target in targets:
            if (cell := self._cell(target)) not in self._table.covered:
                continue
            captive = target.captor == ship.callsign
            usable = {
                key: _worth(weapon, cell[0])
                for key, weapon in self._weapons.items()
                if key not in spent and cell in weapon.cells and _of_use(weapon, target)
                if not (captive and _lethal(weapon))  # It is wanted in one piece.
            }
            for key in sorted(usable, key=usable.__getitem__, reverse=True):
                yield Request(budget.FIRE, {"target": target.callsign, "weapon": key})

    def _cell(self, target: StarWarsShip) -> Cell:
        if (callsign := target.callsign) not in self._cells:
            self._cells[callsign] = self._battle.cell(self._ship, target)
        return self._cells[callsign]


class _Table(NamedTuple):
    """All that follows from the weapons alone."""

    weights: Mapping[Cell, float]
    most: Sequence[float]
    maneuvers: Mapping[Cell, int]
    covered: frozenset[Cell]
    """By any weapon, lethal or not."""


@lru_cache(maxsize=256)
def _tabulated(weapons: tuple[Weapon, ...], hands: int) -> _Table:
    """A cell's weight is the worth of the heaviest weapons that so many hands can fire into it."""

    def weight(cell: Cell) -> float:
        bearing = (weapon for weapon in weapons if _lethal(weapon) and cell in weapon.cells)
        return sum(sorted(_worth(weapon, cell[0]) for weapon in bearing)[-hands:])

    weights = {cell: weight(cell) for cell in product(DISTANCES, ARCS)}
    most = [max(weights[distance, arc] for arc in ARCS) for distance in DISTANCES]

    def maneuvers(distance: int, arc: int) -> int:
        steps = (abs(d - distance) + (not weights[d, arc]) for d in DISTANCES if most[d])
        return min(steps, default=len(DISTANCES))

    covered = frozenset(cell for weapon in weapons for cell in weapon.cells)
    return _Table(weights, most, {cell: maneuvers(*cell) for cell in weights}, covered)


def _lethal(weapon: Weapon) -> bool:
    return weapon.kind is WeaponKind.NORMAL and weapon.damage != SPECIAL


def _of_use(weapon: Weapon, target: StarWarsShip) -> bool:
    if weapon.kind is WeaponKind.TRACTOR:
        return not (target.captor or target.is_object)
    if weapon.kind is WeaponKind.ION:
        return not (target.ionized or target.is_object)
    return _lethal(weapon)


def _worth(weapon: Weapon, distance: int) -> float:
    """Mean damage, weighted by how many faces would hit a typical Defense of 22."""
    if weapon.damage == SPECIAL:
        return inf  # A tractor beam goes first, since a catch spares the other guns.
    faces = max(1, weapon.attack + weapon.reach[distance] - 1)
    return faces * parse(weapon.damage).mean * (_ION_WORTH if weapon.kind is WeaponKind.ION else 1)
