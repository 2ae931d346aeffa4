"""What each tactic cares for. A new tactic is a row here."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.engine.planning.candidates import Aim
from rules.engine.planning.tactics import Weights
from rules.engine.state.ship import Tactic


class Temper(NamedTuple):
    """A tactic's weights, and its tastes in what only Starfinder has."""

    weights: Weights
    range: int | None = None
    """The distance that it likes, if not the one that suits its guns."""
    thrift: float = 0.15
    """What it thinks of a shield point that the next hit would not reach."""
    patience: int = 6
    """The rounds after which it cares less and less for its own hull."""
    finishing: float = 1
    """How much it prefers an enemy that is nearly beaten."""


TEMPERS: Mapping[Tactic, Temper] = {
    Tactic.ATTACK: Temper(
        Weights(risk=0.7, position=0.8, restlessness=0.12, leanings={Aim.OUTFLANK: 0.1})
    ),
    Tactic.PURSUE: Temper(
        Weights(risk=0.3, position=1.2, restlessness=0.08, leanings={Aim.OUTFLANK: 0.1}),
        range=3,
        finishing=4,
    ),
    Tactic.ESCORT: Temper(Weights(risk=0.6, position=0.8, restlessness=0.1)),
    Tactic.FLEE: Temper(Weights(risk=1.5), thrift=1),
    Tactic.CAUTIOUS: Temper(Weights(risk=1.4, position=0.8, sparing=True), thrift=1, patience=16),
    Tactic.DOGFIGHTER: Temper(
        Weights(risk=0.4, position=1.2, restlessness=0.1, leanings={Aim.OUTFLANK: 0.25}), range=1
    ),
    Tactic.SKIRMISHER: Temper(
        Weights(risk=1.2, position=0.7, restlessness=0.1, leanings={Aim.HIT_AND_RUN: 0.4}),
        range=10,
    ),
    Tactic.BOMBER: Temper(
        Weights(risk=0.15, progress=3, restlessness=0.05, leanings={Aim.RUN_IN: 0.2}),
        finishing=0,
    ),
    Tactic.WINGMAN: Temper(
        Weights(risk=0.5, position=0.9, restlessness=0.1, leanings={Aim.GUARD: 0.1})
    ),
    Tactic.ACE: Temper(
        Weights(risk=1.6, position=0.7, progress=1.5, restlessness=0.02, ruthless=True),
        thrift=1,
        patience=16,
        finishing=2,
    ),
}

WEIGHTS = {tactic: temper.weights for tactic, temper in TEMPERS.items()}
