"""Editing a message, without uploading again the picture that it shows."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.chat import wire
from bot.ui.reply import Reply

T = TypeVar("T")

_REMEMBERED = 2000
"""More posts than one token can keep in play."""


async def edit(change: Callable[..., Awaitable[T]], reply: Reply, shown: wire.Attached | None) -> T:
    """`change` is one of discord.py's ways to edit. `shown` may be out of date."""
    if shown and shown.is_of(reply.picture):
        try:
            return await change(**wire.message(reply, editing=True, kept=shown))
        except discord.HTTPException as error:
            # Another edit has replaced the picture since.
            if error.status != 400:
                raise
    return await change(**wire.message(reply, editing=True))


class PostEditor:
    """It remembers the pictures of the posts that it edited last. To forget one costs an upload."""

    def __init__(self) -> None:
        self._shown: dict[int, wire.Attached] = {}

    async def edit(self, channel: discord.PartialMessageable, message: int, reply: Reply) -> int:
        change = channel.get_partial_message(message).edit
        if shown := wire.attached(await edit(change, reply, self._shown.pop(message, None))):
            self._shown[message] = shown
        if len(self._shown) > _REMEMBERED:
            del self._shown[next(iter(self._shown))]
        return message
