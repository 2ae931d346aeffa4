"""The one error boundary: every interaction is answered in time, whatever its handler does."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.chat import answering, sending
from bot.chat.wire import NETWORK_ERRORS
from bot.ui.asking import refused
from bot.ui.reply import Reply
from rules.engine.errors import Refusal
from storage.errors import Repeated, Unavailable

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 1.0
"""Discord allows three, the upload included. A quick reply saves the request that a defer costs."""

FollowUp = Callable[[Reply, int], Awaitable[None]]
"""Sends what a reply leaves owing. It is given the id of a public reply's message, or 0."""


async def _outcome(work: Awaitable[Reply]) -> Reply:
    try:
        return await work
    except Refusal as refusal:
        return refused(refusal)
    except Repeated:
        return Reply("That has been done already, and was not done twice.")
    except Unavailable as error:
        log.error("The database is unavailable: %s", error)
        return Reply(
            "My database is locked, full or out of reach. Nothing is half done: "
            "look at /battle status in a moment, and tell the host if this goes on."
        )
    except Exception:
        log.exception("A handler failed")
        return Reply(
            "Sorry, something went wrong on my side. /battle status shows how things stand."
        )


async def respond(
    interaction: discord.Interaction, work: Awaitable[Reply], follow_up: FollowUp
) -> tuple[Reply, int]:
    """Do the work, answer and follow up. Returns the reply and its message's id, or 0."""
    task = asyncio.ensure_future(_outcome(work))
    ready, _ = await asyncio.wait([task], timeout=PATIENCE_SECONDS)
    if not ready:
        with suppress(*NETWORK_ERRORS):
            await answering.play_for_time(interaction)
    reply = await task
    answer = _answer(interaction, reply, late=not ready)
    if reply.public or reply.postscripts:
        # The posts that follow must stand below these in the channel.
        await follow_up(reply, message := await answer)
    else:
        message, _ = await asyncio.gather(answer, follow_up(reply, 0))
    return reply, message


async def _answer(interaction: discord.Interaction, reply: Reply, *, late: bool) -> int:
    message = 0
    try:
        message = await (answering.answer_late if late else answering.answer)(interaction, reply)
    except NETWORK_ERRORS as error:
        log.warning("A reply was not delivered: %s", error)
    channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
    # The step is saved, so the table should hear of it even if the interaction is lost.
    if reply.public and not message:
        with suppress(*NETWORK_ERRORS):
            post = partial(sending.post, channel, str(interaction.id))
            message = await sending.picture_or_not(post, reply)
    await sending.postscripts(channel, str(interaction.id), reply)
    return message
