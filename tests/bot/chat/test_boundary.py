"""Faults, slowness and stopping."""

import asyncio

import discord
import pytest

from bot.chat import boundary, throttle
from bot.chat.workers import Workers
from bot.features.turn import acting
from bot.ui import asking
from storage.errors import Unavailable
from tests.support.table import Shown

pytestmark = pytest.mark.threaded

DEFERRED, EPHEMERAL = 5, 64


def failing(error):
    def fail(*_args, **_options):
        raise error

    return fail


@pytest.mark.faulty
async def test_a_fault_gets_an_apology_and_a_logged_traceback(table, monkeypatch, caplog):
    await table.duel()
    panel = await table.say(table.ann, "turn")
    monkeypatch.setattr(acting, "act", failing(KeyError("inner workings")))
    for answer in (
        await table.say(table.ann, "fire"),
        await table.tap(table.ann, panel, "Suggested"),
    ):
        assert answer.private and "Sorry" in answer and "inner workings" not in answer
    assert caplog.text.count("KeyError: 'inner workings'") == 2


@pytest.mark.faulty
async def test_an_unavailable_database_is_named(table, monkeypatch):
    await table.duel()
    monkeypatch.setattr(table.env.bot.referee.store.games, "save", failing(Unavailable("full")))
    assert "locked, full or out of reach" in await table.say(table.ann, "fire")


@pytest.mark.faulty
async def test_a_failed_drawing_falls_back_to_text_and_rolls_once(table, monkeypatch):
    await table.duel()
    monkeypatch.setattr("bot.ui.pictures.draw", failing(OSError("no font")))
    table.dice.faces, rolled = [15], table.dice.rolled

    result = await table.say(table.ann, "fly turn", direction="left")

    assert not result.attachments and "short, right arc" in result
    assert table.dice.rolled == rolled + 1


@pytest.fixture
def slow(monkeypatch):
    """Commands wait their turn for a worker. simcord's clock stands still while a thread runs."""
    run = Workers.run

    async def slowly(workers, work, *args):
        flying = asking.run_command in args and args[-2].path.startswith("fly")
        await asyncio.sleep(0.2 * flying)
        return await run(workers, work, *args)

    monkeypatch.setattr(boundary, "PATIENCE_SECONDS", 0.02)
    monkeypatch.setattr(Workers, "run", slowly)


async def test_a_slow_action_is_deferred_and_still_reaches_its_own_audience(table, slow):
    await table.duel()
    await table.ann.slash(table.channel, "fly speed", to="attack")
    refusal = await table.ann.slash(table.channel, "fly ram")

    first_answers = [r.json for r in table.env.http_requests if r.path.endswith("/callback")][-2:]
    assert first_answers == [{"type": DEFERRED, "data": {"flags": EPHEMERAL}}] * 2
    assert "attack" in table.posts[-1] and table.posts[-1].attachments
    assert refusal.ephemeral and "point blank" in Shown(refusal.response)


async def test_a_result_whose_interaction_is_lost_is_posted_in_the_channel(table):
    await table.duel()
    table.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    await table.ann.slash(table.channel, "fly speed", to="attack")
    assert "attack" in table.posts[-1]


async def test_closing_finishes_the_action_under_way(table, slow, monkeypatch):
    await table.duel()
    hung_up_after = []

    async def hang_up(_client):
        hung_up_after.append(table.posts[-1].text)

    monkeypatch.setattr(discord.AutoShardedClient, "close", hang_up)
    action = asyncio.ensure_future(table.ann.slash(table.channel, "fly speed", to="attack"))
    await asyncio.sleep(0.1)
    await table.env.bot.close()
    await action

    assert "attack" in hung_up_after[0]


async def test_a_flood_of_commands_from_one_person_is_refused(table, monkeypatch):
    monkeypatch.setattr(throttle, "PER_MINUTE", 3)
    answers = [await table.say(table.ann, "roll", dice="d6") for _ in range(4)]
    assert ["in a minute" in answer for answer in answers] == [False, False, False, True]
    assert not (await table.say(table.ben, "roll", dice="d6")).private


async def test_missing_permissions_are_named_at_the_start(table):
    denied = discord.PermissionOverwrite(attach_files=False, send_messages=False)
    table.channel = table.guild.create_text_channel(
        "strict", overwrites={table.env.bot.user: denied}
    )
    started = await table.say(table.gm, "battle start", rules="starwars")
    assert "Send Messages, Attach Files" in started
