"""Plans in words: each one's aim, and its moves with their odds."""

from collections.abc import Mapping, Sequence

from bot.present import rolls
from bot.present.text import clip, safe, small
from rules.engine.autopilot import Plan
from rules.engine.moves.legal_move import LegalMove
from rules.engine.planning.candidates import Aim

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
    chance = rolls.percent(move.odds) if move.odds else "?%" * move.rests_on_secrets
    return f"{move.label} ({chance})" if chance else move.label
