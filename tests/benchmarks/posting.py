"""Rounds a week in play by post. `python -m tests.benchmarks.pace` compares other habits."""

from tests.benchmarks import pace
from tests.benchmarks.report import over

_RULES = "starwars"
"""The simulated table plays the Star Wars dogfight."""


def figures(run):
    for way, found in pace.measure(run.count(6), ways=pace.WITH_A_GOAL).items():
        yield over(f"By post: {way}", found["rounds_a_week"], pace.GOAL, "rounds a week", _RULES)
