"""What a simulated fight costs, and how soon a forecast first answers."""

import time
from functools import partial
from itertools import islice

from bot.jobs.forecasting import forecasts
from bot.jobs.subprocesses import SPARE, Subprocess
from rules.engine.scenario.bundled import scenarios
from rules.forecast.fights import fights
from rules.registry import RULE_SETS
from tests.benchmarks.report import beside, under
from tests.benchmarks.run import cpu_ms


def figures(run):
    for key, rules in RULE_SETS.items():
        dogfight = scenarios(rules)["dogfight"].battle(rules)
        times, count = [], run.count(50)
        with cpu_ms(times):
            list(islice(fights(dogfight, "cost"), count))
        ms = times[0] / count
        yield beside("A simulated ten-ship fight", ms, run.baseline_ms(), key, most=4)
        yield under("A ten-ship forecast's first answer", _first_answer(dogfight), 3, "s", key)


def _first_answer(battle):
    """By the clock on the wall, with the start of its process."""
    SPARE.put(None)
    began = time.monotonic()
    process = Subprocess(partial(forecasts, battle, "first"), seconds=60)
    next(process)
    seconds = time.monotonic() - began
    process.close()
    return seconds
