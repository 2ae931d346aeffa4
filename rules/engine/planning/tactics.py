"""A tactic is data: what its pilot cares for, and what it likes to try."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.engine.planning.candidates import Aim, Scores


class Weights(NamedTuple):
    harm: float = 1
    risk: float = 1
    position: float = 1
    progress: float = 1
    leanings: Mapping[Aim, float] = {}
    """What an aim is worth to it for its own sake, in the unit of `Scores`."""
    restlessness: float = 0
    """What it will give up so as not to fly its last turn over again."""
    sparing: bool = False
    """It spends nothing for good, and springs no ambush."""
    ruthless: bool = False
    """It takes no prisoners, and gangs up on one ship as players do."""

    def worth(self, aim: Aim, scores: Scores) -> float:
        return (
            self.harm * scores.harm
            - self.risk * scores.risk
            + self.position * scores.position
            + self.progress * scores.progress
            + self.leanings.get(aim, 0)
        )
