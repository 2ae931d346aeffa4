"""One server's /turn, while a person on another sends heavy input as fast as the bot allows.

These are wall-clock times. Memory is that of the bot's own process, without its workers.
"""

import asyncio
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from multiprocessing import get_context
from pathlib import Path

import discord

from bot.chat.throttle import PER_MINUTE
from bot.jobs.queue import LONG, UPLOADS
from bot.render.picture import painted
from rules.registry import RULE_SETS
from tests.benchmarks import heaviest
from tests.benchmarks.fights import Fight, Move
from tests.benchmarks.memory import _megabytes
from tests.benchmarks.offline import deliver, offline_client, paste, send
from tests.benchmarks.report import under
from tests.benchmarks.run import p99

_SECONDS = 8
"""For each kind of input."""
_BETWEEN_TURNS = 0.05
_FILES = {"jpeg": "image/jpeg", "webp": "image/webp", "ships": "text/plain", "scenario": None}


class _OnDisk(discord.Attachment):
    def __init__(self, path):
        self.path, self.size, self.content_type = path, path.stat().st_size, _FILES[path.name]

    async def read(self):
        """In pieces that are then joined, as a download is."""
        pieces = []
        with self.path.open("rb") as file:
            while piece := file.read(2**16):
                pieces.append(piece)
                await asyncio.sleep(0)
        return b"".join(pieces)


class _Plain(Move):
    is_action = False


def figures(run):
    # In another process, or the memory that making them takes would hide the bot's rise.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(_write_files, run.folder).result()
    return asyncio.run(_sieges(run))


def _write_files(folder):
    for name in _FILES:
        (folder / name).write_bytes(getattr(heaviest, name)())


async def _sieges(run):
    async with offline_client(run.database_url()) as client:
        rules = RULE_SETS["starwars"]
        calm, noisy = (Fight(client.referee, rules, seed).muster(10).begin() for seed in (0, 1))
        noisy.play_to(run.count(100))
        for fight in (calm, noisy):
            await deliver(client, fight.viewpoint.game.id)
        await _turns(client, calm, asyncio.ensure_future(asyncio.sleep(1)))
        start, peaks, figures = _megabytes("VmRSS"), [], []
        for kind, (lane, attack) in _attacks(client, noisy, run.folder).items():
            Path("/proc/self/clear_refs").write_text("5")  # The peak counts from here.
            before = _megabytes("VmRSS")
            flood = asyncio.ensure_future(_flood(attack, lane.most_each, run.count(_SECONDS)))
            delay = 1000 * p99(await _turns(client, calm, flood))
            peaks.append(_megabytes("VmHWM"))
            figures += [
                under(f"Another server's `/turn` beside {kind}, p99", delay, 150, "ms"),
                under(f"Memory's rise with {kind}", peaks[-1] - before, 50, "MB"),
            ]
        return [*figures, under("Memory's rise over all of them", max(peaks) - start, 50, "MB")]


def _attacks(client, fight, folder):
    """Each checks its answer, since a refusal is quick and would flatter the figures."""
    files = {name: _OnDisk(folder / name) for name in _FILES}
    channels = count(1000)

    async def attack(command, options, sign, by=send, elsewhere=False):
        place = fight.place._replace(channel=next(channels)) if elsewhere else fight.place
        answer = str((await by(client, place, _Plain(fight.gm, command, options))).components)
        assert sign in answer, (command, answer)

    art = {"ship": next(iter(fight.viewpoint.battle.ships)), "file": files["jpeg"]}
    narration = {"text": "Dawn", "image": files["webp"]}
    scenario, sheet = {"file": files["scenario"]}, {"text": heaviest.character(), "name": ""}
    uploads = {
        "52-megapixel JPEGs": partial(attack, "ship art", art, "art.jpg"),
        "16-megapixel WebPs": partial(attack, "gm narrate", narration, "scene.webp"),
        "ship files": partial(attack, "ship import", {"file": files["ships"]}, "Petrel"),
        "scenario files": partial(attack, "scenario import", scenario, "Done.", elsewhere=True),
        "character pastes": partial(attack, "me import", sheet, "Kira", by=paste),
    }
    long = {
        "replays": partial(attack, "battle replay", {}, "replay.webp"),
        "forecasts": partial(attack, "scenario forecast", {}, "forecast.png"),
    }
    return {
        kind: (lane, each)
        for lane, attacks in ((UPLOADS, uploads), (LONG, long))
        for kind, each in attacks.items()
    }


async def _flood(attack, at_once, seconds):
    """It keeps within the limit on a person's commands, of which a paste takes two."""
    end, spacing = time.perf_counter() + seconds, 2.2 * at_once * 60 / PER_MINUTE

    async def again_and_again():
        while time.perf_counter() < end:
            await asyncio.gather(attack(), asyncio.sleep(spacing))

    await asyncio.gather(*(again_and_again() for _ in range(at_once)))


async def _turns(client, fight, until):
    """Each one's delay, from when it was due. Every picture is painted afresh."""

    async def turn(user, due):
        painted.cache_clear()
        await send(client, fight.place, Move(user, "turn", {}))
        return time.perf_counter() - due

    start, turns = time.perf_counter(), []
    while not until.done():
        due = start + len(turns) * _BETWEEN_TURNS
        await asyncio.sleep(due - time.perf_counter())
        turns.append(asyncio.create_task(turn(fight.players[len(turns) % len(fight.players)], due)))
    await until
    return await asyncio.gather(*turns)
