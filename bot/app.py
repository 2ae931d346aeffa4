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

_M_ARENA_MAX = -8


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
        # Otherwise each thread has a heap of its own, and each heap keeps room for whole pictures.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    SPARE.fill()
    warm_up()
    # What start-up made lives for good, and play makes few cycles, so the collector can rest.
    gc.freeze()
    gc.set_threshold(10_000)
