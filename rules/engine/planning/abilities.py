"""When the autopilot takes one of the GM's own actions: for an objective, or for its effect.

A heavy blow and a needed repair are worth a crew member's action. A bonus is left to people.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.actions.action import Request
from rules.engine.actions.payoffs import read_effect
from rules.engine.actions.specials import SPECIAL, open_to
from rules.engine.dice.expectation import mean_after
from rules.engine.dice.formula import parse
from rules.engine.planning.candidates import Aim, PlanStep, Scores
from rules.engine.planning.mission import Mission
from rules.engine.state.battle import Battle
from rules.engine.state.ship import Ship

_TELLING_SHARE = 0.2
"""Of the hull that a ship has left."""
_WORTH_A_TRY = 0.25
"""A crew member with less chance keeps to their own job."""
_A_CHECK, _AN_EFFECT = Scores(progress=100), Scores(progress=50)
"""An objective's check comes before anything else that its crew member could do, and then these."""


class Use(NamedTuple):
    aim: Aim
    name: str
    step: PlanStep
    least_chance: float = _WORTH_A_TRY
    """Below this it does too little on average."""
    scores: Scores = _AN_EFFECT


def checks(mission: Mission[Ship]) -> Iterator[Use]:
    for name, request in mission.checks():
        yield Use(Aim.OBJECTIVE, name, PlanStep(request, vital=True), scores=_A_CHECK)


def worthwhile(seen: Battle, ship: Ship, mission: Mission[Ship]) -> Iterator[Use]:
    enemies = [s for s in seen.ships.values() if s.fights and s.is_enemy_of(ship) and not s.hidden]
    targets = mission.targets(sorted(enemies, key=lambda enemy: enemy.hull))
    for key, special in open_to(seen, ship).items():
        payoff = read_effect(special.effect)
        if special.spent or (special.times and mission.weights.sparing):
            continue
        if payoff.repair and ship.hull_at(50):
            step = PlanStep(Request(SPECIAL, {"name": key}), pivotal=True)
            yield Use(Aim.RECOVER, special.name, step, _least_chance(payoff.repair, ship))
        for target in targets if payoff.damage and not (ship.hidden or mission.running) else ():
            step = PlanStep(
                Request(SPECIAL, {"name": key, "target": target.callsign}), pivotal=True
            )
            yield Use(Aim.RUN_IN, special.name, step, _least_chance(payoff.damage, target))


def _least_chance(dice: str, ship: Ship) -> float:
    return max(_WORTH_A_TRY, _TELLING_SHARE * ship.hull / max(1, mean_after(parse(dice), 0)))
