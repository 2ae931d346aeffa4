"""Getting a message past Discord's refusals, and into a channel."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.chat import wire
from bot.chat.wire import NETWORK_ERRORS
from bot.ui.reply import Reply

Send = Callable[[Reply], Awaitable[int]]
"""Returns the message's id."""

_MAY_CONCERN_THE_FILE = (400, 403, 413)


async def picture_or_not(send: Send, reply: Reply) -> int:
    """A refusal may be of the picture alone, which the words can do without."""
    try:
        return await send(reply)
    except discord.HTTPException as error:
        if not reply.upload_size or error.status not in _MAY_CONCERN_THE_FILE:
            raise
    return await send(reply.without_files())


async def post(channel: discord.PartialMessageable, nonce: str, reply: Reply) -> int:
    """Discord drops a message whose nonce it has just seen, so a quick retry does no harm."""
    sent: discord.Message = await channel.send(
        nonce=nonce, silent=reply.silent, **wire.message(reply)
    )
    return sent.id


async def postscripts(channel: discord.PartialMessageable, nonce: str, reply: Reply) -> None:
    """These are not retried, for that would send the message itself again."""
    for number, postscript in enumerate(reply.postscripts):
        with suppress(*NETWORK_ERRORS):
            await post(channel, f"{nonce}+{number}", postscript)
