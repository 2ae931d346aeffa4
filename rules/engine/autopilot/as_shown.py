"""Flying a plan that a person has chosen: the moves that they were shown, and no others."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.engine.autopilot.choosing import Pilot
from rules.engine.autopilot.flying import Watch
from rules.engine.moves.perform import carry_out, finish
from rules.engine.planning.candidates import PlanStep
from rules.engine.ruleset import RuledPlay
from rules.engine.state.crew import Part
from rules.engine.state.outcome import outcome
from rules.engine.state.ship import Ship
from rules.engine.state.views import own_view


class Halt(NamedTuple):
    """A plan has stopped short of the turn's end."""

    unconfirmed: Sequence[PlanStep] = ()
    """Its rest, if that begins by spending something for good. Otherwise it is no longer wise."""


def fly_as_shown(
    play: RuledPlay, ship: Ship, part: Part, steps: Sequence[PlanStep], *, sure: bool
) -> Halt | None:
    """After a setback it goes on only if what remains is still a sound choice."""
    pilot, left = Pilot.of(play.rules, play.now(ship), part, None), list(steps)
    hitch = False
    while left and not outcome(play.battle):
        if not (move := pilot.legal(play.battle, left[0].request)):
            hitch, _ = True, left.pop(0)
            continue
        if move.caution and not sure:
            return Halt(left)
        step, watch = left.pop(0), Watch(play)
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
