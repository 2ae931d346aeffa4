"""The real client, its threads and its loop, with a Discord that accepts everything at once.

simcord takes one interaction at a time and keeps every message, so it can show neither
throughput nor memory.
"""

from contextlib import asynccontextmanager
from itertools import count
from types import SimpleNamespace

import discord

from bot.app import create_bot

_IDS = count(10**15)


class _Accepting:
    """Stands for an interaction's response, a channel and a message alike."""

    def __init__(self):
        self.id = self.message_id = next(_IDS)
        self.pictures = 0

    async def send(self, *, view=None, files=(), attachments=(), **_):
        self.pictures += len(files) + len(attachments)
        self.components = view and view.to_components()
        return self

    async def edit_message(self, _id, **message):
        return await self.send(**message)

    send_message = edit = defer = send

    async def send_modal(self, form):
        self.form = form

    async def delete(self):
        return self

    def get_partial_message(self, _):
        return self


@asynccontextmanager
async def offline_client(url):
    async with create_bot(url) as client:
        client.get_partial_messageable = lambda *_, **__: _Accepting()
        client.get_guild = discord.Object
        yield client


async def deliver(client, game):
    """Send the posts that setting a battle up has left owing. A running battle has none."""
    await client._courier.deliver(game)


async def send(client, place, move):
    """Give a slash command, and wait for the posts that follow. Returns the last of its answer."""
    top, _, sub = move.command.partition(" ")
    command, interaction = client.tree.get_command(top), _interaction(client, place, move.user)
    await (command.get_command(sub) if sub else command).callback(interaction, **move.options)
    answer = interaction.response
    # A refusal or a fault is quick, and must not pass for an action.
    assert answer.pictures or not move.is_action, (move, answer.components)
    return answer


async def paste(client, place, move):
    """Open a command's form, and submit it with the move's options."""
    opening = _interaction(client, place, move.user)
    top, sub = move.command.split()
    await client.tree.get_command(top).get_command(sub).callback(opening)
    interaction = _interaction(client, place, move.user)
    interaction.type = discord.InteractionType.modal_submit
    boxes = [{"component": {"custom_id": key, "value": text}} for key, text in move.options.items()]
    interaction.data = {"custom_id": opening.response.form.custom_id, "components": boxes}
    await client.on_interaction(interaction)
    return interaction.response


def _interaction(client, place, user):
    answer = _Accepting()
    return SimpleNamespace(
        id=next(_IDS),
        client=client,
        type=discord.InteractionType.application_command,
        user=discord.Object(user),
        guild_id=place.guild,
        guild=None,
        channel_id=place.channel,
        channel=None,
        message=None,
        data={},
        permissions=discord.Permissions.none(),
        app_permissions=discord.Permissions.all(),
        response=answer,
        followup=answer,
        edit_original_response=answer.edit,
        delete_original_response=answer.delete,
    )
