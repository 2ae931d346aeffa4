"""A tactic is data: what its pilot cares for, and what it likes to try."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.engine.planning.candidates import Aim, Scores
from rules.engine.state.ship import Tactic

SUMMARIES: Mapping[Tactic, str] = {
    Tactic.ATTACK: "Fights boldly, and works toward its side's objectives",
    Tactic.PURSUE: "Hunts one ship down, whatever the risk or the objectives",
    Tactic.ESCORT: "Stays by the ship that it guards, and goes for its attackers",
    Tactic.FLEE: "Runs, and fires only with what it can spare",
    Tactic.CAUTIOUS: "Defends, spends nothing for good, and runs at half hull",
    Tactic.DOGFIGHTER: "Closes, matches speed and sits on your tail",
    Tactic.SKIRMISHER: "Hits and runs",
    Tactic.BOMBER: "Ignores you for its objective, or for your largest ship",
    Tactic.WINGMAN: "Goes for whoever is after its leader",
    Tactic.ACE: "Plays as well as it can, and shows no mercy",
}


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

    def weigh(self, scores: Scores) -> float:
        return (
            self.harm * scores.harm
            - self.risk * scores.risk
            + self.position * scores.position
            + self.progress * scores.progress
        )

    def worth(self, aim: Aim, scores: Scores) -> float:
        return self.weigh(scores) + self.leanings.get(aim, 0)
