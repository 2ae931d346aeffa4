"""Mirror duels, with each bundled ship in turn and initiative rolled."""

from rules.engine.turns import initiative
from rules.registry import RULE_SETS
from tests.benchmarks.report import over
from tests.support.bench import Bench

_ROUNDS = 30
_PATIENCE = 100
"""Rounds against random play. A duel that is not won by then counts as lost."""


def figures(run):
    seeds = range(run.count(100))
    for key, rules in RULE_SETS.items():
        won = sum(_duel(rules, seed, _PATIENCE, "B").sides_left == {"blue"} for seed in seeds)
        ended = sum(_duel(rules, seed, _ROUNDS).decided for seed in seeds)
        duels = f"Of {len(seeds)} duels"
        yield over(f"{duels}, `attack` beats random play", 100 * won / len(seeds), 90, "%", key)
        yield over(f"{duels}, over in {_ROUNDS} rounds", 100 * ended / len(seeds), 95, "%", key)


def _duel(rules, seed, rounds, at_random=""):
    designs = list(rules.fleet())
    design = designs[seed % len(designs)]
    table = Bench(rules, f"duel {seed}").add(design, "A", "blue").add(design, "B", "red")
    table.step(initiative.close)
    while not table.battle.decided and table.battle.round <= rounds:
        if table.battle.due[0] == at_random:
            table.random_step()
        else:
            table.autopilot()
    return table.battle
