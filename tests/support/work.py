"""Work for another process, which must be able to import it."""

import itertools
import os
import signal
import time
from functools import reduce

from bot.jobs.forecasting import Forecast, forecasts
from rules.forecast.fights import fights
from rules.forecast.tally import Tally
from tests.support.images import encoded


def count(to):
    print("Stray output harms nothing")
    yield from range(1, to + 1)


def crash():
    yield 1
    os._exit(3)


def hang():
    yield 1
    time.sleep(600)


def freeze():
    yield 1
    os.kill(os.getpid(), signal.SIGSTOP)


def hoard():
    return len(bytearray(2**30))


def short_forecasts(battle, _seed):
    """Seeded, and by a clock that moves a third of a second at each look."""
    return forecasts(battle, "seed", itertools.count(step=1 / 3).__next__)


def one_fight(battle, _seed):
    """A forecast from a single fight."""
    yield Forecast(Tally.of(battle, next(fights(battle, "seed"))), (), final=True)


def ten_fights(battle, _seed):
    first, *others = itertools.islice(fights(battle, "seed"), 10)
    yield Forecast(reduce(Tally.plus, others, Tally.of(battle, first)), (), final=True)


def still(*_):
    """A replay of one blank frame."""
    yield encoded(kind="WEBP")
