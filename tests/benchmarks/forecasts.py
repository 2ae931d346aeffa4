"""What a simulated fight costs, how soon a forecast first answers, and whether it is right."""

import time
from functools import partial
from itertools import islice
from statistics import fmean

from bot.jobs.forecasting import forecasts
from bot.jobs.subprocesses import SPARE, Subprocess
from rules.engine.scenario.bundled import scenarios
from rules.engine.turns import initiative
from rules.forecast.fights import MOST_ROUNDS, fights
from rules.forecast.tally import Tally
from rules.registry import RULE_SETS
from tests.benchmarks.report import Figure, under
from tests.benchmarks.run import cpu_ms
from tests.support.bench import Bench

_MOST_BASELINES = 4
_LIKELY = 0.6, 0.8
"""The forecasts that count as "about 70%"."""
_TOLERANCE = 0.05


def figures(run):
    for key, rules in RULE_SETS.items():
        dogfight = scenarios(rules)["dogfight"].battle(rules)
        yield _cost(run, dogfight)
        yield under("A ten-ship forecast's first answer", _first_answer(dogfight), 3, "s", key)
        yield _calibration(run, rules)


def _cost(run, battle):
    times, count = [], run.count(50)
    with cpu_ms(times):
        list(islice(fights(battle, "cost"), count))
    ms, baseline, most = times[0] / count, run.baseline_ms(), _MOST_BASELINES
    measure = "One simulated ten-ship dogfight"
    if not baseline:
        return Figure(measure, f"{ms:.0f} ms", rules=battle.rules)
    goal = f"≤ {most} times the baseline"
    value = f"{ms:.0f} ms, {ms / baseline:.1f} times"
    return Figure(measure, value, goal, ms <= most * baseline, battle.rules)


def _first_answer(battle):
    """By the clock on the wall, with the start of its process."""
    SPARE.put(None)
    began = time.monotonic()
    process = Subprocess(partial(forecasts, battle, "first"), seconds=60)
    next(process)
    seconds = time.monotonic() - began
    process.close()
    return seconds


def _calibration(run, rules):
    """Fresh fights are stepped as a real battle is: worded, with its own hashed dice."""
    promised, won = [], []
    for key, scenario in scenarios(rules).items():
        battle = scenario.battle(rules)
        chance = Tally.of(battle, *islice(fights(battle, "forecast"), run.count(100))).chance
        if _LIKELY[0] <= chance <= _LIKELY[1]:
            for number in range(run.count(100)):
                promised.append(chance)
                won.append(_winner(rules, battle, f"{key} {number}") in battle.player_sides)
    measure, goal = "Of fresh fights forecast at 60 to 80%, won", "within 5 points"
    if not won:
        return Figure(measure, "none so forecast", goal, False, rules.key)
    value = f"{fmean(won):.0%} of {len(won)}, forecast {fmean(promised):.0%}"
    return Figure(measure, value, goal, abs(fmean(won) - fmean(promised)) <= _TOLERANCE, rules.key)


def _winner(rules, battle, seed):
    table = Bench(rules, seed)
    table.battle = battle
    table.step(initiative.close)
    while not table.battle.decided and table.battle.round <= MOST_ROUNDS:
        table.autopilot()
    return table.battle.winner
