"""Resident memory while the client plays new battles, one after another, under both rule sets."""

import asyncio
import re
from itertools import chain, count, islice
from pathlib import Path

from rules.registry import RULE_SETS
from tests.benchmarks.fights import varied_moves
from tests.benchmarks.offline import offline_client, send
from tests.benchmarks.report import under

_FLAT = 5
"""Megabytes. Caches fill at first; over the second half nothing should still be filling."""


def figures(run):
    actions = run.count(4000)
    halfway, end = asyncio.run(_halves(run, actions))
    yield under(f"Resident memory, peak over {actions:,} actions", _megabytes("VmHWM"), 160, "MB")
    yield under("Its growth over the second half", end - halfway, _FLAT, "MB")


async def _halves(run, actions):
    resident = []
    async with offline_client(run.database_url()) as client:
        plays = [
            varied_moves(client.referee, rules, each=100, seeds=count(first, len(RULE_SETS)))
            for first, rules in enumerate(RULE_SETS.values())
        ]
        moves = chain.from_iterable(zip(*plays, strict=True))
        for _ in range(2):
            for fight, move in islice(moves, actions // 2):
                await send(client, fight.place, move)
            resident.append(_megabytes("VmRSS"))
    return resident


def _megabytes(field):
    status = Path("/proc/self/status").read_text()
    return int(re.search(rf"{field}:\s+(\d+) kB", status)[1]) / 1024
