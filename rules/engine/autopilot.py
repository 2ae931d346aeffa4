"""The autopilot: a rule set's tactics, held to legal moves and to what the ship knows."""

from collections.abc import Sequence
from typing import Any

from rules.engine.dice.roller import Hopeful, Roller
from rules.engine.moves import blows
from rules.engine.moves.legal import first_legal
from rules.engine.moves.legal_move import LegalMove
from rules.engine.moves.mission import Mission
from rules.engine.moves.perform import finish
from rules.engine.ruleset import RuledPlay, RuleSet
from rules.engine.state.battle import Battle
from rules.engine.state.crew import Part
from rules.engine.state.events import Event, Fact
from rules.engine.state.ship import Ship, Tactic
from rules.engine.state.views import own_view

STEP_ALLOWANCE = 9000
"""The work that one step may give the autopilot, as `is_spent` counts it."""

_REHEARSAL_ALLOWANCE = STEP_ALLOWANCE // 12
"""The GM screen rehearses twelve turns."""

_MOST_ACTIONS = 60

_WORTH_A_TRY = 0.25
"""A crew member with less chance at an objective's check keeps to their own job."""


def suggest(
    rules: RuleSet[Any, Any],
    battle: Battle,
    ship: Ship,
    part: Part,
    tactic: Tactic | None = None,
) -> LegalMove | None:
    """The next move for those whom `part` plays, or None when they should end their turn."""
    seen, ship = own_view(battle, ship)
    tactic = tactic or ship.tactic
    checks = Mission(seen, ship, tactic).checks() if seen.specials else ()
    for request in checks:
        move = first_legal(rules.actions[request.action], seen, ship, part, request.args)
        if move and move.odds and move.odds.chance >= _WORTH_A_TRY:
            return move
    for request in rules.preferences(seen, ship, tactic):
        move = first_legal(rules.actions[request.action], seen, ship, part, request.args)
        if move and not (tactic is Tactic.CAUTIOUS and _rash(move)):
            return move
    return None


def _rash(move: LegalMove) -> bool:
    """It spends something for good, or springs an ambush."""
    return bool(move.caution) or (move.action.reveals and move.ship.hidden)


def is_spent(play: RuledPlay, allowance: int = STEP_ALLOWANCE) -> bool:
    """Whether a step has done all the work that it may, so that the rest must wait for another.

    Everyone sees where it stops, so only the ships and events that everyone sees count.
    """
    return _Meter(play, hidden=False).reading() >= allowance


class _Meter:
    """The work that a step has done in the open, or else for hidden ships.

    Each event counts one. An action counts more, the more ships and effects it must see, and the
    more weapons it must weigh against them.
    """

    def __init__(self, play: RuledPlay, *, hidden: bool) -> None:
        ships = [ship for ship in play.battle.ships.values() if hidden or not ship.hidden]
        weapons = max((len(ship.weapon_labels) for ship in ships), default=0)
        # An effect against one ship may be against a hidden one.
        effects = sum(not effect.against for ship in ships for effect in ship.effects)
        self._play, self._hidden = play, hidden
        self._each_action = 4 + (len(ships) * (2 + weapons) + effects) // 16
        self._counted = len(play.events)
        self._work = self._cost([event for event in play.events if event.secret == hidden])

    def _cost(self, events: Sequence[Event]) -> int:
        return len(events) + self._each_action * sum(event.headline for event in events)

    def reading(self) -> int:
        """A turn that begins in hiding counts in full, though the ship may be seen."""
        fresh, self._counted = self._play.events[self._counted :], len(self._play.events)
        self._work += self._cost([event for event in fresh if self._hidden or not event.secret])
        return self._work


def fly(
    play: RuledPlay,
    ship: Ship,
    part: Part,
    tactic: Tactic | None = None,
    allowance: int = STEP_ALLOWANCE,
) -> list[LegalMove]:
    """Take and end one person's part of a ship's turn. Returns what was done.

    Once the step `is_spent` the turn is left open, and the next step takes it up from there.
    Hidden ships share an allowance of their own. A blow that is held for the GM leaves the turn
    open too, and falls when the ship is next flown.
    """
    taken: list[LegalMove] = []
    meter = _Meter(play, hidden=play.now(ship).hidden)
    blow = play.battle.held_blow
    if blow and blow.ship == ship.callsign and (move := blows.let_fall(play, blow, part)):
        taken.append(move)
    while len(play.now(ship).moves_made) < _MOST_ACTIONS:
        if meter.reading() >= allowance:
            return taken
        if not (move := suggest(play.rules, play.battle, ship, part, tactic)):
            break
        if not blows.carry_out_or_hold(play, move, part):
            return taken
        taken.append(move)
    if not taken:
        with play.scene(ship, Fact.TURN_END):
            play.headline("{ship} takes no further action")
    finish(play, ship, part)
    return taken


def propose(rules: RuleSet[Any, Any], battle: Battle, ship: Ship, part: Part) -> list[LegalMove]:
    """The turn that the autopilot would take if its rolls went well, or how a long one begins."""
    rehearsal = RuledPlay(rules, as_if_due(battle, ship), Roller(loaded=Hopeful()), worded=False)
    return fly(rehearsal, ship, part, allowance=_REHEARSAL_ALLOWANCE)


def as_if_due(battle: Battle, ship: Ship) -> Battle:
    """The ship's view, with a fresh turn open for it if it has none: for planning ahead."""
    seen, ship = own_view(battle, ship)
    if ship.callsign in seen.due:
        return seen
    ships = {**seen.ships, ship.callsign: ship.refreshed()}
    return seen.but(ships=ships, due=(ship.callsign,), round=seen.round or 1)
