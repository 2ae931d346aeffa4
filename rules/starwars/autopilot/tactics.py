"""What each tactic cares for. A leaning of 1 is worth a good turn of the ship's own guns."""

from collections.abc import Mapping

from rules.engine.planning.candidates import Aim
from rules.engine.planning.tactics import Weights
from rules.engine.state.ship import Tactic

TACTICS: Mapping[Tactic, Weights] = {
    Tactic.ATTACK: Weights(
        risk=0.6,
        leanings={Aim.OUTFLANK: 0.5, Aim.APPROACH: 0.15, Aim.RUN_IN: 0.15, Aim.HIT_AND_RUN: -0.15},
        restlessness=0.2,
    ),
    Tactic.PURSUE: Weights(
        harm=0.7, risk=0.3, position=0.7, leanings={Aim.OUTFLANK: 0.9, Aim.APPROACH: 0.65}
    ),
    Tactic.ESCORT: Weights(risk=0.5, leanings={Aim.GUARD: 0.3}, restlessness=0.2),
    Tactic.FLEE: Weights(progress=1.5, restlessness=0.3),
    Tactic.CAUTIOUS: Weights(
        risk=1.3, leanings={Aim.DEFEND: 0.5, Aim.APPROACH: 0.6, Aim.ESCAPE: 0.6}, sparing=True
    ),
    Tactic.DOGFIGHTER: Weights(
        harm=0.7,
        risk=0.4,
        position=0.7,
        leanings={Aim.OUTFLANK: 0.9, Aim.APPROACH: 0.6, Aim.RUN_IN: 0.5},
        restlessness=0.2,
    ),
    Tactic.SKIRMISHER: Weights(
        risk=0.7,
        position=0.6,
        leanings={Aim.HIT_AND_RUN: 0.5, Aim.APPROACH: 0.15, Aim.OUTFLANK: -0.3},
        restlessness=0.1,
    ),
    Tactic.BOMBER: Weights(
        risk=0.1, progress=2, leanings={Aim.RUN_IN: 0.4, Aim.BREAK_AWAY: -0.5}, restlessness=0.1
    ),
    Tactic.WINGMAN: Weights(
        risk=0.5, leanings={Aim.GUARD: 0.3, Aim.OUTFLANK: 0.7, Aim.APPROACH: 0.25}, restlessness=0.2
    ),
    Tactic.ACE: Weights(position=0.5, ruthless=True),
}
