"""What a trigger can do. A new consequence is one row of `CONSEQUENCES`."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from rules.engine.actions import hangars
from rules.engine.ruleset import RuledPlay
from rules.engine.state.battle import Battle
from rules.engine.state.pieces import Consequence, Trigger
from rules.engine.state.ship import Ship
from rules.engine.triggers import deeds, details
from rules.engine.triggers.details import Particular

Able = Callable[[Battle, list[Ship]], list[Ship]]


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
        "Docked ships launch", deeds.launch, hangars.willing, details.HOW_MANY
    ),
    Consequence.FLEE: ConsequenceRule(
        "Ships flee", deeds.flee, _FLOWN_BY_THE_GM, repeats=False, spares_players=True
    ),
    Consequence.SURRENDER: ConsequenceRule(
        "Ships surrender", deeds.surrender, _THE_GMS, repeats=False, spares_players=True
    ),
    Consequence.SIDE: ConsequenceRule(
        "Ships change sides", deeds.change_sides, _THE_GMS, details.NEW_SIDE, spares_players=True
    ),
    Consequence.TACTIC: ConsequenceRule(
        "Ships change tactic",
        deeds.change_tactic,
        _FLOWN_BY_THE_GM,
        details.TACTIC,
        spares_players=True,
    ),
    Consequence.DAMAGE: ConsequenceRule(
        "Ships take damage", deeds.damage, _IN_SPACE, details.DICE, whole_sides=True
    ),
    Consequence.EFFECT: ConsequenceRule(
        "Ships get a bonus or penalty", deeds.affect, _IN_SPACE, details.EFFECT, whole_sides=True
    ),
    Consequence.TERRAIN: ConsequenceRule(
        "The terrain changes", deeds.change_terrain, detail=details.TERRAIN
    ),
    Consequence.UNLOCK: ConsequenceRule(
        "An action or objective opens", deeds.unlock, detail=details.PIECE
    ),
    Consequence.LOCK: ConsequenceRule(
        "An action or objective closes", deeds.lock, detail=details.PIECE
    ),
    # `outcome` finds these two among the triggers that have fired.
    Consequence.WIN: ConsequenceRule("A side wins", detail=details.SIDE, repeats=False),
    Consequence.LOSE: ConsequenceRule("A side loses", detail=details.SIDE, repeats=False),
    Consequence.NARRATE: ConsequenceRule("Narration"),
}
