"""Rounds a week in play by post."""

from tests.benchmarks import pace
from tests.benchmarks.report import Figure, over

_RULES = "starwars"
"""The simulated table plays the Star Wars dogfight."""


def figures(run):
    for way, found in pace.measure(battles=run.count(10)).items():
        measure, rounds = f"By post: {way}", found["rounds_a_week"]
        if way in pace.WITH_A_GOAL:
            yield over(measure, rounds, pace.GOAL, "rounds a week", _RULES)
        else:
            yield Figure(measure, f"{rounds:.1f} rounds a week", rules=_RULES)
