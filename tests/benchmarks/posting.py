"""Rounds a week in play by post. `python -m tests.benchmarks.pace` compares other habits."""

from rules.registry import RULE_SETS
from tests.benchmarks import pace
from tests.benchmarks.report import Figure, over

_UNIT = "rounds a week"


def figures(run):
    for rules in RULE_SETS:
        found = pace.measure(rules, run.count(6), ways=(pace.DEFAULTS, pace.ONE_TURN))
        usual, hurried = (way["rounds_a_week"] for way in found.values())
        yield over(f"By post: {pace.DEFAULTS}", usual, pace.GOAL, _UNIT, rules)
        yield Figure(f"By post: {pace.ONE_TURN}", f"{hurried:.1f} {_UNIT}", rules=rules)
