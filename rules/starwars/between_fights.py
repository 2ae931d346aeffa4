"""What a Star Wars ship carries to its next fight, and the house rules for repairing it."""

from collections.abc import Iterator
from functools import partial
from math import ceil
from typing import Any

from rules.engine.dice.rolls import Roll
from rules.engine.upkeep import HOUR, Repair, Upkeep, Work, duration, hull_lost, hull_mended
from rules.engine.words import counted
from rules.starwars.battle import StarWarsBattle, StarWarsMove
from rules.starwars.crew.checks import crew_check
from rules.starwars.scales import HOUSE
from rules.starwars.ship import CREW, StarWarsShip
from rules.starwars.weapons import refitting

_MARGIN = 5
"""Beating the DC by this much does another share of the work."""


class StarWarsUpkeep(Upkeep[StarWarsBattle, StarWarsShip]):
    currency = "credit"
    mechanic = CREW
    points = "Force point"
    points_field = "force_spent"

    def lasting(self, worn: StarWarsShip, fresh: StarWarsShip) -> dict[str, Any]:
        return refitting.unloaded(worn, fresh)

    def damage(self, ship: StarWarsShip) -> list[str]:
        return [
            f"{ship.weapon_labels[key]} {left}/{ship.full_loads[key]}"
            for key, left in ship.ammunition.items()
            if left != ship.full_loads[key]
        ]

    def repairs(self, move: StarWarsMove) -> Iterator[Repair]:
        battle, ship = move.battle, move.ship
        if hull_lost(ship):
            check = crew_check(ship, move.member, HOUSE(battle, "hull-repair-dc"))
            price = counted(HOUSE(battle, "hull-repair-credits"), self.currency)
            terms = (
                f"{duration(_shift(battle))} and {price} a point;"
                f" success mends {_share(move)}, and as many again for each {_MARGIN} over"
            )
            yield Repair("hull", "Repair hull", terms, partial(_repair_hull, move), check)
        if shots := refitting.shots_to_replace(ship):
            cost = shots * HOUSE(battle, "rearm-credits")
            spare = {key: spent for key, spent in ship.shots_spent.items() if spent < 0}
            rearmed = {"shots_spent": spare, "shots_moved": ()}
            work = Work(f"takes on {counted(shots, 'shot')}", HOUR, cost, rearmed)
            yield Repair("rearm", "Rearm", self.bill(HOUR, cost), work)


def _shift(battle: StarWarsBattle) -> int:
    return HOUR * HOUSE(battle, "hull-repair-hours")


def _share(move: StarWarsMove) -> int:
    return ceil(move.ship.max_hull * HOUSE(move.battle, "hull-repair-percent") / 100)


def _repair_hull(move: StarWarsMove, roll: Roll) -> Work:
    battle, ship = move.battle, move.ship
    if not roll.success:
        return Work("is no better for the work on its hull", _shift(battle))
    shares = 1 + (roll.total - HOUSE(battle, "hull-repair-dc")) // _MARGIN
    points = min(shares * _share(move), hull_lost(ship))
    return Work(
        f"has {counted(points, 'hull point')} repaired",
        _shift(battle),
        points * HOUSE(battle, "hull-repair-credits"),
        hull_mended(ship, points),
    )


UPKEEP = StarWarsUpkeep()
