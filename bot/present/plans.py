"""Plans in words: each one's aim, and its moves with their odds."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from bot.present import rolls
from bot.present.text import clip, safe, small
from rules.engine.actions.action import Request
from rules.engine.autopilot import Plan
from rules.engine.errors import Refusal
from rules.engine.moves.legal import options_for
from rules.engine.moves.legal_move import LegalMove
from rules.engine.planning.candidates import Aim
from rules.engine.planning.orders import Orders
from rules.engine.state.battle import Battle
from rules.engine.words import spaced
from rules.registry import Rules

BEST = "Whole turn"
_ROOM_FOR_MOVES = 400

AIMS: Mapping[Aim, str] = {
    Aim.STRIKE: "Attack",
    Aim.RUN_IN: "Heavy blow",
    Aim.OUTFLANK: "Outflank",
    Aim.HIT_AND_RUN: "Hit and run",
    Aim.APPROACH: "Close in",
    Aim.BREAK_AWAY: "Break away",
    Aim.DEFEND: "Play safe",
    Aim.RECOVER: "Recover",
    Aim.GUARD: "Guard",
    Aim.SUPPORT: "Support",
    Aim.OBJECTIVE: "Objective",
    Aim.ESCAPE: "Escape",
}


def labels(plans: Sequence[Plan]) -> list[str]:
    """For their buttons."""
    return [AIMS[plan.intent.aim] if place else BEST for place, plan in enumerate(plans)]


def offered(plans: Sequence[Plan]) -> list[str]:
    """Two lines for each: its button's label with its aim, and what the button does."""
    lines = []
    for label, plan in zip(labels(plans), plans, strict=True):
        lines.append(f"**{label}:** {safe(plan.reason)}")
        lines.append(moves(plan.moves, _shared(plan, plans[0])))
    return lines


def moves(made: Sequence[LegalMove], shared: int = 0) -> str:
    steps = [*[f"First {shared} as above"] * (shared > 0), *map(_step, made[shared:])]
    return small(clip(safe(" → ".join(steps)), _ROOM_FOR_MOVES))


def _shared(plan: Plan, best: Plan) -> int:
    """How many of its first moves need no repeating. A crew's help is often the same in each."""
    pairs = enumerate(zip(plan.moves, best.moves, strict=False))
    count = next((place for place, (move, other) in pairs if move.code != other.code), 0)
    return count if count > 2 else 0


def _step(move: LegalMove) -> str:
    return f"{move.label} ({rolls.percent(move.odds)})" if move.odds else move.label


def chosen(rules: Rules, seen: Battle, orders: Orders) -> str:
    """Queued moves, which need not be legal as things stand."""
    named = (_named(rules, seen, orders, request) for request in orders.left)
    return clip(safe(" → ".join(named) or "no action"), _ROOM_FOR_MOVES)


def fallback(rules: Rules, seen: Battle, orders: Orders) -> str:
    if orders.intent and not orders.call_me:
        instead = f"fly the nearest thing with its aim: {AIMS[orders.intent.aim].lower()}"
    elif orders.fallback:
        instead = f"play {safe(_named(rules, seen, orders, orders.fallback))}, or else ping you"
    else:
        instead = "ping you"
    failing = f" If it cannot be done by then, I {instead}." * bool(orders.requests)
    return f"I play it when your place comes.{failing}"


def _named(rules: Rules, seen: Battle, orders: Orders, request: Request) -> str:
    action, ship = rules.actions[request.action], seen.ships[orders.ship]

    def label(name: str, value: str) -> str:
        if value in orders.ids:
            return value
        with suppress(Refusal):  # An earlier argument may name a ship that has gone.
            if labels := options_for(action, seen, ship, orders.part, name, request.args):
                return labels.get(value, spaced(value))
        return ship.weapon_labels.get(value, spaced(value))

    given = ((param, request.args.get(param.name)) for param in action.params)
    shown = [label(p.name, value) for p, value in given if value and value != p.default]
    return f"{action.label}: {', '.join(shown)}" if shown else action.label
