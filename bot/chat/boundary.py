"""The one error boundary: every interaction is answered in time, whatever its handler does."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress

import discord

from bot.chat import wire
from bot.chat.asking import refused
from bot.chat.reply import Reply
from bot.chat.wire import NETWORK_ERRORS
from rules.engine.errors import Refusal
from storage.errors import Repeated, Unavailable

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 1.5
"""Discord allows three. A reply that is ready sooner saves the request that a defer costs."""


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


async def respond(interaction: discord.Interaction, work: Awaitable[Reply]) -> tuple[Reply, int]:
    """Do the work and answer with it. Returns the reply and its message's id, or 0."""
    task = asyncio.ensure_future(_outcome(work))
    ready, _ = await asyncio.wait([task], timeout=PATIENCE_SECONDS)
    if not ready:
        # A defer settles who sees the answer before we know, so it takes the safe side.
        with suppress(*NETWORK_ERRORS):
            await interaction.response.defer(ephemeral=True, thinking=True)
    reply = await task
    try:
        return reply, await (_answer if ready else _answer_late)(interaction, reply)
    except NETWORK_ERRORS as error:
        log.warning("A reply was not delivered: %s", error)
    # The step is saved, so the table should hear of it even though the interaction is lost.
    if reply.public and interaction.channel_id:
        arguments, files = wire.message(reply)
        channel = interaction.client.get_partial_messageable(interaction.channel_id)
        with suppress(*NETWORK_ERRORS):
            return reply, (await channel.send(files=files, **arguments)).id
    return reply, 0


async def _answer(interaction: discord.Interaction, reply: Reply) -> int:
    response, tapped = interaction.response, interaction.message
    if reply.form:
        await response.send_modal(wire.modal(reply.form))
        return 0
    arguments, files = wire.message(reply)
    if reply.replace and tapped and tapped.flags.ephemeral != reply.public:
        await response.edit_message(attachments=files, **arguments)
        return tapped.id
    sent = await response.send_message(files=files, ephemeral=not reply.public, **arguments)
    return sent.message_id or 0


async def _answer_late(interaction: discord.Interaction, reply: Reply) -> int:
    if reply.form:
        reply = Reply("I was too slow to open the form. Please try again.")
    arguments, files = wire.message(reply)
    if not reply.public:
        await interaction.edit_original_response(attachments=files, **arguments)
        return 0
    # Until the placeholder is filled, a follow-up would only fill it, and stay private.
    await interaction.edit_original_response(content="Done.")
    sent: discord.WebhookMessage = await interaction.followup.send(
        files=files, wait=True, **arguments
    )
    with suppress(*NETWORK_ERRORS):
        await interaction.delete_original_response()
    return sent.id
