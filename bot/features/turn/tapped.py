"""A tap on a cockpit does what the cockpit showed, or nothing."""

from collections.abc import Sequence

from bot.referee.viewpoint import Seat
from bot.ui.context import Context
from bot.ui.declare import OutOfDate
from bot.ui.links import Link
from rules.engine import autopilot
from rules.engine.actions.action import Request
from rules.engine.moves.legal import bind
from rules.engine.moves.legal_move import LegalMove, decode
from rules.engine.moves.search import not_due
from rules.engine.planning.candidates import PlanStep
from rules.engine.state.battle import Battle
from rules.engine.state.views import own_view


def out_of_date(context: Context, seat: Seat) -> OutOfDate:
    return OutOfDate(Link.COCKPIT.run(context, context.game, seat.ship.callsign))


class Tapped:
    """A cockpit that is in date. Where what it showed has changed, `OutOfDate` is raised."""

    def __init__(self, context: Context, revision: int, ship: str) -> None:
        self.context, self.viewpoint = context, context.viewpoint
        self.seat = self.viewpoint.seat(ship)
        drawn = self.viewpoint.as_drawn(revision)
        if not (drawn and ship in drawn.ships):
            raise out_of_date(context, self.seat)
        self.drawn = drawn
        """As it was when the cockpit was drawn. Others may have acted since."""
        self._unchanged = drawn is self.viewpoint.battle

    def require(self, holds: object) -> None:
        if not holds:
            raise out_of_date(self.context, self.seat)

    def move(self, code: str) -> LegalMove:
        move = self._bound(self.viewpoint.battle, code)
        self.require(self._unchanged or _as_good(move, self._bound(self.drawn, code)))
        return move

    def suggestion(self) -> str:
        """A move's code, or empty for ending the turn."""
        code = self._suggested(self.viewpoint.battle)
        self.require(self._unchanged or code == self._suggested(self.drawn))
        return code

    def plan(self, aim: str) -> Sequence[PlanStep]:
        ship = self.drawn.ships[self.seat.ship.callsign]
        shown = autopilot.plans(self.viewpoint.rules, self.drawn, ship, self.seat.part)
        alike = [plan.steps for plan in shown if plan.intent.aim == aim]
        self.require(alike and self.still_holds(alike[0]))
        return alike[0]

    def still_holds(self, steps: Sequence[PlanStep]) -> bool:
        if self._unchanged:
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
    """The same move as was shown, at the same price and at odds no worse."""
    worse = move.odds and shown.odds and move.odds.chance < shown.odds.chance
    return (move.label, move.caution) == (shown.label, shown.caution) and not worse
