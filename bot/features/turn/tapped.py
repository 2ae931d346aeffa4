"""A tap on a cockpit does what the cockpit showed, or nothing."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.referee.viewpoint import Seat, Viewpoint
from rules.engine import autopilot
from rules.engine.actions.action import Request
from rules.engine.moves.legal import bind
from rules.engine.moves.legal_move import LegalMove, decode
from rules.engine.moves.search import not_due
from rules.engine.planning.candidates import PlanStep
from rules.engine.state.battle import Battle
from rules.engine.state.views import own_view


class Tapped(NamedTuple):
    """A cockpit that is in date."""

    viewpoint: Viewpoint
    seat: Seat
    drawn: Battle
    """As it was when the cockpit was drawn. Others may have acted since."""

    def move(self, code: str) -> LegalMove | None:
        """None unless it is the same move as was shown, at the same price and at odds no worse."""
        move = self._bound(self.viewpoint.battle, code)
        if self.drawn is self.viewpoint.battle:
            return move
        return move if _as_good(move, self._bound(self.drawn, code)) else None

    def suggestion(self) -> str | None:
        """A move's code, or empty for ending the turn. None if another was shown."""
        code = self._suggested(self.viewpoint.battle)
        same = self.drawn is self.viewpoint.battle or code == self._suggested(self.drawn)
        return code if same else None

    def plan(self, aim: str) -> autopilot.Plan | None:
        """The one that was shown, if it still holds."""
        ship = self.drawn.ships[self.seat.ship.callsign]
        shown = autopilot.plans(self.viewpoint.rules, self.drawn, ship, self.seat.part)
        plan = next((plan for plan in shown if plan.intent.aim == aim), None)
        return plan if plan and self.still_holds(plan.steps) else None

    def still_holds(self, steps: Sequence[PlanStep]) -> bool:
        """Whether each is the same move as was shown, at the same price and at odds no worse."""
        if self.drawn is self.viewpoint.battle:
            return True
        rules, (ship, part) = self.viewpoint.rules, self.seat
        if not_due(*own_view(self.viewpoint.battle, ship), part):
            return False
        now, shown = (
            autopilot.rehearse(rules, battle, battle.ships[ship.callsign], part, steps)
            for battle in (self.viewpoint.battle, self.drawn)
        )
        return len(now) == len(shown) and all(map(_as_good, now, shown))

    def _bound(self, battle: Battle, code: str) -> LegalMove:
        ship, (action, args) = self.seat.ship.callsign, decode(self.viewpoint.rules, code)
        request = Request(ship=ship, action=action, args=args, part=self.seat.part)
        return bind(self.viewpoint.rules, own_view(battle, battle.ships[ship])[0], request)

    def _suggested(self, battle: Battle) -> str:
        ship = battle.ships[self.seat.ship.callsign]
        move = autopilot.suggest(self.viewpoint.rules, battle, ship, self.seat.part)
        return move.code if move else ""


def _as_good(move: LegalMove, shown: LegalMove) -> bool:
    worse = move.odds and shown.odds and move.odds.chance < shown.odds.chance
    return (move.label, move.caution) == (shown.label, shown.caution) and not worse
