"""Which cells of a Starfinder ship's scope its weapons cover."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from bot.render.layout.rings import Cell
from bot.render.scene import Zone
from rules.engine.state.positions import ARCS, Position
from rules.starfinder.battle import StarfinderBattle
from rules.starfinder.design import Arc
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.systems import Condition
from rules.starfinder.weapons.aiming import extra_range, out_of_action, system_of
from rules.starfinder.weapons.mounts import Gun
from rules.starfinder.weapons.traits import Use

EDGES = (5, 10, 20, 40)
"""Where the rings end: short, medium and long range, and the furthest passive sensors."""


class _Reach(NamedTuple):
    """A gun's range in one arc, without a penalty and in all."""

    gun: Gun
    best: int
    most: int


def ring_of(hexes: int) -> int:
    return bisect_left(EDGES, hexes)


def zones(
    battle: StarfinderBattle, ship: StarfinderShip, around: Mapping[str, Position]
) -> dict[Cell, Zone]:
    """A cell is judged by its furthest contact, or if it is empty, at its edge."""
    guns = [gun for gun in ship.guns.values() if _works(battle, ship, gun)]
    if not guns:
        return {}
    nearest_first = sorted(around.items(), key=lambda contact: contact[1].range)
    furthest = {(ring_of(at.range), at.arc): key for key, at in nearest_first}
    found = {}
    for arc in ARCS:
        reaches = list(_reaches(ship, guns, ship.quadrant(arc)))
        for ring, hexes in enumerate((*EDGES, EDGES[-1] + 1) if reaches else ()):
            able = reaches
            if key := furthest.get((ring, arc)):
                hexes, size = around[key].range, battle.ships[key].design.size
                able = [reach for reach in reaches if reach.gun.can_track(size)]
            if best := [reach.best for reach in able if hexes <= reach.most]:
                found[ring, arc] = Zone.REACHED if hexes <= max(best) else Zone.AT_A_PENALTY
    return found


def _reaches(ship: StarfinderShip, guns: Iterable[Gun], arc: Arc) -> Iterator[_Reach]:
    for gun in guns:
        if arc in gun.field_of_fire and (ship.shields.at(arc) or not gun.traits.shield_fed):
            extra = extra_range(ship, gun)
            yield _Reach(gun, gun.increment + extra if arc in gun.arcs else 0, gun.reach(extra))


def _works(battle: StarfinderBattle, ship: StarfinderShip, gun: Gun) -> bool:
    """Mines are laid, and so reach nowhere."""
    wrecked = ship.state_of(system_of(ship, gun)) is Condition.WRECKED
    laid = gun.traits.use is Use.LAID
    return ship.active and not (wrecked or laid or out_of_action(battle, ship, gun))
