"""Many battles at once, half under each rule set. These are wall-clock times."""

import asyncio
import gc
import random
import time
from itertools import cycle, islice

from rules.registry import RULE_SETS
from tests.benchmarks.fights import Fight
from tests.benchmarks.offline import deliver, offline_client, send
from tests.benchmarks.report import under
from tests.benchmarks.run import p99

_BUSY = 25
"""Actions a second: more than Discord lets one bot post."""
_EACH = 5
_HEARTBEAT = 0.005


def figures(run):
    battles = run.count(60)
    scripts = [_rehearse(fight) for fight in _fights(run.referee(), battles)]
    delay, lag = asyncio.run(_play(run, scripts, battles / _BUSY))
    yield under(f"At {_BUSY} actions/s: reply and posts, p99", delay, 150, "ms")
    yield under(f"At {_BUSY} actions/s: event-loop lag, p99", lag, 25, "ms")


def _fights(referee, battles):
    seeds = zip(range(battles), cycle(RULE_SETS.values()))
    return [Fight(referee, rules, seed).muster().begin() for seed, rules in seeds]


def _rehearse(fight):
    """Moves are chosen beforehand, on a twin battle, so that choosing them costs nothing later."""
    script = []
    for move in islice(fight.moves(), _EACH):
        fight.make(move)
        script.append(move)
    return script


async def _play(run, scripts, spacing):
    """Each battle makes one move at a random moment of every `spacing` seconds.

    Gives the p99 of the moves' delays and of the loop's lag, in ms.
    """
    delays, lags = [], []

    async def battle(fight, script):
        chance = random.Random(fight.seed)
        for slot, move in enumerate(script):
            # A delay counts from when the move was due, so that falling behind cannot hide it.
            due = start + (slot + chance.random()) * spacing
            await asyncio.sleep(due - time.perf_counter())
            await send(client, fight.place, move)
            delays.append(time.perf_counter() - due)

    async with offline_client(run.database_url()) as client:
        fights = _fights(client.referee, len(scripts))
        for fight in fights:
            await deliver(client, fight.viewpoint.game.id)
        gc.collect()
        heart, start = asyncio.create_task(_beat(lags)), time.perf_counter()
        await asyncio.gather(*map(battle, fights, scripts))
        heart.cancel()
        return 1000 * p99(delays), 1000 * p99(lags)


async def _beat(lags):
    while True:
        due = time.perf_counter() + _HEARTBEAT
        await asyncio.sleep(_HEARTBEAT)
        lags.append(time.perf_counter() - due)
