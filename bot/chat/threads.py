"""A thread for a battle that its channel has no room for: opening it, and putting it away."""

from contextlib import suppress

import discord

from bot.chat.wire import NETWORK_ERRORS
from bot.ui.reply import label
from rules.engine.errors import Illegal

_BUSY = "This channel has a battle already, and I cannot open a thread for another"
_OTHERWISE = "Or give the command in a channel or thread that has no battle."
_NOT_PERMITTED = (
    "I need Create Public Threads and Send Messages in Threads. A moderator can grant them."
)
_FULL = "this server has as many active threads as Discord allows. A moderator can close some."
_BLOCKED = "this server's AutoMod blocks its title. A moderator can exempt me."
_CAUSES = {
    50001: _NOT_PERMITTED,
    50013: _NOT_PERMITTED,
    160006: _FULL,
    160007: _FULL,
    200000: _BLOCKED,
    200001: _BLOCKED,
}
"""By Discord's error code."""


async def open_beside(interaction: discord.Interaction, name: str) -> discord.Thread:
    """In the interaction's channel, or if that is a thread, in its parent."""
    channel = interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(parent, discord.TextChannel):
        raise Illegal(f"{_BUSY} in this kind of channel. Give the command in a text channel.")
    if not _allows_threads(interaction.app_permissions):
        raise _refusal(_NOT_PERMITTED)
    if not _allows_threads(interaction.permissions):
        raise _refusal(
            "you need Create Public Threads and Send Messages in Threads yourself. "
            "A moderator can grant them."
        )
    try:
        return await create(parent, f"{name}: {interaction.user.display_name}")
    except NETWORK_ERRORS as error:
        code = error.code if isinstance(error, discord.HTTPException) else 0
        raise _refusal(_CAUSES.get(code, "Discord refused. Try again in a minute.")) from None


async def create(parent: discord.TextChannel, name: str) -> discord.Thread:
    kinds = discord.ChannelType
    # discord.py's annotation leaves out the type that an announcement channel demands.
    kind = kinds.news_thread if parent.is_news() else kinds.public_thread
    return await parent.create_thread(name=label(name), type=kind)


def _allows_threads(granted: discord.Permissions) -> bool:
    return granted.create_public_threads and granted.send_messages_in_threads


def _refusal(cause: str) -> Illegal:
    return Illegal(f"{_BUSY}: {cause} {_OTHERWISE}")


def own(client: discord.Client, channel: int) -> discord.Thread | None:
    """The channel, if it is an active thread that the bot opened."""
    thread = client.get_channel(channel)
    if not isinstance(thread, discord.Thread) or thread.archived:
        return None
    return thread if client.user and thread.owner_id == client.user.id else None


async def archive(thread: discord.Thread) -> None:
    """Any message reopens it. If this fails, Discord archives it when it has lain idle."""
    with suppress(*NETWORK_ERRORS):
        await thread.edit(archived=True)
