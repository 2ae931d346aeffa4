"""The whole bot, put together."""

import ctypes
import gc
import platform
from collections.abc import Sequence

import discord

from bot.chat.client import RefereeClient
from bot.jobs.subprocesses import SPARE
from bot.referee.referee import Referee
from bot.render.picture import warm_up
from rules.engine.dice.roller import Dice
from storage.store import Store

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_MALLOC = {_M_ARENA_MAX: 1, _M_MMAP_THRESHOLD: 8 * 2**20, _M_TRIM_THRESHOLD: 16 * 2**20}
"""All threads paint in one heap, and an upload is kept out of it, so that its memory goes back."""


def create_bot(
    database_url: str,
    dice: Dice | None = None,
    *,
    shard_count: int | None = None,
    shard_ids: Sequence[int] | None = None,
) -> RefereeClient:
    """Migrate the database and build the client. `dice` replaces every battle's own."""
    referee = Referee(Store(database_url), lambda: discord.utils.utcnow().timestamp(), dice)
    return RefereeClient(referee, shard_count=shard_count, shard_ids=shard_ids and list(shard_ids))


def settle() -> None:
    """Between start-up and the first command, do what would otherwise hold up play."""
    if platform.libc_ver()[0] == "glibc":
        for setting, value in _MALLOC.items():
            ctypes.CDLL(None).mallopt(setting, value)
    SPARE.fill()
    warm_up()
    # What start-up made lives for good, and play makes few cycles, so the collector can rest.
    gc.freeze()
    gc.set_threshold(10_000)
