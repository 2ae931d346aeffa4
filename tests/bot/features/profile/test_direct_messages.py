"""Calls by direct message, for those who ask."""

import pytest

from tests.support.listening import listen


def inbox(table, who):
    return table.env.backend.get_dm_channel(who.id)


def received(table, who):
    return who.user.dm_channel.history()


def refuse(table, who, status=403, code=50007, times=None):
    path = f"/channels/{inbox(table, who).id}/messages"
    table.env.inject_error("POST", path, status=status, code=code, times=times)


def pings(heard, who):
    return [each.text for each in heard if who.id in each.mentioned]


async def next_round(table):
    await table.say(table.ann, "done")
    await table.say(table.gm, "done")


async def test_whoever_asks_is_called_and_reminded_by_a_link_and_not_in_the_channel(table):
    await table.say(table.ann, "me settings", dm=True)
    heard = listen(table)
    await table.duel(pace="post", name="Hoth")
    await table.say(table.gm, "battle settings", reminder_hours=1)
    await table.env.advance_time(3700)
    call, reminder = received(table, table.ann)
    for message in (call, reminder):
        assert "Hoth" in message.content and not message.components
        assert f"/channels/{table.guild.id}/{table.channel.id}" in message.content
    await table.say(table.ann, "done")
    assert not pings(heard, table.ann)
    assert pings(heard, table.gm) and not received(table, table.gm)


async def test_a_call_for_initiative_is_silent_in_quiet_hours(table):
    await table.say(table.ann, "me settings", dm=True, quiet="00:00-23:59")
    await table.say(table.gm, "battle start", rules="starwars", pace="post")
    await table.say(table.ann, "ship launch", ship="x-wing")
    await table.say(table.gm, "initiative call")
    [call] = received(table, table.ann)
    assert call.flags.suppress_notifications


async def test_a_refusal_falls_back_to_the_channel_is_told_once_and_is_not_tried_again(table):
    await table.say(table.ann, "me settings", dm=True)
    refuse(table, table.ann, times=1)
    heard = listen(table)
    await table.duel()
    await next_round(table)
    assert ["direct message" in text for text in pings(heard, table.ann)] == [True, False]
    assert not received(table, table.ann)
    assert "refused" in await table.say(table.ann, "me settings")
    await table.say(table.ann, "me settings", dm=True)
    await next_round(table)
    assert len(received(table, table.ann)) == 1


async def test_a_passing_failure_falls_back_for_that_call_alone(table):
    await table.say(table.ann, "me settings", dm=True)
    refuse(table, table.ann, status=400, code=40003, times=1)
    heard = listen(table)
    await table.duel()
    await next_round(table)
    assert len(pings(heard, table.ann)) == len(received(table, table.ann)) == 1


@pytest.mark.parametrize("dm", ["on", "off", "refused"])
async def test_a_hidden_player_is_never_named_and_is_reached_directly_or_through_the_gm(table, dm):
    await table.say(table.ben, "me settings", dm=dm != "off")
    if dm == "refused":
        refuse(table, table.ben)
    await table.say(table.gm, "battle start", rules="starwars", pace="post")
    await table.say(table.ann, "ship launch", ship="x-wing", callsign="R5")
    await table.say(table.gm, "gm add", ship="x-wing", callsign="T1")
    await table.say(table.gm, "gm add", ship="x-wing", callsign="Z9", hidden=True, player=table.ben)
    heard = listen(table)
    await table.say(table.gm, "initiative call")
    await table.begin("Z9", "R5", "T1")
    assert not any(table.ben.mention in post for post in table.posts)
    assert table.ben.mention not in await table.say(table.ann, "battle status")
    assert f"Waiting for {table.ben.mention}" in await table.say(table.gm, "battle status")
    passed_on = [text for text in pings(heard, table.gm) if "unseen" in text]
    assert (len(received(table, table.ben)), len(passed_on)) == ((2, 0) if dm == "on" else (0, 2))


async def test_the_call_as_a_round_begins_comes_directly_too_and_sets_no_deadline(table):
    await table.say(table.gm, "me settings", dm=True)
    heard = listen(table)
    await table.duel(pace="post")
    [call] = received(table, table.gm)
    assert "round 1" in call.content and "<t:" not in call.content
    assert not pings(heard, table.gm)
