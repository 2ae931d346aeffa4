"""/play: a fight against the bot, with no GM."""

import discord
import pytest

from bot.chat.messages.quick_play import HINTS
from bot.referee import quick_play
from rules.registry import RULE_SETS
from tests.support.table import Shown

_MOST_TAPS = 400


async def fight_it_out(table):
    """Ann takes every suggestion. Returns the post that offers what comes next."""
    for _ in range(_MOST_TAPS):
        if offers := [post for post in table.posts[-3:] if "Rematch" in post.buttons]:
            return offers[-1]
        cockpit = await table.say(table.ann, "turn")
        tapped = await table.tap(
            table.ann, cockpit, "Suggested" if "Suggested" in cockpit.buttons else "Done"
        )
        if "Confirm" in tapped.buttons:
            await table.tap(table.ann, tapped, "Confirm")
    raise AssertionError("the fight did not end")


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_one_command_leads_to_the_players_turn(table, rules):
    opening = await table.say(table.ann, "play", rules=rules)

    assert not opening.private and opening.attachments and "Join" in opening.buttons
    assert len(HINTS) == 3 and all(hint in opening for hint in HINTS)
    assert f"<@{table.ann.id}>" in table.call
    assert "Suggested" in (await table.tap(table.ann, table.call, "Take turn")).buttons


async def test_the_player_is_no_gm_and_sees_no_secrets(table):
    await table.say(table.ann, "play", rules="starfinder", scenario="strike")

    ships = (await table.export(table.ann))["ships"]
    assert "Z1" not in ships and "hull" not in ships["S1"]
    for command in ("gm screen", "scenario forecast"):
        assert "Only this battle's GM" in await table.say(table.ann, command)


@pytest.mark.parametrize("label", ["Rematch", "Next"])
async def test_the_end_leads_to_another_fight(table, label):
    await table.say(table.ann, "play")
    end = await fight_it_out(table)

    opening = await table.tap(table.ann, end, label)

    assert ("Duel" in opening) == (label == "Rematch")
    assert (await table.export(table.ann))["winner"] is None
    assert "under way" in await table.tap(table.ben, end, label)
    assert not [post for post in table.posts if "someone" in post]


async def test_the_leading_button_brings_the_victory_card_and_only_then_the_next_fight(table):
    def leading(shown):
        return [part["label"] for part in shown.parts if part.get("style") == 1]

    await table.say(table.ann, "play", scenario="duel")
    end = await fight_it_out(table)
    assert leading(end) == ["End battle"]
    assert "GM" not in await table.say(table.ann, "turn")

    card = await table.tap(table.ann, end, "End battle")
    assert leading(card) == ["Next"] and "Replay" in card.buttons


async def test_a_friend_takes_over_a_ship_from_the_autopilot(table):
    opening = await table.say(table.ann, "play", scenario="patrol")
    assert "R2" in await table.tap(table.ben, opening, "Join")
    assert "aboard R2 already" in await table.tap(table.ben, opening, "Join")


async def test_a_busy_channel_gets_a_thread(table):
    await table.duel()
    pointer = await table.say(table.ben, "play")

    [thread] = table.channel.threads
    assert pointer.private and f"<#{thread.id}>" in pointer
    assert (await table.export())["ships"]["R5"]["name"] == "Red Five"
    assert "Join" in Shown(thread.history()[0]).buttons
    table.channel = thread
    assert f"<@{table.ben.id}>" in table.call


async def test_without_leave_to_open_a_thread_it_says_why(table):
    denied = discord.PermissionOverwrite(create_public_threads=False)
    table.channel = table.guild.create_text_channel("bare", overwrites={table.env.bot.user: denied})
    await table.say(table.gm, "battle start", rules="starwars")
    assert "Create Public Threads" in await table.say(table.ann, "play")


async def test_nobody_fills_a_server_with_threads(table):
    for _ in range(quick_play.MOST_AT_ONCE):
        await table.say(table.ann, "play", rules="starfinder")
    assert "Finish one" in await table.say(table.ann, "play")
    assert len(table.channel.threads) == quick_play.MOST_AT_ONCE - 1
