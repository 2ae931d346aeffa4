"""Figures, and the Markdown table that they are printed in."""

from typing import NamedTuple

from rules.registry import RULE_SETS

BOTH = "both"


class Figure(NamedTuple):
    measure: str
    value: str
    goal: str = ""
    met: bool = True
    rules: str = BOTH
    """The key of its rule set, unless it is one figure for all of them."""

    def __str__(self):
        return self.value if self.met else f"**{self.value} (missed)**"


def beside(measure, ms, baseline_ms, rules, *, most):
    """A CPU time in baselines, of which the goal is at `most` so many."""
    if not baseline_ms:
        return Figure(measure, f"{ms:.1f} ms", rules=rules)
    value, goal = f"{ms:.1f} ms, {ms / baseline_ms:.2f}", f"≤ {most:.2g} baselines"
    return Figure(measure, value, goal, ms <= most * baseline_ms, rules)


def relative(measure, ms, usual_ms, rules, *, most):
    value = f"{ms:.1f} ms, {ms / usual_ms:.2f} times"
    return Figure(measure, value, f"≤ {most} times", ms <= most * usual_ms, rules)


def under(measure, amount, limit, unit, rules=BOTH):
    return Figure(measure, f"{amount:.1f} {unit}", f"≤ {limit} {unit}", amount <= limit, rules)


def over(measure, amount, floor, unit, rules=BOTH):
    return Figure(measure, f"{amount:.1f} {unit}", f"≥ {floor} {unit}", amount >= floor, rules)


def heading():
    titles = ["Measure", "Goal", *(rules.title for rules in RULE_SETS.values())]
    return [_row(titles), _row(["---"] * len(titles))]


def rows(figures):
    """One for each measure, with a column for each rule set."""
    measures = {}
    for figure in figures:
        measures.setdefault((figure.measure, figure.goal), {})[figure.rules] = str(figure)
    return [_row([*names, *_cells(values)]) for names, values in measures.items()]


def _cells(values):
    if BOTH in values:
        return [values[BOTH], *["←"] * (len(RULE_SETS) - 1)]
    return [values.get(key, "") for key in RULE_SETS]


def _row(cells):
    return f"| {' | '.join(cells)} |"
