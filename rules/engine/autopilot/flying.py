"""Following a plan step by step, and thinking again when a roll changes what is wise."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.engine.autopilot.allowance import STEP_ALLOWANCE, Meter
from rules.engine.autopilot.choosing import Pilot, PlannedMove, Prospect
from rules.engine.moves import blows
from rules.engine.moves.legal_move import LegalMove
from rules.engine.moves.perform import carry_out, finish
from rules.engine.planning.candidates import Intent, PlanStep
from rules.engine.ruleset import RuledPlay
from rules.engine.state.crew import Part
from rules.engine.state.events import Fact, Result
from rules.engine.state.outcome import outcome
from rules.engine.state.ship import Ship, Tactic
from rules.engine.state.views import own_view

_MOST_ACTIONS = 60


def fly(
    play: RuledPlay,
    ship: Ship,
    part: Part,
    tactic: Tactic | None = None,
    allowance: int = STEP_ALLOWANCE,
    intent: Intent | None = None,
) -> list[LegalMove]:
    """Take and end one person's part of a ship's turn. Returns what was done.

    With an `intent` it flies the plan that comes nearest to it, and otherwise the best.

    Once the step `is_spent` the turn is left open, and the next step takes it up from there.
    Hidden ships share an allowance of their own. A blow that is held for the GM leaves the turn
    open too, and falls when the ship is next flown.
    """
    taken: list[LegalMove] = []
    meter = Meter(play, hidden=play.now(ship).hidden)
    blow = play.battle.held_blow
    if blow and blow.ship == ship.callsign and (fallen := blows.let_fall(play, blow, part)):
        taken.append(fallen)
    moves = moves_to_make(play, Pilot.of(play.rules, play.now(ship), part, tactic), intent)
    while meter.reading() < allowance:
        if not (move := next(moves, None)):
            _end_turn(play, ship, part, idle=not taken)
            break
        if not blows.carry_out_or_hold(play, move, part):
            break
        taken.append(move)
    return taken


def _end_turn(play: RuledPlay, ship: Ship, part: Part, *, idle: bool) -> None:
    if idle:
        with play.scene(ship, Fact.TURN_END):
            play.headline("{ship} takes no further action")
    finish(play, ship, part)


class _Watch:
    """What has gone otherwise than a plan supposed, since this was made."""

    def __init__(self, play: RuledPlay) -> None:
        self._play, self._events, self._failures = play, len(play.events), play.checks_failed

    @property
    def failed(self) -> bool:
        outcomes = {event.outcome for event in self._play.events[self._events :] if event.headline}
        return self._play.checks_failed > self._failures or Result.FAILURE in outcomes

    def felled(self, move: LegalMove) -> bool:
        return any(not self._play.battle.ships[each.callsign].active for each in move.targets)


def moves_to_make(
    play: RuledPlay, pilot: Pilot, intent: Intent | None, choice: Prospect | None = None
) -> Iterator[PlannedMove]:
    """Each must be carried out before the next is asked for. It may begin with a given choice."""
    move = choice.first if choice else None
    while len(play.battle.ships[pilot.callsign].moves_made) < _MOST_ACTIONS:
        if not (choice and move):
            choice = next(pilot.choices(play.battle, intent), None)
            if not (choice and (move := choice.first)):
                return
        watch = _Watch(play)
        yield move
        fallen = watch.felled(move)
        upset = fallen or move.step.pivotal or (move.step.vital and watch.failed)
        after_the_move = play.battle
        play.between_moves(pilot.callsign)
        if (fallen or play.battle is not after_the_move) and (
            outcome(play.battle) or not play.battle.ships[pilot.callsign].active
        ):
            return
        move = None if upset else pilot.next_move(play.battle, choice)


class Halt(NamedTuple):
    """A plan has stopped short of the turn's end."""

    unconfirmed: Sequence[PlanStep] = ()
    """Its rest, if that begins by spending something for good. Otherwise it is no longer wise."""


def fly_as_shown(
    play: RuledPlay, ship: Ship, part: Part, steps: Sequence[PlanStep], *, sure: bool
) -> Halt | None:
    """The moves that a person was shown, and no others. After a setback, only if they are sound."""
    pilot, left = Pilot.of(play.rules, play.now(ship), part), list(steps)
    hitch = False
    while left and not outcome(play.battle):
        if not (move := pilot.legal(play.battle, left[0].request)):
            hitch, _ = True, left.pop(0)
            continue
        if move.caution and not sure:
            return Halt(left)
        step, watch = left.pop(0), _Watch(play)
        carry_out(play, move, part)
        upset = watch.felled(move) or (step.vital and watch.failed)
        play.between_moves(ship.callsign)
        if upset:
            hitch = True
            if left and not _still_wise(play, pilot, left):
                break
    if hitch and not outcome(play.battle) and pilot.best_move(play.battle):
        return Halt()
    seen, own = own_view(play.battle, play.now(ship))
    if own.callsign in seen.due and not play.rules.done_caution(seen, own, part):
        finish(play, ship, part)
    return None


def _still_wise(play: RuledPlay, pilot: Pilot, left: Sequence[PlanStep]) -> bool:
    """Whether a plan that is worth offering would begin with one of these steps."""
    moves = (pilot.legal(play.battle, step.request) for step in left)
    codes = {move.code for move in moves if move}
    return any(c.first and c.first.code in codes for c in pilot.sound_choices(play.battle))
