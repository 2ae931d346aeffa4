"""From discord.py's objects to the plain values that handlers take."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

import discord
from discord import app_commands

from bot.chat.context import Context
from bot.chat.declare import Completer
from bot.chat.reply import MENU_OPTIONS
from bot.chat.wire import NETWORK_ERRORS, label
from bot.referee.referee import Caller, Referee
from rules.engine.errors import Malformed, Refusal
from rules.engine.names import fold
from rules.shipfile import check_size
from storage.records import Place

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
"""What the invite link asks for."""


def context(referee: Referee, interaction: discord.Interaction) -> Context:
    place = Place(interaction.guild_id or 0, interaction.channel_id or 0)
    caller = Caller(
        interaction.user.id, place, str(interaction.id), interaction.permissions.manage_guild
    )
    completing = interaction.type is discord.InteractionType.autocomplete
    # A namespace answers None for any attribute, so dict() would mistake it for a mapping.
    filled = dict(iter(interaction.namespace)) if completing else {}
    return Context(referee, caller, _missing(interaction), filled)


def _missing(interaction: discord.Interaction) -> tuple[str, ...]:
    in_thread = isinstance(interaction.channel, discord.Thread)
    sending = "send_messages_in_threads" if in_thread else "send_messages"
    granted = interaction.app_permissions
    return tuple(
        name.replace("_", " ").title().replace(" In ", " in ")
        for name in ("view_channel", sending, "embed_links", "attach_files")
        if not getattr(granted, name)
    )


async def plain_values(options: Mapping[str, Any]) -> dict[str, Any]:
    """People and roles become their ids, and a file its bytes."""
    values = dict(options)
    for name, value in options.items():
        if isinstance(value, discord.Attachment):
            check_size(value.size)
            try:
                values[name] = await value.read()
            except NETWORK_ERRORS:
                raise Malformed("Discord would not give me that file. Attach it again.") from None
        elif isinstance(value, discord.User | discord.Member | discord.Role):
            values[name] = value.id
    return values


def suggestions(
    context: Context, completer: Completer, typed: str
) -> list[app_commands.Choice[str]]:
    try:
        labels = completer(context)
    except Refusal:
        return []
    words = fold(typed).split()
    fitting = (
        app_commands.Choice(name=label(text), value=value)
        for value, text in labels.items()
        if all(word in f"{value} {text}".casefold() for word in words)
    )
    return list(islice(fitting, MENU_OPTIONS))
