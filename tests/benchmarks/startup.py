"""From a new interpreter to a bot that is ready to log in."""

import resource
import subprocess
import sys
from statistics import median

from rules.registry import RULE_SETS
from tests.benchmarks.fights import Fight
from tests.benchmarks.growth import store_copies
from tests.benchmarks.report import Figure

_START = """
import sys
from bot.app import create_bot, settle
create_bot(sys.argv[1])
settle()
"""


def figures(run):
    sizes, seconds = (run.count(1000), run.count(10_000)), []
    for battles in sizes:
        fight = Fight(run.referee(), next(iter(RULE_SETS.values())), 0).muster().begin()
        store_copies(fight, battles)
        url = str(fight.referee.store.database.engine.url)
        seconds.append(median(_cpu_seconds(url) for _ in range(run.count(3))))
    yield Figure(
        "Start-up with {:,} and {:,} battles".format(*sizes), "{:.1f}, {:.1f} s".format(*seconds)
    )


def _cpu_seconds(url):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-c", _START, url], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
