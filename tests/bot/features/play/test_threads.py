"""The thread that /play opens in a busy channel."""

import discord
import pytest


async def play_beside_a_battle(table):
    await table.say(table.gm, "battle start", rules="starwars")
    return await table.say(table.ann, "play")


def is_archived(table, thread):
    return table.env.backend.get_channel(thread.id).thread_metadata.archived


async def test_an_announcement_channel_gets_its_own_kind_of_thread(table):
    table.channel = table.guild.create_news_channel("news")
    # simcord cannot make such a thread, so only the request is looked at.
    table.env.inject_error("POST", "/channels/*/threads")
    await play_beside_a_battle(table)
    [asked] = [r.json for r in table.env.http_requests if r.path.endswith("/threads")]
    assert asked["type"] == discord.ChannelType.news_thread.value


async def test_nobody_gets_a_thread_that_they_could_not_open(table):
    denied = discord.PermissionOverwrite(create_public_threads=False)
    table.channel = table.guild.create_text_channel("bare", overwrites={table.ann: denied})
    assert "you need Create Public Threads" in await play_beside_a_battle(table)
    assert not table.channel.threads


@pytest.mark.parametrize(
    ("code", "cause"), [(160006, "active threads"), (200001, "AutoMod"), (50013, "I need Create")]
)
async def test_a_refusal_that_will_not_pass_is_named(table, code, cause):
    table.env.inject_error("POST", "/channels/*/threads", status=400, code=code)
    refusal = await play_beside_a_battle(table)
    assert cause in refusal and "Try again" not in refusal


async def test_the_thread_is_archived_when_its_fight_ends(table):
    await play_beside_a_battle(table)
    [table.channel] = table.channel.threads
    assert not is_archived(table, table.channel)
    await table.say(table.ann, "battle end")
    assert is_archived(table, table.channel)


async def test_a_rematch_goes_on_in_the_archived_thread(table):
    await play_beside_a_battle(table)
    [table.channel] = table.channel.threads
    card = await table.say(table.ann, "battle end")
    assert is_archived(table, table.channel)
    before = len(table.env.http_requests)

    assert "Join" in (await table.tap(table.ann, card, "Rematch")).buttons

    # On Discord a new message reopens a thread. simcord leaves it archived.
    sent = [(request.method, request.path) for request in table.env.http_requests[before:]]
    thread = f"/channels/{table.channel.id}"
    assert ("POST", f"{thread}/messages") in sent and ("PATCH", thread) not in sent
    assert f"<@{table.ann.id}>" in table.call
