"""Rolls and odds in words."""

from collections.abc import Iterable

from bot.present.text import safe
from rules.engine.actions.checks import Odds
from rules.engine.dice.formula import HIGHEST_FACE, parse
from rules.engine.dice.rolls import Keep, Modifier, Roll
from rules.engine.moves.legal_move import LegalMove
from rules.engine.state.events import Result
from rules.engine.words import signed


def breakdown(roll: Roll, outcome: Result | None = None, *, whole: bool = True) -> str:
    """d20 **14** +4 crew −2 speed = **16** vs DC 15: success

    Unless it is `whole`: d20 **14**+2 = **16** vs 15: success
    If it is veiled: d20 **14** +? vs DC: success
    """
    modifiers = addends(roll.modifiers) if whole else signed(roll.bonus) * bool(roll.bonus)
    line = f"{_dice(roll, whole=whole)}{modifiers} = **{signed(roll.total).lstrip('+')}**"
    if roll.veiled:
        line = f"{_dice(roll)} +?"
    if not outcome:
        return line
    if not whole:
        target = roll.target_name if roll.target is None else roll.target
        return f"{line} vs {target}: {outcome}{_why(roll)}"
    return f"{line} vs {_target(roll)}: {outcome}{_why(roll)}"


def _dice(roll: Roll, *, whole: bool = True) -> str:
    if not roll.faces or (not whole and len(roll.faces) > 2):
        return roll.formula.replace("x", "×")
    dropped = roll.dropped
    faces = ", ".join(f"~~{f}~~" if n in dropped else str(f) for n, f in enumerate(roll.faces))
    if roll.keep is not Keep.ALL:
        return f"d20 ({roll.keep} of {faces}) **{roll.natural}**"
    if parse(roll.formula).dice == ((1, 20),) and roll.natural == roll.total - roll.bonus:
        return f"d20 **{faces}**"
    floor = f"; at least {roll.lowest} each" if roll.lowest > 1 else ""
    if roll.lowest == HIGHEST_FACE:
        floor = "; a 1 counts as the highest"
    return f"{roll.formula.replace('x', '×')} ({faces}{floor})"


def addends(modifiers: Iterable[Modifier]) -> str:
    return "".join(f" {signed(value)} {safe(label)}" for label, value in modifiers)


def _target(roll: Roll) -> str:
    """Defense 18 (22 −4 pursued)"""
    changes = addends(roll.target_modifiers)
    if roll.target is None:
        return roll.target_name + (f" ({changes.strip()})" if changes else "")
    printed = roll.target - sum(modifier.value for modifier in roll.target_modifiers)
    return f"{roll.target_name} {roll.target}" + (f" ({printed}{changes})" if changes else "")


def _why(roll: Roll) -> str:
    """Where the sum alone does not explain the result."""
    if roll.natural == (20 if roll.success else 1):
        decided = roll.target is None or roll.success != (roll.margin >= 0)
        return f" (natural {roll.natural})" if decided else ""
    return " (a tie is enough)" if roll.success and roll.total == roll.target else ""


def percent(of: Odds) -> str:
    """Only what is certain reads as 0% or 100%."""
    rounded = round(100 * of.chance)
    return f"{min(max(rounded, 1), 99) if 1e-9 < of.chance < 1 - 1e-9 else rounded}%"


def odds(of: Odds | None) -> str:
    """Plain text, for a menu."""
    if of is None:
        return ""
    if of.damage is None:
        return f"{percent(of)} to succeed"
    return f"{percent(of)} to hit, {of.damage:.1f} damage expected"


def described(move: LegalMove) -> str:
    chance = odds(move.odds)
    return f"{move.label} ({chance})" if chance else move.label
