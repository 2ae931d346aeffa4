"""The one error boundary: every interaction is answered in time, whatever its handler does."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.chat import sending, wire
from bot.chat.asking import refused
from bot.chat.context import Context
from bot.chat.declare import Handler
from bot.chat.reply import Reply
from bot.chat.wire import NETWORK_ERRORS
from rules.engine.errors import Refusal
from storage.errors import Repeated, Unavailable

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 1.5
"""Discord allows three. A reply that is ready sooner saves the request that a defer costs."""


def handle(context: Context, handler: Handler, *args: Any) -> Reply:
    """Run a handler. If this channel's posts are held up, say why, and have them tried again."""
    outbox = context.referee.store.outbox
    if held_up := outbox.held_up(context.caller.place.channel):
        outbox.hasten(held_up[0], context.referee.clock())
    try:
        reply = handler(context, *args)
    except Refusal as refusal:
        reply = refused(refusal)
    if not held_up:
        return reply
    game, holdup = held_up
    return replace(reply, notice=context.access.notice(holdup), follow_up=[game, *reply.follow_up])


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
    reply, message = await task, 0
    try:
        message = await (_answer if ready else _answer_late)(interaction, reply)
    except NETWORK_ERRORS as error:
        log.warning("A reply was not delivered: %s", error)
    channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
    # The step is saved, so the table should hear of it even if the interaction is lost.
    if reply.public and not message:
        with suppress(*NETWORK_ERRORS):
            post = partial(sending.post, channel, str(interaction.id))
            message = await sending.picture_or_not(post, reply)
    await sending.postscripts(channel, str(interaction.id), reply)
    return reply, message


async def revise(interaction: discord.Interaction, follow_up: int, reply: Reply) -> None:
    """Edit an answer. A public one may have been a follow-up, and is named by its id."""

    async def edit_follow_up(reply: Reply) -> int:
        await interaction.followup.edit_message(follow_up, **wire.message(reply, editing=True))
        return follow_up

    send = edit_follow_up if follow_up else partial(_fill_in, interaction)
    await sending.picture_or_not(send, reply)


def _instead_of(reply: Reply) -> Reply:
    done = "Done. I post it separately, so that players cannot see your command."
    return Reply(done, notice=reply.notice)


async def _answer(interaction: discord.Interaction, reply: Reply) -> int:
    if reply.form:
        await interaction.response.send_modal(wire.modal(reply.form))
        return 0
    if reply.apart:
        await _send(interaction, _instead_of(reply))
        return 0
    send = await _acknowledge(interaction, reply)
    return await sending.picture_or_not(partial(send, interaction), reply)


async def _acknowledge(
    interaction: discord.Interaction, reply: Reply
) -> Callable[[discord.Interaction, Reply], Awaitable[int]]:
    """Do what must come before the answer, and return the way to send it."""
    response, tapped = interaction.response, interaction.message
    if not tapped:
        return _send
    replacing = reply.replace and tapped.flags.ephemeral != reply.public
    if not replacing and not reply.job and wire.is_pick(interaction):
        # Until its message is edited, a menu stays selected and that entry cannot be picked again.
        changes = wire.message(reply.redrawn, editing=True) if reply.redrawn else {}
        await response.edit_message(**changes)
        return _follow_up
    if reply.picture:
        # The upload would count against the three seconds.
        await response.defer(ephemeral=not reply.public, thinking=not replacing)
        return _fill_in
    return _replace if replacing else _send


async def _answer_late(interaction: discord.Interaction, reply: Reply) -> int:
    if reply.form:
        reply = Reply("I was too slow to open the form. Please try again.")
    if not reply.public:
        return await sending.picture_or_not(partial(_fill_in, interaction), reply)
    # Until the placeholder is filled, a follow-up would only fill it, and stay private.
    await _fill_in(interaction, _instead_of(reply) if reply.apart else Reply("Done."))
    if reply.apart:
        return 0
    message = await sending.picture_or_not(partial(_follow_up, interaction), reply)
    with suppress(*NETWORK_ERRORS):
        await interaction.delete_original_response()
    return message


async def _send(interaction: discord.Interaction, reply: Reply) -> int:
    sent = await interaction.response.send_message(
        ephemeral=not reply.public, **wire.message(reply)
    )
    return sent.message_id or interaction.id


async def _replace(interaction: discord.Interaction, reply: Reply) -> int:
    await interaction.response.edit_message(**wire.message(reply, editing=True))
    return interaction.message.id if interaction.message else interaction.id


async def _fill_in(interaction: discord.Interaction, reply: Reply) -> int:
    return (await interaction.edit_original_response(**wire.message(reply, editing=True))).id


async def _follow_up(interaction: discord.Interaction, reply: Reply) -> int:
    sent: discord.WebhookMessage = await interaction.followup.send(
        ephemeral=not reply.public, wait=True, **wire.message(reply)
    )
    return sent.id
