"""Choosing among a rule set's candidate turns, and finding their legal moves."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import islice, takewhile
from typing import Any, NamedTuple, Self

from rules.engine.actions.action import Request, Section
from rules.engine.moves.legal import first_legal
from rules.engine.moves.legal_move import LegalMove
from rules.engine.planning import abilities
from rules.engine.planning.candidates import Candidate, Intent, PlanStep
from rules.engine.planning.mission import Mission
from rules.engine.planning.tactics import Weights
from rules.engine.ruleset import RuleSet
from rules.engine.state.battle import Battle
from rules.engine.state.crew import MoveMade, Part
from rules.engine.state.ship import Ship, Tactic
from rules.engine.state.views import own_view

_MOST_CANDIDATES_TRIED = 12

_FOLLY = 1.5
"""A plan that is worth so much less than the best is not offered."""


@dataclass(frozen=True)
class PlannedMove(LegalMove):
    step: PlanStep
    candidate: Candidate


class Prospect(NamedTuple):
    """A candidate that can be begun, or with no `first` move one that ends the turn."""

    candidate: Candidate
    worth: float
    first: PlannedMove | None
    later: Iterator[PlanStep]


class Pilot(NamedTuple):
    """Who decides for one part of a ship's crew."""

    rules: RuleSet[Any, Any]
    callsign: str
    part: Part
    tactic: Tactic
    sparing: bool = False
    """It spends nothing for good, whatever its tactic."""
    rehearsing: bool = False
    """The battles that it is given are its ship's view already."""

    @classmethod
    def of(
        cls, rules: RuleSet[Any, Any], ship: Ship, part: Part, tactic: Tactic | None = None
    ) -> Self:
        return cls(rules, ship.callsign, part, tactic or ship.tactic)

    @property
    def _weights(self) -> Weights:
        weights = self.rules.tactics[self.tactic]
        return weights._replace(sparing=True) if self.sparing else weights

    def _view(self, battle: Battle) -> Battle:
        return battle if self.rehearsing else own_view(battle, battle.ships[self.callsign])[0]

    def choices(self, battle: Battle, intent: Intent | None = None) -> Iterator[Prospect]:
        """Best first, but those nearest to an intent before the rest."""
        seen = self._view(battle)
        ship = seen.ships[self.callsign]
        mission = Mission(seen, ship, self.tactic, self._weights)
        candidates = [
            *self._worth_a_try(seen, abilities.checks(mission)),
            *islice(self._worth_a_try(seen, abilities.worthwhile(seen, ship, mission)), 1),
            *self.rules.candidates(seen, ship, self.part, mission),
        ]
        ranked = self._ranked(seen, candidates, mission.weights, intent)
        for candidate, worth, steps in islice(ranked, _MOST_CANDIDATES_TRIED):
            later = iter(steps)
            first = self._first_legal(seen, candidate, later)
            if first or not steps:
                yield Prospect(candidate, worth, first, later)

    def sound_choices(self, battle: Battle) -> Iterator[Prospect]:
        """The best, and those that are not much worse. None if the turn is best ended."""
        choices = self.choices(battle)
        if (best := next(choices, None)) and best.first:
            yield best
            yield from takewhile(lambda choice: choice.worth >= best.worth - _FOLLY, choices)

    def best_move(self, battle: Battle) -> PlannedMove | None:
        best = next(self.choices(battle), None)
        return best.first if best else None

    def legal(self, battle: Battle, request: Request) -> LegalMove | None:
        return self._legal(self._view(battle), request)

    def next_move(self, battle: Battle, choice: Prospect) -> PlannedMove | None:
        """The first of a choice's later steps that is legal now. It uses those steps up."""
        return self._first_legal(self._view(battle), choice.candidate, choice.later)

    def _first_legal(
        self, seen: Battle, candidate: Candidate, steps: Iterator[PlanStep]
    ) -> PlannedMove | None:
        for step in steps:
            move = self._legal(seen, step.request)
            if move and not (self._weights.sparing and _is_rash(move)):
                ship, member = move.ship, move.member
                return PlannedMove(seen, ship, member, move.args, move.action, step, candidate)
        return None

    def _legal(self, seen: Battle, request: Request) -> LegalMove | None:
        action, ship = self.rules.actions[request.action], seen.ships[self.callsign]
        return first_legal(action, seen, ship, self.part, request.args)

    def _worth_a_try(self, seen: Battle, uses: Iterable[abilities.Use]) -> Iterator[Candidate]:
        for use in uses if seen.specials else ():
            move = self._legal(seen, use.step.request) if use.least_chance <= 1 else None
            if move and move.odds and move.odds.chance >= use.least_chance:
                yield Candidate.of(use.aim, use.name, use.scores, use.step)

    def _ranked(
        self, seen: Battle, candidates: list[Candidate], weights: Weights, intent: Intent | None
    ) -> Iterator[tuple[Candidate, float, list[PlanStep]]]:
        """A candidate's steps are worked out only once it is on top, and may then let it down."""
        known: dict[int, list[PlanStep]] = {}
        queue = [
            (_distance(each, intent), -weights.worth(each.aim, each.scores), place)
            for place, each in enumerate(candidates)
        ]
        heapify(queue)
        while queue:
            distance, cost, place = heappop(queue)
            if place not in known:
                known[place] = list(candidates[place].steps())
                if weights.restlessness and self._repeats(seen, known[place]):
                    heappush(queue, (distance, cost + weights.restlessness, place))
                    continue
            yield candidates[place], -cost, known[place]

    def _repeats(self, seen: Battle, steps: list[PlanStep]) -> bool:
        ship = seen.ships[self.callsign]
        turn: list[MoveMade | Request] = [*ship.moves_made, *(step.request for step in steps)]
        last = routine(self.rules, seen, ship.last_turn)
        return bool(last) and routine(self.rules, seen, turn) == last


def routine(
    rules: RuleSet[Any, Any], battle: Battle, moves: Iterable[MoveMade | Request]
) -> list[list[str]]:
    """How a turn was flown and fought, in whatever order and against whomever."""

    def chosen(action: str, args: Mapping[str, str]) -> list[str]:
        given = ((param, args.get(param.name)) for param in rules.actions[action].params)
        return [v for param, v in given if v and v != param.default and v not in battle.ships]

    flown = (move for move in moves if rules.actions[move.action].menu is not Section.CREW)
    return sorted([move.action, *chosen(move.action, move.args)] for move in flown)


def _distance(candidate: Candidate, intent: Intent | None) -> tuple[bool, bool]:
    if not intent:
        return False, False
    return candidate.aim is not intent.aim, candidate.target != intent.target


def _is_rash(move: LegalMove) -> bool:
    """It spends something for good, or springs an ambush."""
    return bool(move.caution) or (move.action.reveals and move.ship.hidden)


def suggest(
    rules: RuleSet[Any, Any], battle: Battle, ship: Ship, part: Part, tactic: Tactic | None = None
) -> PlannedMove | None:
    """The next move for those whom `part` plays, or None when they should end their turn."""
    return Pilot.of(rules, battle.ships[ship.callsign], part, tactic).best_move(battle)
