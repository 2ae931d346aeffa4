import json
from zoneinfo import ZoneInfo

import pytest

from rules.engine.dice.audit import verify
from tests.support.listening import HOUR, listen, sweep_seldom
from tests.support.table import open_table

ZONES = "Europe/London", "America/Los_Angeles", "Asia/Tokyo", "Australia/Sydney", "Europe/Berlin"


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    sweep_seldom(monkeypatch, minutes=30)


def is_night(moment, zone):
    return not 8 <= moment.astimezone(ZoneInfo(zone)).hour < 22


async def set_up_the_week(table, zones):
    for person, zone in zones.items():
        await table.say(person, "me settings", timezone=zone, quiet="22-8")
    await table.say(table.gm, "battle start", rules="starwars", pace="post")
    for number, player in enumerate(table.players, 1):
        await table.say(player, "ship launch", ship="x-wing", callsign=f"R{number}")
    await table.say(table.gm, "gm add", ship="fighter", callsign="T1", range="short")
    # A fight that lasts the week, however the dice fall.
    await table.say(table.gm, "gm set", ship="T1", stat="dr", value="999")
    await table.begin("R1", "R2", "R3", "R4", "T1")


async def test_a_week_with_a_vanished_player_two_restarts_and_a_failed_send(database_url):
    async with open_table(database_url) as table:
        zones = dict(zip((table.gm, *table.players), ZONES, strict=True))
        heard, said = listen(table), []
        await set_up_the_week(table, zones)
        for hour in range(4, 7 * 24 + 1, 4):
            await table.env.advance_time(4 * HOUR)
            if hour in (40, 100):
                await table.restart()
            if hour == 60:
                table.env.inject_error("POST", "/channels/*/messages", status=503)
            for person, zone in zones.items():
                vanished = person is table.dan and hour > 24
                if str(person.id) in table.call and not (
                    vanished or is_night(table.env.now(), zone)
                ):
                    said.append(f"{person.name} at hour {hour}")
                    assert not (await table.say(person, "done", say=said[-1])).private
        assert not table.env.backend.faults
        await table.say(table.gm, "battle end")
        record, posts = await table.export(table.ann), table.posts

    # The battle went on, the autopilot standing in for Dan alone.
    timeouts = [step for step in record["steps"] if step["cause"] == "timeout"]
    assert record["round"] >= 6
    assert len(timeouts) >= 4
    assert all("R4" in step["events"][0]["text"] for step in timeouts)
    # Nothing was lost.
    assert [step["say"] for step in record["steps"] if step["say"]] == said
    assert sum("Time ran out" in post for post in posts) == len(timeouts)
    assert verify(json.dumps(record)).faults == []
    # Everyone was called once in each round, and reminded at most once, by day.
    for person, zone in zones.items():
        theirs = [message for message in heard if person.id in message.mentioned]
        kinds = "".join("r" if "Reminder" in message.text else "c" for message in theirs)
        assert (kinds.count("c"), "rr" in kinds) == (record["round"], False)
        at_night = [message for message in theirs if is_night(message.at, zone)]
        assert all(message.silent and "Reminder" not in message.text for message in at_night)
    assert sum("Reminder" in m.text and table.dan.id in m.mentioned for m in heard) >= len(timeouts)


async def test_me_waiting_links_to_each_battle_that_waits_for_me(table):
    links = []
    for name in ("first", "second", "third"):
        table.channel = table.guild.create_text_channel(name)
        links.append(f"https://discord.com/channels/{table.guild.id}/{table.channel.id}")
        await table.duel(pace="post")
    await table.say(table.ann, "done")
    waiting = await table.say(table.ann, "me waiting")
    assert (waiting.private, [link in waiting for link in links]) == (True, [True, True, False])
    assert "No battle" in await table.say(table.ben, "me waiting")


async def test_orders_are_queued_in_private_and_the_recap_tells_what_came_of_them(table):
    await table.duel(pace="post")
    await table.say(table.ann, "done")
    public = len(table.posts)
    assert (await table.say(table.ann, "orders queue", maneuver="turn left")).private
    assert len(table.posts) == public
    table.dice.faces = [20]
    await table.say(table.gm, "done")
    assert any("Queued orders" in post and "turns left" in post for post in table.posts)
    recap = await table.say(table.ann, "battle recap")
    assert ("T1 ends its turn" in recap, "turns left" in recap) == (False, True)


async def test_a_turn_that_timed_out_is_marked_and_the_story_and_the_end_sum_it_up(table):
    await table.duel(pace="post")
    await table.say(table.gm, "battle settings", deadline_hours=1)
    await table.say(table.gm, "gm set", ship="T1", stat="shields", value="0")
    await table.say(table.gm, "gm set", ship="T1", stat="hull", value="1")
    table.dice.faces = [10] * 20
    await table.say(table.gm, "gm set", ship="R5", stat="attack", value="30")
    await table.env.advance_time(1.5 * HOUR)
    assert any("cautious autopilot" in post for post in table.posts)
    ending = await table.say(table.gm, "battle end")
    assert "1 kill, 115 damage" in ending
    assert "It lasted 1 round" in ending
    story = (await table.download(table.ann, "battle export")).decode()
    assert all(words in story for words in ("## Round 1", "d20 **10**", "cautious autopilot"))


async def test_the_gm_approves_and_a_player_queues_the_next_turn_by_tapping(table):
    await table.duel(pace="post")
    screen = await table.tap(table.gm, await table.say(table.gm, "gm screen"), "Run all")
    assert "next turn of **T1**" in screen
    await table.say(table.gm, "gm set", ship="R5", stat="dr", value="999")
    await table.say(table.ann, "done")
    assert (await table.export())["round"] == 2

    done = await table.say(table.ann, "done")
    cockpit = await table.tap(table.ann, done, "Plan ahead")
    assert cockpit.private and "Your plan" in await table.tap(table.ann, cockpit, "Done")
    await table.say(table.gm, "done")
    assert any("Queued orders" in post for post in table.posts)


async def test_a_crews_queued_orders_join_the_message_that_calls_the_rest(table):
    await table.say(table.gm, "battle start", rules="starfinder", pace="post")
    await table.say(table.ann, "ship launch", ship="explorer", callsign="B1")
    for player, seat in ((table.ben, "gunner"), (table.cat, "captain"), (table.dan, "engineer")):
        await table.say(player, "ship board", ship="B1", seat=seat)
    await table.say(table.gm, "gm add", ship="raider", callsign="R1", range="8")
    await table.begin("R1", "B1")
    for player in (table.ann, table.cat, table.dan):
        kept = await table.tap(player, await table.say(player, "orders queue"), "Whole turn")
        if "Confirm" in kept.buttons:
            await table.tap(player, kept, "Confirm")
    await table.say(table.gm, "done")

    [turn] = [post for post in table.posts if "Queued orders" in post]
    assert table.posts[-1].text == turn.text
    assert all(player.mention in turn for player in table.players)
    assert "Take turn" in turn.buttons
