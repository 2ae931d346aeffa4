"""Who has left a server. Without the members intent, Discord tells us only when we ask."""

import asyncio
from collections.abc import Collection
from contextlib import suppress

import discord

from bot.chat.wire import NETWORK_ERRORS

_PATIENCE_SECONDS = 2
_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013


async def departed(guild: discord.Guild | None, users: Collection[int]) -> set[int]:
    if not guild:
        return set()
    left = await asyncio.gather(*(_has_left(guild, user) for user in users))
    return {user for user, gone in zip(users, left, strict=True) if gone}


async def _has_left(guild: discord.Guild, user: int) -> bool:
    """No answer, or any other error, proves nothing."""
    with suppress(TimeoutError, *NETWORK_ERRORS):
        try:
            await asyncio.wait_for(guild.fetch_member(user), _PATIENCE_SECONDS)
        except discord.NotFound as error:
            return error.code in (_UNKNOWN_MEMBER, _UNKNOWN_USER)
    return False
