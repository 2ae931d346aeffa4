"""From discord.py's objects to the plain values that handlers take."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import discord

from bot.chat.access import Access
from bot.chat.wire import NETWORK_ERRORS
from bot.jobs import uploads
from bot.referee.referee import Caller, Referee
from bot.ui.context import Context
from bot.ui.declare import GuildRole
from rules.engine.errors import Malformed
from rules.importing.ship_file import check_size
from storage.records import Place

_DOWNLOAD_SECONDS = 30


def context(referee: Referee, interaction: discord.Interaction) -> Context:
    place = Place(interaction.guild_id or 0, interaction.channel_id or 0)
    caller = Caller(
        interaction.user.id, place, str(interaction.id), interaction.permissions.manage_guild
    )
    completing = interaction.type is discord.InteractionType.autocomplete
    # A namespace answers None for any attribute, so dict() would mistake it for a mapping.
    filled = dict(iter(interaction.namespace)) if completing else {}
    data: Any = interaction.data or {}
    named = data.get("resolved", {}).get("users", {}).values()
    bots = {int(user["id"]) for user in named if user.get("bot")}
    return Context(referee, caller, Access.of(interaction).obstacle, filled, bots)


async def plain_values(
    interaction: discord.Interaction,
    options: Mapping[str, Any],
    await_turn: Callable[[], Awaitable[None]],
) -> dict[str, Any]:
    """People become their ids, and a file its bytes. One that is waiting takes no memory."""
    values = dict(options)
    for name, value in options.items():
        if isinstance(value, discord.Attachment):
            image = (value.content_type or "").startswith("image/")
            (uploads.check_size if image else check_size)(value.size)
            await await_turn()
            try:
                async with asyncio.timeout(_DOWNLOAD_SECONDS):
                    values[name] = await value.read()
            except NETWORK_ERRORS:
                raise Malformed("Discord would not give me that file. Attach it again.") from None
        elif isinstance(value, discord.Role):
            allowed = value.mentionable or interaction.app_permissions.mention_everyone
            values[name] = GuildRole(
                value.id, pingable=allowed and value.id != interaction.guild_id
            )
        elif isinstance(value, discord.User | discord.Member):
            values[name] = value.id
    return values
