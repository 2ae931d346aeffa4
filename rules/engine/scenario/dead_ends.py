"""Why a piece could never come to anything: the reason and the cure, or None."""

from typing import Any

from rules.engine.ruleset import RuleSet
from rules.engine.state.battle import Battle
from rules.engine.state.names import fold
from rules.engine.state.pieces import Consequence, Cue, Goal, Objective, Special, Trigger
from rules.engine.state.ship import Ship
from rules.engine.words import in_words

_Rules = RuleSet[Any, Any]
_SPARING = (Goal.PROTECT, Goal.ESCAPE)


def of_trigger(battle: Battle, trigger: Trigger) -> str | None:
    ships, then = [battle.ships[key] for key in trigger.ships], trigger.then
    if trigger.ships == (trigger.watched,) and (
        trigger.cue is Cue.OUT or then is Consequence.ARRIVE
    ):
        return f"By then it is too late for {ships[0]} to {then}. Name another ship, or round."
    if then in (Consequence.FLEE, Consequence.SURRENDER):
        gone = trigger.watched if trigger.cue is Cue.OUT else ""
        able = (s for s in ships if s.active and s.callsign != gone)
        if all(ship.is_object and then is Consequence.FLEE for ship in able):
            return f"{in_words(ships)} could not {then} by then. Name a ship that still flies."
    if then is Consequence.ARRIVE and trigger in _waiting_in_a_circle(battle, trigger):
        return (
            f"Nothing can befall {trigger.watched} until it arrives, and it waits for this "
            "trigger. Watch a ship that is in the fight, or give a round."
        )
    return None


def _waiting_in_a_circle(battle: Battle, new: Trigger) -> list[Trigger]:
    """The triggers that watch a reserve which only such triggers bring in."""
    waiting = [t for t in (*battle.triggers, new) if t.then is Consequence.ARRIVE and not t.fired]
    away = {key for trigger in waiting for key in trigger.ships if battle.ships[key].reserve}
    while free := [trigger for trigger in waiting if trigger.watched not in away]:
        away -= {key for trigger in free for key in trigger.ships}
        waiting = [trigger for trigger in waiting if trigger not in free]
    return waiting


def of_objective(rules: _Rules, battle: Battle, objective: Objective) -> str | None:
    ships, side = [battle.ships[key] for key in objective.ships], objective.side
    spare = len(ships) - objective.needed
    own = [ship for ship in ships if ship.side == side]
    if objective.kind is Goal.DESTROY and len(own) > spare:
        return f"{own[0]} is {side}'s own, so {side} cannot destroy it. Say whose objective it is."
    if objective.kind is Goal.REACH and sum(_nowhere(rules, s, side) for s in ships) > spare:
        return _no_distance(own[0])
    for other in battle.objectives:
        kinds = {objective.kind, other.kind}
        if other.side == side and Goal.DESTROY in kinds and kinds.intersection(_SPARING):
            both = [key for key in objective.ships if key in other.ships]
            if len(both) > spare + len(other.ships) - other.needed:
                return f"That cannot be met together with “{other.task}”. Remove that first."
    return None


def of_action(rules: _Rules, battle: Battle, special: Special) -> str | None:
    ships = [battle.ships[key] for key in special.ships]
    if ships and all(ship.is_object for ship in ships):
        return f"{ships[0]} is an object, which takes no actions. To act on it, give it as near."
    near, sides = battle.ships.get(special.near), _sides_taking(battle, special)
    if near and near.is_object and all(_nowhere(rules, near, side) for side in sides):
        return _no_distance(near)
    return None


def lacks_its_action(battle: Battle, objective: Objective) -> bool:
    return objective.kind is Goal.CHECKS and not any(
        fold(special.name) == fold(objective.name)
        and objective.side in _sides_taking(battle, special)
        for special in battle.specials
    )


def _sides_taking(battle: Battle, special: Special) -> set[str]:
    return {battle.ships[key].side for key in special.ships} or {special.side}


def _nowhere(rules: _Rules, goal: Ship, side: str) -> bool:
    return not rules.has_position(goal.but(side=side), goal)


def _no_distance(ally: Ship) -> str:
    return f"Allies have no distance between them, so none can reach {ally}. Make it neutral."
