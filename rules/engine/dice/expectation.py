"""The mean of a roll that is reduced, but never below zero."""

from itertools import accumulate
from math import ceil, sqrt
from statistics import NormalDist

from rules.engine.dice.formula import Formula

_MOST_STEPS = 10_000
"""Dice × totals. It is enough for 40d12 against any reduction."""


def mean_after(formula: Formula, reduction: int) -> float:
    """Exact, except for a huge pool whose total may fall on either side of the reduction.

    That is estimated from the normal curve, so no formula costs more than `_MOST_STEPS`.
    """
    surplus = formula.mean - reduction
    if not formula.times:
        return max(0, surplus)
    # Totals lie evenly about their mean, so either tail serves, and the shorter is summed.
    return max(0, surplus) + formula.times * _overshoot(formula.sides, abs(surplus) / formula.times)


def _overshoot(dice: tuple[int, ...], margin: float) -> float:
    """The mean of how far the sum of these dice strays beyond `margin` on one side of its mean."""
    tail = sum(sides - 1 for sides in dice) / 2 - margin
    if tail <= 0:
        return 0
    if len(dice) * ceil(tail) > _MOST_STEPS:
        deviation = sqrt(sum(sides**2 - 1 for sides in dice) / 12)
        curve = NormalDist(0, deviation)
        return max(0, curve.variance * curve.pdf(margin) - margin * curve.cdf(-margin))
    chances = [1.0] + [0.0] * (ceil(tail) - 1)
    for sides in dice:
        sums = list(accumulate(chances))
        earlier = [0.0] * min(sides, len(sums)) + sums
        chances = [(upto - before) / sides for upto, before in zip(sums, earlier, strict=False)]
    return sum(chance * (tail - step) for step, chance in enumerate(chances))
