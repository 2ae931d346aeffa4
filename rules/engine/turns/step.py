"""The way into the rules: a battle and a change go in, a new battle and its events come out."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, NamedTuple, cast

from rules.engine import autopilot
from rules.engine.dice.roller import Roller
from rules.engine.moves import blows
from rules.engine.moves.blows import Interval
from rules.engine.moves.perform import finish
from rules.engine.planning.orders import Orders
from rules.engine.ruleset import RuledPlay, RuleSet
from rules.engine.state.battle import B, Battle, HeldBlow
from rules.engine.state.crew import EVERY_PART, NPC
from rules.engine.state.events import GM_ONLY, Audience, Event, Fact
from rules.engine.state.outcome import outcome
from rules.engine.state.ship import Control, Ship
from rules.engine.turns import initiative, order_of_play, script

Change = Callable[[RuledPlay], object]

_ADVANCES_FOR_EACH_SHIP = 8
"""Play reaches someone's turn within two rounds, in each of which a turn opens, runs and ends."""


class StepResult(NamedTuple, Generic[B]):
    battle: B
    events: tuple[Event, ...]
    orders: tuple[Orders, ...]
    """Those that have yet to run."""
    audience: Audience | None
    """Who may know of the change itself, apart from what followed. None is everybody."""


def step(
    rules: RuleSet[B, Any],
    battle: B,
    change: Change,
    roller: Roller,
    orders: Iterable[Orders] = (),
    *,
    worded: bool = True,
    gm_at_hand: bool = False,
) -> StepResult[B]:
    """Make a change and all that follows from it, or raise a `Refusal`."""
    play = RuledPlay(rules, battle, roller, worded=worded)
    play.orders += orders
    play.gm_at_hand, play.unfold = gm_at_hand, _unfold
    change(play)
    audience = _widest_audience(play.events)
    settle(play)
    play.tell_changes()
    _call_the_outcome(play, battle)
    return StepResult(cast(B, play.battle), tuple(play.events), tuple(play.orders), audience)


def _widest_audience(events: list[Event]) -> Audience | None:
    audiences = [event.audience for event in events if event.kind is not Fact.ROUND]
    if None in audiences:
        return None
    return max(filter(None, audiences), key=lambda audience: len(audience.people), default=GM_ONLY)


def settle(play: RuledPlay) -> None:
    """After any change: go on to the next turn that needs a person or the autopilot."""
    play.rules.tidy(play)
    play.tell_changes()
    blows.drop_if_moot(play)
    if (blow := blows.held_interval(play.battle)) and not play.gm_at_hand:
        decide(play, blow, spared=False)
    _unfold(play)
    _drop_dead_questions(play)
    if not play.battle.round:
        return None
    initiative.roll_the_rest(play)
    for _ in range(_ADVANCES_FOR_EACH_SHIP * (len(play.battle.ships) + 1)):
        if blow := blows.held_interval(play.battle):
            return blows.call_the_gm(play, blow)
        due = (play.battle.ships[callsign] for callsign in play.battle.due)
        if ship := next((s for s in due if s.lurking and s.takes_turns and s.waiting_for), None):
            _lurk(play, ship)
        else:
            before = play.battle
            blows.pass_or_hold(play, Interval.TURNS, order_of_play.move_on)
            if play.battle is before:
                return _drop_dead_questions(play)
        _unfold(play)
    raise RuntimeError("The order of play comes to nobody's turn")


def _unfold(play: RuledPlay) -> None:
    blows.pass_or_hold(play, Interval.SCRIPT, script.unfold)


def decide(play: RuledPlay, blow: HeldBlow, *, spared: bool) -> None:
    """An interval that was held happens after all, though it may do the players no harm."""
    if spared:
        with play.scene(kind=Fact.OVERRIDE, targets=[play.battle.ships[blow.target]]):
            play.headline("The GM spares {target}")
    happen = script.unfold if blow.action == Interval.SCRIPT else order_of_play.move_on
    with blows.with_its_dice(play, blow, spared=spared):
        happen(play)


def _lurk(play: RuledPlay, ship: Ship) -> None:
    """A wait would give a lurking ship away, so it follows its orders at once, or holds."""
    orders = next((o for o in play.orders if o.ids[o.ship] == ship.id and o.part == NPC), None)
    if orders and orders.given:
        play.orders.remove(orders)
        if not (autopilot.obey(play, orders.but(ship=ship.callsign)) or play.now(ship).lurking):
            return
    elif (orders and orders.autopilot) or play.battle.control_of(ship) is Control.AUTOMATIC:
        autopilot.fly(play, ship, NPC)
        if play.battle.held_blow and not play.now(ship).lurking:
            return
    finish(play, ship, EVERY_PART)


def _drop_dead_questions(play: RuledPlay) -> None:
    blows.drop_if_moot(play)
    for question in play.battle.questions:
        if not play.battle.ships[question.ship].active:
            play.close(question)


def _call_the_outcome(play: RuledPlay, before: Battle) -> None:
    battle = play.battle
    if not (result := outcome(battle)):
        if battle.decided:
            play.update(decided_in=0, winner=None)
    elif battle.decided:
        if result.winner != battle.winner:
            play.update(winner=result.winner)
            script.tell_outcome(play, result)
    elif blows.held_interval(battle):
        return  # What is held may yet change the outcome.
    elif battle.round and (result.earned or blows.held_interval(before) or not outcome(before)):
        play.update(decided_in=before.round or 1, winner=result.winner)
        if before.round:
            # The deciding turn may have been its round's last, but no new round is fought.
            play.events = [event for event in play.events if event.kind is not Fact.ROUND]
        script.tell_outcome(play, result)
