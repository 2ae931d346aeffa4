"""What a trigger can do, and how its `what` is read. A new one is a row of `CONSEQUENCES`."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rules.engine.actions import hangars
from rules.engine.actions.payoffs import read_effect
from rules.engine.dice.formula import parse
from rules.engine.errors import Malformed
from rules.engine.ruleset import RuledPlay
from rules.engine.state.battle import MAX_SHIPS, PLAYERS_SIDE, Battle
from rules.engine.state.names import labels_of, match, member_of, whole_number
from rules.engine.state.pieces import Consequence, Objective, Special, Trigger
from rules.engine.state.ship import NEUTRAL, Ship, Tactic
from rules.engine.state.sides import as_typed, pieces_side, ships_side, sides_of
from rules.engine.state.terrain import Region, Severity
from rules.engine.triggers import deeds
from rules.engine.triggers.weather import NO_TERRAIN, read_terrain, typed_terrain

WHAT = "what"
Able = Callable[[Battle, list[Ship]], list[Ship]]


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


class ConsequenceRule(NamedTuple):
    label: str
    do: Callable[[RuledPlay, Trigger, list[Ship]], None] = lambda play, trigger, ships: None
    able: Able | None = None
    """Which of its ships it can befall now. None if it takes no ships."""
    detail: Particular | None = None
    """What it takes as its `what`."""
    repeats: bool = True
    whole_sides: bool = False
    """A side stands for whichever ships it has by then."""
    spares_players: bool = False
    """It would make a choice that is a player's own."""


def _where(test: Callable[[Ship], bool]) -> Able:
    return lambda _, ships: [ship for ship in ships if test(ship)]


_ANY = _where(lambda ship: True)
_IN_SPACE = _where(lambda ship: ship.in_space)
_THE_GMS = _where(lambda ship: ship.active and not ship.people)
_FLOWN_BY_THE_GM = _where(lambda ship: ship.active and not (ship.people or ship.is_object))

CONSEQUENCES: Mapping[Consequence, ConsequenceRule] = {
    Consequence.ARRIVE: ConsequenceRule("Reserves arrive", deeds.arrive, _ANY, repeats=False),
    Consequence.REVEAL: ConsequenceRule("Ships are revealed", deeds.reveal, _ANY, repeats=False),
    Consequence.LAUNCH: ConsequenceRule(
        "Docked ships launch", deeds.launch, hangars.willing, HOW_MANY
    ),
    Consequence.FLEE: ConsequenceRule(
        "Ships flee", deeds.flee, _FLOWN_BY_THE_GM, repeats=False, spares_players=True
    ),
    Consequence.SURRENDER: ConsequenceRule(
        "Ships surrender", deeds.surrender, _THE_GMS, repeats=False, spares_players=True
    ),
    Consequence.SIDE: ConsequenceRule(
        "Ships change sides", deeds.change_sides, _THE_GMS, NEW_SIDE, spares_players=True
    ),
    Consequence.TACTIC: ConsequenceRule(
        "Ships change tactic",
        deeds.change_tactic,
        _FLOWN_BY_THE_GM,
        TACTIC,
        spares_players=True,
    ),
    Consequence.DAMAGE: ConsequenceRule(
        "Ships take damage", deeds.damage, _IN_SPACE, DICE, whole_sides=True
    ),
    Consequence.EFFECT: ConsequenceRule(
        "Ships get a bonus or penalty", deeds.affect, _IN_SPACE, EFFECT, whole_sides=True
    ),
    Consequence.TERRAIN: ConsequenceRule(
        "The terrain changes", deeds.change_terrain, detail=TERRAIN
    ),
    Consequence.UNLOCK: ConsequenceRule("An action or objective opens", deeds.unlock, detail=PIECE),
    Consequence.LOCK: ConsequenceRule("An action or objective closes", deeds.lock, detail=PIECE),
    # `outcome` finds these two among the triggers that have fired.
    Consequence.WIN: ConsequenceRule("A side wins", detail=SIDE, repeats=False),
    Consequence.LOSE: ConsequenceRule("A side loses", detail=SIDE, repeats=False),
    Consequence.NARRATE: ConsequenceRule("Narration"),
}
