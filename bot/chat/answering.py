"""The ways to answer an interaction, and which of them a reply takes."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.chat import editing, sending, wire
from bot.chat.wire import NETWORK_ERRORS
from bot.ui import asking
from bot.ui.reply import Reply

MOST_BYTES_AT_ONCE = 150_000
"""An upload counts against Discord's three seconds, so a larger one follows a defer."""

_Way = Callable[[discord.Interaction, Reply], Awaitable[int]]
"""Returns the message's id."""


async def answer(interaction: discord.Interaction, reply: Reply) -> int:
    """As the first response. Returns the id of the message that shows the reply, or 0."""
    if reply.form and not wire.is_pick(interaction):
        await interaction.response.send_modal(wire.modal(reply.form))
        return 0
    # A form that is cancelled sends nothing, which would leave the menu's entry picked for good.
    reply = asking.behind_a_button(reply)
    shown, replacing = _as_answered(reply), _replaces(interaction, reply)
    way: _Way = _replace if replacing else _send
    if wire.is_pick(interaction) and not replacing:
        # Until its message is edited, a menu stays selected and that entry cannot be picked again.
        changes = wire.message(reply.redrawn, editing=True) if reply.redrawn else {}
        await interaction.response.edit_message(**changes)
        way = _follow_up
    elif shown.upload_size > MOST_BYTES_AT_ONCE:
        await interaction.response.defer(ephemeral=not shown.public, thinking=not replacing)
        way = _fill_in
    message = await _deliver(way, interaction, shown)
    return 0 if reply.apart else message


async def play_for_time(interaction: discord.Interaction) -> None:
    if wire.is_pick(interaction):
        await interaction.response.edit_message()
    else:
        # A defer settles who sees the answer before we know, so it takes the safe side.
        await interaction.response.defer(ephemeral=True, thinking=True)


async def answer_late(interaction: discord.Interaction, reply: Reply) -> int:
    """After `play_for_time`."""
    reply = asking.behind_a_button(reply)
    shown = _as_answered(reply)
    if wire.is_pick(interaction):
        way = _fill_in if _replaces(interaction, reply) else _follow_up
        message = await _deliver(way, interaction, shown)
    elif not shown.public:
        message = await _deliver(_fill_in, interaction, shown)
    else:
        # Until the placeholder is filled, a follow-up would only fill it, and stay private.
        await _fill_in(interaction, Reply("Done."))
        message = await _deliver(_follow_up, interaction, shown)
        with suppress(*NETWORK_ERRORS):
            await interaction.delete_original_response()
    return 0 if reply.apart else message


def reviser(interaction: discord.Interaction, answered: Reply, message: int) -> sending.Send:
    """The way to edit an answer. One that may have been a follow-up is named by its id."""

    async def by_id(interaction: discord.Interaction, reply: Reply) -> int:
        await interaction.followup.edit_message(message, **wire.message(reply, editing=True))
        return message

    way = by_id if answered.public or wire.is_pick(interaction) else _fill_in
    return partial(_deliver, way, interaction)


def _as_answered(reply: Reply) -> Reply:
    done = "Done. I post it separately, so that players cannot see your command."
    return Reply(done, notice=reply.notice) if reply.apart else reply


def _replaces(interaction: discord.Interaction, reply: Reply) -> bool:
    tapped = interaction.message
    if not tapped or reply.apart:
        return False
    return reply.replace and tapped.flags.ephemeral != reply.public


async def _deliver(way: _Way, interaction: discord.Interaction, reply: Reply) -> int:
    """Nothing will try an answer again, so whatever stops an upload, the words go without it."""
    try:
        return await way(interaction, reply)
    except NETWORK_ERRORS as error:
        if not (reply.picture or reply.document) or isinstance(error, discord.NotFound):
            raise
    return await way(interaction, reply.without_files())


async def _send(interaction: discord.Interaction, reply: Reply) -> int:
    sent = await interaction.response.send_message(
        ephemeral=not reply.public, **wire.message(reply)
    )
    return sent.message_id or interaction.id


async def _replace(interaction: discord.Interaction, reply: Reply) -> int:
    await editing.edit(interaction.response.edit_message, reply, wire.attached(interaction.message))
    return interaction.message.id if interaction.message else interaction.id


async def _fill_in(interaction: discord.Interaction, reply: Reply) -> int:
    return (await interaction.edit_original_response(**wire.message(reply, editing=True))).id


async def _follow_up(interaction: discord.Interaction, reply: Reply) -> int:
    sent: discord.WebhookMessage = await interaction.followup.send(
        ephemeral=not reply.public, wait=True, **wire.message(reply)
    )
    return sent.id
