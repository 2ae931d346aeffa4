"""The kinds of `what` that a consequence takes, and how each is read."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.engine.actions.payoffs import read_effect
from rules.engine.dice.formula import parse
from rules.engine.errors import Malformed
from rules.engine.state.battle import MAX_SHIPS, PLAYERS_SIDE, Battle
from rules.engine.state.names import labels_of, match, member_of, whole_number
from rules.engine.state.pieces import Objective, Special
from rules.engine.state.ship import NEUTRAL, Tactic
from rules.engine.state.sides import as_typed, pieces_side, ships_side, sides_of
from rules.engine.state.terrain import Region, Severity
from rules.engine.triggers.weather import NO_TERRAIN, read_terrain, typed_terrain

WHAT = "what"


class Particular(NamedTuple):
    prompt: str
    example: str
    read: Callable[[Battle, str], str]
    """Refuses it, or gives a spelling that means the same in any battle."""
    choices: Callable[[Battle], Sequence[str]] = lambda battle: ()
    optional: bool = False


def _dice(battle: Battle, typed: str) -> str:
    parse(typed)
    return typed


def _effect(battle: Battle, typed: str) -> str:
    payoff = read_effect(typed)
    if payoff.aimed or payoff.words:
        raise Malformed(
            f"I cannot read the effect “{typed}”. Write it as -2 attacks 2 rounds, or repair 1d8."
        )
    return typed


def _pieces(battle: Battle) -> dict[str, str]:
    return {p.title: p.title for p in battle.pieces if isinstance(p, Objective | Special)}


def _contender(battle: Battle, typed: str) -> str:
    if (side := pieces_side(typed or PLAYERS_SIDE, battle, WHAT)) == NEUTRAL:
        raise Malformed("Neutral ships neither win nor lose. Name another side.")
    return as_typed(side)


DICE = Particular("The damage", "4d6", _dice)
EFFECT = Particular("The effect", "-2 attacks 2 rounds", _effect)
HOW_MANY = Particular(
    "How many launch each time",
    "",
    lambda _, typed: typed and str(whole_number(typed, "The number to launch", 1, MAX_SHIPS)),
    optional=True,
)
NEW_SIDE = Particular(
    "Their new side",
    PLAYERS_SIDE,
    lambda battle, typed: as_typed(ships_side(typed, sides_of(battle), WHAT)),
    sides_of,
)
SIDE = Particular(
    "The side",
    PLAYERS_SIDE,
    _contender,
    lambda battle: [side for side in sides_of(battle) if side != NEUTRAL],
    optional=True,
)
TACTIC = Particular(
    "Their new tactic",
    Tactic.CAUTIOUS,
    lambda _, typed: member_of(Tactic, typed, WHAT).value,
    lambda _: list(labels_of(Tactic)),
)
TERRAIN = Particular(
    "The new terrain",
    "severe storm",
    lambda battle, typed: typed_terrain(read_terrain(typed, battle)),
    lambda _: (*(f"{how} {kind}" for kind in Region for how in Severity), NO_TERRAIN),
)
PIECE = Particular(
    "The action or objective",
    "Slice the lock",
    lambda battle, typed: match(typed, _pieces(battle), WHAT, "action or objective"),
    lambda battle: list(_pieces(battle)),
)
