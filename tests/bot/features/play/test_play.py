"""/play: a fight against the bot, with no GM."""

import discord
import pytest

from bot.features.play import fights
from bot.features.play.opening import HINTS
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
    opening = await table.say(table.ann, "play", rules=rules, scenario="strike")

    assert not opening.private and opening.attachments and "Join" in opening.buttons
    assert len(HINTS) == 3 and all(hint in opening for hint in HINTS)
    assert f"<@{table.ann.id}>" in table.call
    assert "Suggested" in (await table.tap(table.ann, table.call, "Take turn")).buttons


async def test_the_player_is_no_gm_and_sees_no_secrets(table):
    await table.say(table.ann, "play", rules="starfinder", scenario="strike")

    ships = (await table.export(table.ann))["ships"]
    assert "Z1" not in ships and "hull" not in ships["S1"]
    for command in ("gm screen", "scenario forecast"):
        assert "has no GM" in await table.say(table.ann, command)


@pytest.mark.parametrize("label", ["Rematch", "Next"])
async def test_the_end_leads_to_another_fight(table, label):
    await table.say(table.ann, "play")
    end = await fight_it_out(table)
    assert end.attachments and "Replay" in end.buttons

    opening = await table.tap(table.ann, end, label)

    assert ("Duel" in opening) == (label == "Rematch")
    assert (await table.export(table.ann))["winner"] is None
    assert "under way" in await table.tap(table.ben, end, label)
    assert not [post for post in table.posts if "someone" in post]


async def test_the_card_comes_unasked_and_leads_on_with_friends_and_the_kept_ship(table):
    opening = await table.say(table.ann, "play", scenario="duel")
    await table.tap(table.ben, opening, "Join")
    card = await table.say(table.ann, "battle end")
    await table.say(table.ann, "ship keep", name="Lucky")

    rematch = await table.tap(table.ann, card, "Rematch")

    assert f"<@{table.ben.id}>" in rematch and "Lucky" in rematch
    assert len((await table.export(table.ann))["ships"]) == 4
    assert "still running" in await table.say(table.ann, "play", ship="Lucky")
    await table.say(table.ann, "battle end")
    assert "Lucky" in await table.say(table.ann, "play", scenario="patrol", ship="Lucky")


async def test_a_strangers_rematch_takes_nobody_along(table):
    await table.say(table.ann, "play")
    card = await table.say(table.ann, "battle end")
    assert f"<@{table.ann.id}>" not in await table.tap(table.ben, card, "Rematch")


async def test_contact_opens_on_the_players_turn(table):
    await table.say(table.ann, "play", rules="starfinder", scenario="contact")
    assert (await table.export(table.ann))["due"] == ["B1"]
    assert "Suggested" in (await table.tap(table.ann, table.call, "Take turn")).buttons
    assert not [post for post in table.posts if "GM" in post]


async def test_the_host_alone_skips_and_unseats(table):
    opening = await table.say(table.ann, "play", rules="starfinder", scenario="strike")
    await table.tap(table.ben, opening, "Join")
    await table.say(table.ann, "done")
    call = table.call

    for label in ("Skip (host)", "Unseat (host)"):
        assert "host" in await table.tap(table.ben, call, label)
    await table.tap(table.ann, call, "Skip (host)")
    assert (await table.export(table.ann))["round"] == 2

    whom = await table.tap(table.ann, table.call, "Unseat (host)")
    await table.pick(table.ann, whom, "Unseat…", "B1 gunner")
    assert f"<@{table.ben.id}>" not in await table.say(table.ann, "battle status")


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
    for _ in range(fights.MOST_AT_ONCE):
        await table.say(table.ann, "play", rules="starfinder")
    assert "Finish one" in await table.say(table.ann, "play")
    assert len(table.channel.threads) == fights.MOST_AT_ONCE - 1


async def test_friends_play_on_with_a_copy_of_an_absent_hosts_kept_ship(table):
    await table.say(table.ann, "play", rules="starfinder", scenario="strike")
    await table.say(table.ann, "ship keep", name="Lucky")
    await table.say(table.ben, "ship board", ship="B1")
    await table.say(table.ben, "done")

    await table.env.advance_time(330)

    assert (await table.export(table.ann))["round"] == 2
    assert "started this fight" in await table.say(table.ben, "battle end")
    assert "ready for the next fight" in await table.say(table.ann, "ship repair", ship="Lucky")
    assert "belongs to its crew" in await table.say(table.ben, "ship repair", ship="Lucky")


@pytest.mark.parametrize("command", ["gm skip", "battle unseat"])
async def test_the_host_cannot_have_a_friends_kept_ship_flown_for_them(table, command):
    await table.say(table.ben, "play", scenario="duel")
    await table.say(table.ben, "ship keep", name="Lucky")
    await table.say(table.ben, "battle end")
    await table.say(table.ann, "play", scenario="duel")
    await table.say(table.ben, "ship launch", ship="Lucky", callsign="L1")
    await table.say(table.ann, "done")
    assert "still running" in await table.say(table.ben, "ship repair", ship="Lucky")

    whom = {"player": table.ben} if command == "battle unseat" else {}
    assert not (await table.say(table.ann, command, **whom)).private

    assert "still running" not in await table.say(table.ben, "ship repair", ship="Lucky")


async def test_whom_the_host_unseats_cannot_come_back_into_that_fight(table):
    opening = await table.say(table.ann, "play", scenario="patrol")
    await table.tap(table.ben, opening, "Join")
    await table.say(table.ann, "battle unseat", player=table.ben)

    tries = [
        await table.tap(table.ben, opening, "Join"),
        await table.say(table.ben, "ship board", ship="R2"),
        await table.say(table.ben, "ship launch", ship="x-wing"),
    ]

    assert all("taken you out" in refusal for refusal in tries)
    assert not (await table.tap(table.cat, opening, "Join")).private


async def test_no_refusal_sends_a_player_to_a_gm(table):
    await table.say(table.ann, "play", scenario="duel")
    replies = [
        await table.say(table.ben, "ship board", ship="R5"),
        await table.say(table.ben, "ship board", ship="T1"),
        await table.say(table.ben, "done", ship="R5"),
        await table.say(table.ann, "crew special"),
        await table.say(table.ann, "fly avoid"),
        await table.say(table.ann, "initiative roll"),
        await table.say(table.ann, "undo"),
        await table.say(table.ann, "battle status"),
    ]
    assert [r for r in replies if not r.private or "GM" in r or "/gm" in r] == []


async def test_the_enemy_answers_a_turn_in_a_paused_fight_and_no_clock_starts(table):
    opening = await table.say(table.ann, "play", rules="starfinder", scenario="contact")
    await table.tap(table.ben, opening, "Join")
    await table.say(table.ann, "battle pause")
    for player in (table.ann, table.ben):
        await table.say(player, "done")

    games = table.env.bot.referee.store.games
    game = games.in_channel(table.channel.id)
    assert (game.battle.round, len(game.table.waits)) == (2, 2) and game.table.paused
    assert not games.alarms(table.env.bot.referee.shards)
