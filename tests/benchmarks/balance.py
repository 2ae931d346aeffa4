"""How the bundled scenarios go with the autopilot on both sides, and how it flies in them."""

from collections import Counter
from itertools import islice

from rules.engine.actions.action import Section
from rules.engine.scenario.bundled import scenarios
from rules.forecast.fights import fights
from rules.forecast.tally import Tally
from rules.registry import RULE_SETS
from tests.benchmarks.report import Figure

_WON, _ROUNDS = (0.55, 0.85), (4, 10)
_FIGHTS = 100
"""Of each scenario. A share of so many is good to about 9 points."""


def figures(run):
    for key, rules in RULE_SETS.items():
        tallies = {}
        for name, scenario in scenarios(rules).items():
            battle = scenario.battle(rules)
            tallies[name] = Tally.of(battle, *islice(fights(battle, "balance"), run.count(_FIGHTS)))
        chances = {name: tally.chance for name, tally in tallies.items()}
        lengths = {name: tally.rounds for name, tally in tallies.items()}
        yield _span("Scenarios won by the players' side", chances, _WON, "{:.0%}", key)
        yield _span("A scenario's median length in rounds", lengths, _ROUNDS, "{}", key)
        yield _commonest_maneuver(rules, tallies.values())


def _span(measure, values, bounds, form, rules):
    least, most = min(values, key=values.get), max(values, key=values.get)
    value = " to ".join(f"{form.format(values[name])} ({name})" for name in (least, most))
    met = bounds[0] <= values[least] and values[most] <= bounds[1]
    return Figure(measure, value, " to ".join(map(form.format, bounds)), met, rules)


def _commonest_maneuver(rules, tallies):
    used = sum((fight.actions for tally in tallies for fight in tally.fights), Counter())
    flown = Counter({k: n for k, n in used.items() if rules.actions[k].menu is Section.MANEUVERS})
    [(command, count)] = flown.most_common(1)
    share = count / flown.total()
    value = f"{share:.0%} ({command})"
    return Figure("The commonest maneuver's share", value, "≤ 50%", share <= 0.5, rules.key)
