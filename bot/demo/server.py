"""The real bot on a simulated Discord, in a browser.

A simcord page shows one channel, a simulation has one page, and an event loop one simulation.
So each battle has a thread, a bot and an address of its own.
"""

import asyncio
import os
import random
import signal
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from simcord.preview import Preview

from bot.app import create_bot
from bot.demo.battles import TABLES, DemoTable
from bot.demo.clock import Clock

_POLL_SECONDS = 0.25
_PEOPLE = ("Ann", "Ben", "Cat", "Dan", "GM")
_TOPIC = "Tap Take turn, or type / for commands. “Viewing as” changes who you are."
_GUIDE = """
You are Ann, and it is your turn: tap Take turn, or type / for the commands.
#play is a fight against the bot, with Rematch and Next at its end. The others have a GM.
"Viewing as" switches to another player, who can tap Join, or to the GM.
Only this computer can open the pages, and nothing is kept. Ctrl-C stops the demo."""


class _SeededDice:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def roll(self, sides: int) -> int:
        return self._random.randint(1, sides)


def demo(seed: int | None, *, browser: bool) -> None:
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    print("Setting up the battles...\n", flush=True)
    with serving(seed, stop) as addresses:
        for channel, address in addresses.items():
            print(f"  #{channel:<11} {address}")
        print(_GUIDE, flush=True)
        if browser and _at_a_desktop():
            webbrowser.open(next(iter(addresses.values())))
        # On Windows, a wait without a timeout does not hear Ctrl-C.
        while not stop.wait(_POLL_SECONDS):
            pass


def _at_a_desktop() -> bool:
    """Without a display, `webbrowser` would take over the terminal with a text browser."""
    display = sys.platform in ("darwin", "win32") or {"DISPLAY", "WAYLAND_DISPLAY"} & {*os.environ}
    return bool(display) and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ


@contextmanager
def serving(seed: int | None, stop: threading.Event) -> Iterator[dict[str, str]]:
    """Each channel's address. Sets `stop` when a page's session ends, and stops when it is set."""
    with ThreadPoolExecutor(len(TABLES)) as threads:
        addresses, hosts = {}, []
        try:
            for channel in TABLES:
                address: Future[str] = Future()
                hosts.append(threads.submit(asyncio.run, _host(channel, seed, address, stop)))
                # One after the other: Alembic keeps its state in globals.
                addresses[channel] = address.result()
            yield addresses
        finally:
            stop.set()
        for host in hosts:
            host.result()


async def _host(
    channel: str, seed: int | None, address: Future[str], stop: threading.Event
) -> None:
    try:
        async with open_table(channel, seed) as (preview, time):
            address.set_result(preview.url)
            clock = asyncio.create_task(time.run())
            ended = asyncio.create_task(preview.wait_closed())
            for task in (clock, ended):
                task.add_done_callback(lambda _: stop.set())
            await asyncio.to_thread(stop.wait)
            clock.cancel()
            with suppress(asyncio.CancelledError):
                await clock
    except Exception as error:
        if address.done():
            raise
        address.set_exception(error)


@asynccontextmanager
async def open_table(channel: str, seed: int | None) -> AsyncIterator[tuple[Preview, Clock]]:
    """One battle, ready to play, on a database that is thrown away afterwards."""
    with TemporaryDirectory(prefix="starship-referee-") as folder:
        dice = None if seed is None else _SeededDice(seed)
        bot = create_bot(f"sqlite:///{Path(folder, 'demo.db')}", dice)
        try:
            async with simcord.run(bot, shard_count=1, settle_timeout=60) as env:
                if bot.user:
                    await bot.user.edit(username="Starship Referee")
                guild = env.create_guild()
                *players, gm = (guild.add_member(env.create_user(name)) for name in _PEOPLE)
                table = DemoTable(
                    guild.create_text_channel(channel, topic=_TOPIC), gm, *players[:2]
                )
                await TABLES[channel](table)
                async with env.preview(
                    table.channel, viewers=[*players, gm], layout="channel"
                ) as preview:
                    yield preview, Clock(preview, bot.referee.store)
        finally:
            bot.referee.store.database.close()
