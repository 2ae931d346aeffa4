"""When the autopilot takes one of the GM's own actions for the sake of its effect.

A heavy blow and a needed repair are worth a crew member's action. A bonus is left to people.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.actions.action import Request
from rules.engine.actions.payoffs import read_effect
from rules.engine.actions.specials import SPECIAL, open_to
from rules.engine.dice.expectation import mean_after
from rules.engine.dice.formula import parse
from rules.engine.planning.candidates import Aim
from rules.engine.planning.mission import Mission
from rules.engine.state.battle import Battle
from rules.engine.state.ship import Ship

_TELLING_SHARE = 0.2
"""Of the hull that a ship has left."""


class Ability(NamedTuple):
    aim: Aim
    name: str
    request: Request
    least_chance: float
    """Below this it does too little on average."""


def worthwhile(seen: Battle, ship: Ship, mission: Mission[Ship]) -> Iterator[Ability]:
    enemies = [s for s in seen.ships.values() if s.fights and s.is_enemy_of(ship) and not s.hidden]
    targets = mission.targets(sorted(enemies, key=lambda enemy: enemy.hull))
    for key, special in open_to(seen, ship).items():
        payoff = read_effect(special.effect)
        if special.spent or (special.times and mission.weights.sparing):
            continue
        if payoff.repair and ship.hull_at(50):
            request = Request(SPECIAL, {"name": key})
            yield Ability(Aim.RECOVER, special.name, request, _least_chance(payoff.repair, ship))
        for target in targets if payoff.damage and not (ship.hidden or mission.running) else ():
            request = Request(SPECIAL, {"name": key, "target": target.callsign})
            yield Ability(Aim.RUN_IN, special.name, request, _least_chance(payoff.damage, target))


def _least_chance(dice: str, ship: Ship) -> float:
    return _TELLING_SHARE * ship.hull / max(1, mean_after(parse(dice), 0))
