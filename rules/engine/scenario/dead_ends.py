"""Why a piece could never come to anything: the reason and the cure, or None."""

from typing import Any

from rules.engine.ruleset import RuleSet
from rules.engine.state.battle import Battle
from rules.engine.state.pieces import (
    LOCKING,
    SHOWING,
    Consequence,
    Cue,
    Goal,
    Objective,
    Special,
    Trigger,
)
from rules.engine.state.ship import NEUTRAL, Ship
from rules.engine.triggers.consequences import CONSEQUENCES
from rules.engine.triggers.cues import CUES
from rules.engine.words import counted, in_words

_Rules = RuleSet[Any, Any]
_SPARING = (Goal.PROTECT, Goal.ESCAPE)
_AS_A_VERB = {Consequence.SIDE: "change sides", Consequence.TACTIC: "change tactic"}
_EVEN_WHEN_OUT = (Consequence.DAMAGE,)
"""A disabled ship can still be blown up."""


def of_trigger(battle: Battle, trigger: Trigger) -> str | None:
    ships, then = [battle.ships[key] for key in trigger.ships], trigger.then
    rule = CONSEQUENCES[then]
    if never := lacks_its_piece(battle, trigger) or CUES[trigger.cue].why_never(battle, trigger):
        return never
    if trigger.ships == (trigger.watched,) and (
        (trigger.cue is Cue.OUT and then not in _EVEN_WHEN_OUT) or then is Consequence.ARRIVE
    ):
        return f"By then it is too late for {ships[0]}. Name another ship, or another cue."
    if then is Consequence.LAUNCH and not _docked(battle, trigger):
        return (
            f"Nothing is docked to launch from {in_words(ships)}. "
            "Dock ships first, by setting their carrier."
        )
    if rule.spares_players and rule.able:
        gone = trigger.watched if trigger.cue is Cue.OUT else ""
        # A player who has boarded since may leave again.
        if not rule.able(battle, [s.but(people=()) for s in ships if s.callsign != gone]):
            verb = _AS_A_VERB.get(then, then)
            return f"{in_words(ships)} could not {verb} by then. Name a ship that still flies."
    if then is Consequence.ARRIVE and trigger in _waiting_in_a_circle(battle, trigger):
        return (
            f"Nothing can befall {trigger.watched} until it arrives, and it waits for this "
            "trigger. Watch a ship that is in the fight, or give a round."
        )
    return None


def of_second_time(battle: Battle, trigger: Trigger) -> str | None:
    """For a spent trigger that is armed again."""
    if trigger.cue is Cue.ROUND and trigger.held:
        return f"Round {trigger.amount} has come already. Give a later one."
    ships = [battle.ships[key] for key in trigger.ships]
    if trigger.then in SHOWING and ships and not any(ship.hidden for ship in ships):
        return f"It has brought out {in_words(ships)} already. Name other ships."
    return None


def lacks_its_piece(battle: Battle, trigger: Trigger) -> str | None:
    """What it names may have been removed since it was written."""
    subject = CUES[trigger.cue].subject
    if subject and trigger.named and not subject.knows(battle, trigger.named):
        return f"No {subject.value} is called “{trigger.named}”. Add one."
    if trigger.then in LOCKING and not battle.called(trigger.what):
        return f"No action or objective is called “{trigger.what}”. Add one."
    if trigger.then is Consequence.UNLOCK and trigger.cue is Cue.SUCCEEDS:
        actions = [each for each in battle.specials if each.is_called(trigger.what)]
        if any(each.hidden and each.is_called(trigger.named) for each in actions):
            return f"{trigger.named} cannot succeed until it is unlocked. Wait for something else."
    return None


def _docked(battle: Battle, trigger: Trigger) -> bool:
    docked = (ship for ship in battle.ships.values() if ship.carrier)
    return any(ship.callsign in trigger.ships or ship.carrier in trigger.ships for ship in docked)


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
    if 0 < objective.by_round < battle.round:
        return f"Round {objective.by_round} is over already. Give a later one."
    if objective.who:
        return _of_escort(rules, battle, objective)
    if objective.kind is Goal.CHECKS:
        return next(filter(None, (_too_few_uses(s, objective) for s in battle.specials)), None)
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


def _of_escort(rules: _Rules, battle: Battle, objective: Objective) -> str | None:
    place = battle.ships[objective.ships[0]]
    for ship in map(battle.ships.__getitem__, objective.who):
        if ship is place or ship.is_object:
            return f"{ship} cannot fly to {place}. Name another ship as “who”."
        if ship.side not in (objective.side, NEUTRAL):
            return f"{ship} is not {objective.side}'s to escort. Say whose objective it is."
        if not rules.has_position(_launched(ship), _launched(place)):
            return f"{ship} and {place} are of one side, with no distance between them. Change one."
    return None


def _too_few_uses(special: Special, objective: Objective) -> str | None:
    counts = objective.kind is Goal.CHECKS and special.is_called(objective.name)
    if counts and 0 < special.times < objective.needed:
        return (
            f"{special.name} has {counted(special.times, 'use')}, and its objective needs "
            f"{objective.needed} successes. Change one of those."
        )
    return None


def of_action(rules: _Rules, battle: Battle, special: Special) -> str | None:
    ships = [battle.ships[key] for key in special.ships]
    if ships and all(ship.is_object for ship in ships):
        return f"{ships[0]} is an object, which takes no actions. To act on it, give it as near."
    near, sides = battle.ships.get(special.near), _sides_taking(battle, special)
    if near and near.is_object and all(_nowhere(rules, near, side) for side in sides):
        return _no_distance(near)
    return next(filter(None, (_too_few_uses(special, each) for each in battle.objectives)), None)


def lacks_its_action(battle: Battle, objective: Objective) -> bool:
    return objective.kind is Goal.CHECKS and not any(
        special.is_called(objective.name) and objective.side in _sides_taking(battle, special)
        for special in battle.specials
    )


def _sides_taking(battle: Battle, special: Special) -> set[str]:
    return {battle.ships[key].side for key in special.ships} or {special.side}


def _nowhere(rules: _Rules, goal: Ship, side: str) -> bool:
    return not rules.has_position(_launched(goal).but(side=side), _launched(goal))


def _launched(ship: Ship) -> Ship:
    """What is docked now may be flying by then."""
    return ship.but(carrier="")


def _no_distance(ally: Ship) -> str:
    return f"Allies have no distance between them, so none can reach {ally}. Make it neutral."
