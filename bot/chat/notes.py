"""A word to one person: by direct message if they asked for that, or else in the channel."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from secrets import token_hex

import discord

from bot.chat import sending
from bot.chat.wire import NETWORK_ERRORS
from bot.present.text import small
from bot.ui.reply import Note

log = logging.getLogger(__name__)

_CLOSED, _NO_SHARED_SERVER, _TOO_FAST = 50007, 50278, 40003
_GAVE_UP = small(
    "Discord refused my direct message, so I call you here from now on. "
    "Allow them for this server, and /me settings dm:True turns them on again."
)


async def send(
    client: discord.Client, note: Note, give_up: Callable[[int], Awaitable[bool]]
) -> None:
    """`give_up` ends a user's direct messages, and says whether it was the first to do so."""
    public = note.public
    if note.direct:
        try:
            private = await client.create_dm(discord.Object(note.user))
            await sending.post(
                client.get_partial_messageable(private.id), token_hex(8), note.direct
            )
            return
        except NETWORK_ERRORS as error:
            log.warning("A direct message was not delivered: %s", error)
            if _will_last(error) and await give_up(note.user) and public and not note.discreet:
                public = replace(public, text=f"{public.text}\n{_GAVE_UP}")
    if public:
        with suppress(*NETWORK_ERRORS):
            await sending.post(client.get_partial_messageable(note.channel), token_hex(8), public)


def _will_last(error: BaseException) -> bool:
    """An outage is no reason to drop what someone has asked for."""
    if not isinstance(error, discord.HTTPException) or error.code == _TOO_FAST:
        return False
    return error.status in (403, 404) or error.code in (_CLOSED, _NO_SHARED_SERVER)
