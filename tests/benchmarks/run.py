"""What every benchmark is given: its length, the baseline, and a folder for databases."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple
from uuid import uuid4

from bot.app import settle
from bot.referee.referee import Referee
from bot.render.picture import painted
from storage.store import Store


class Run(NamedTuple):
    length: float
    baseline: Path
    folder: Path

    def figures(self, name):
        benchmark = import_module(f"tests.benchmarks.{name}")
        settle()
        figures = list(benchmark.figures(self))
        print(f"{name} took {sum(os.times()[:4]):.0f} s of CPU", file=sys.stderr)
        return figures

    def count(self, usual):
        return max(1, round(usual * self.length))

    def baseline_ms(self):
        """Timed afresh beside each figure, so a busy machine slows both alike. 0 without one.

        It has a process of its own, since the bot's settings for memory would slow it.
        """
        if not self.baseline.is_file():
            return 0
        script = "import runpy, sys; print(runpy.run_path(sys.argv[1])['cpu_ms']())"
        return float(subprocess.check_output([sys.executable, "-c", script, self.baseline]))

    def database_url(self):
        return f"sqlite:///{self.folder / uuid4().hex}.db"

    def referee(self):
        return Referee(Store(self.database_url()), time.time)


@contextmanager
def cpu_ms(times):
    """Add the CPU time of a block, on all threads, to a list.

    Every finished picture is forgotten first, as it would be in a busy bot.
    """
    painted.cache_clear()
    start = time.process_time()
    yield
    times.append(1000 * (time.process_time() - start))


def p99(values):
    return quantiles(values, n=100, method="inclusive")[-1]
