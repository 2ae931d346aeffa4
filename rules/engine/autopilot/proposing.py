"""Plans for a person to choose from or approve, each rehearsed on the ship's own view."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from rules.engine.actions.action import Request
from rules.engine.autopilot.allowance import STEP_ALLOWANCE, Meter
from rules.engine.autopilot.choosing import Pilot, PlannedMove, Prospect
from rules.engine.autopilot.flying import moves_to_make
from rules.engine.moves.legal_move import LegalMove
from rules.engine.moves.perform import carry_out
from rules.engine.moves.rehearsal import Rehearsal
from rules.engine.planning.candidates import Intent, PlanStep
from rules.engine.ruleset import RuleSet
from rules.engine.state.battle import Battle
from rules.engine.state.crew import Part
from rules.engine.state.ship import Ship
from rules.engine.state.views import own_view

_REHEARSAL_ALLOWANCE = STEP_ALLOWANCE // 12
"""The GM screen rehearses twelve turns."""


class Plan(NamedTuple):
    """The rest of one part's turn, if its rolls go well. `fly` takes its `intent` to follow it."""

    intent: Intent
    reason: str
    moves: tuple[PlannedMove, ...]
    """At least one. Of a very long turn, how it begins."""

    @property
    def steps(self) -> list[PlanStep]:
        """With every argument as it was shown."""
        return [m.step._replace(request=Request(m.action.command, m.args)) for m in self.moves]


def plans(
    rules: RuleSet[Any, Any], battle: Battle, ship: Ship, part: Part, most: int = 3
) -> list[Plan]:
    """The best plan, and others with different aims and moves. None if the turn is best ended."""
    seen, tactic = as_if_due(battle, ship), battle.ships[ship.callsign].tactic
    pilot = Pilot(rules, ship.callsign, part, tactic, rehearsing=True)
    found: list[Plan] = []
    reached: dict[tuple[str, ...], Battle] = {}
    for choice in pilot.sound_choices(seen):
        if choice.first and all(plan.intent.aim is not choice.candidate.aim for plan in found):
            plan = _rehearsed(seen, pilot, choice, reached)
            found += [plan] * all(_codes(plan.moves) != _codes(other.moves) for other in found)
            if len(found) == most:
                break
    return found


def propose(rules: RuleSet[Any, Any], battle: Battle, ship: Ship, part: Part) -> list[PlannedMove]:
    """The moves of the best plan."""
    return [move for plan in plans(rules, battle, ship, part, most=1) for move in plan.moves]


def rehearse(
    rules: RuleSet[Any, Any], battle: Battle, ship: Ship, part: Part, steps: Iterable[PlanStep]
) -> list[LegalMove]:
    """Those of the steps that could be made in turn, if their rolls went well."""
    play, pilot = Rehearsal(rules, as_if_due(battle, ship)), Pilot.of(rules, ship, part)
    moves = []
    for step in steps:
        if move := pilot.legal(play.battle, step.request):
            carry_out(play, move, part)
            moves.append(move)
    return moves


def _codes(moves: Iterable[LegalMove]) -> tuple[str, ...]:
    return tuple(move.code for move in moves)


def _rehearsed(
    seen: Battle, pilot: Pilot, choice: Prospect, reached: dict[tuple[str, ...], Battle]
) -> Plan:
    """Plans often begin alike, so `reached` keeps the battle that each run of moves has led to."""
    candidate, play, moves = choice.candidate, Rehearsal(pilot.rules, seen), []
    intent = Intent(aim=candidate.aim, target=candidate.target)
    meter = Meter(play, hidden=seen.ships[pilot.callsign].hidden)
    for move in moves_to_make(play, pilot, intent, choice):
        moves.append(move)
        if move.step.final:
            break
        if (so_far := _codes(moves)) not in reached:
            carry_out(play, move, pilot.part)
        play.battle = reached.setdefault(so_far, play.battle)
        if meter.reading() >= _REHEARSAL_ALLOWANCE:
            break
    return Plan(intent, candidate.reason, tuple(moves))


def as_if_due(battle: Battle, ship: Ship) -> Battle:
    """The ship's view, with a fresh turn open for it if it has none: for planning ahead."""
    seen, ship = own_view(battle, ship)
    if ship.callsign in seen.due:
        return seen
    ships = {**seen.ships, ship.callsign: ship.refreshed()}
    return seen.but(ships=ships, due=(ship.callsign,), round=seen.round or 1)
