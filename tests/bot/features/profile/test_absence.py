"""What people are told when someone goes away or comes back."""

import re

import pytest

from tests.support.listening import listen


async def test_a_deputy_is_told_and_called_at_once_and_so_is_the_player_on_return(table):
    await table.duel(pace="post")
    heard = listen(table)
    await table.say(table.ann, "me away", deputy=table.cat)
    assert [message.mentioned for message in heard] == [{table.cat.id}] * 2
    assert "deputy" in heard[0].text and f"for <@{table.ann.id}>" in heard[1].text
    assert "round 1" in await table.say(table.ann, "me back")
    assert heard[-1].mentioned == {table.ann.id}
    assert "round 1" in await table.say(table.ann, "me waiting")


async def test_no_deputy_is_promised_who_will_not_stand_in(table):
    await table.duel()
    await table.say(table.cat, "me away")
    assert "is away too" in await table.say(table.ben, "me away", deputy=table.cat)
    assert "play waits" in await table.say(table.gm, "me away", deputy=table.ann)
    assert "sees its secrets" in await table.say(table.gm, "me away", deputy=table.dan)


async def test_an_ambiguous_command_does_not_make_a_stranger_known(table):
    picker = await table.say(table.dan, "me settings", timezone="IST")
    assert table.env.bot.referee.store.people.find(table.dan.id).id == -1
    assert "Time zone" in await table.pick(
        table.dan, picker, "Pick one", min(picker.options("Pick one"))
    )


async def test_the_channel_promises_a_deputy_only_the_turns_that_they_will_get(table):
    await table.duel(pace="post")

    async def word_to(deputy):
        await table.say(table.gm, "me away", deputy=deputy)
        return [post.text for post in table.posts if "deputy here" in post][-1]

    promise = "I will ping you for their turns"
    seated = await word_to(table.ann)
    assert promise not in seated and "not stand in as GM" in seated
    assert promise in await word_to(table.dan)
    await table.say(table.cat, "me away")
    assert "away too" in await word_to(table.cat)
    await table.say(table.gm, "gm cogm", user=table.ben)
    assert promise not in await word_to(table.dan)


async def test_coming_back_on_my_turn_names_me_alone_with_my_own_deadline(table):
    await table.duel(pace="post")
    await table.say(table.ann, "me away", deputy=table.cat)
    await table.env.advance_time(3600)
    back = await table.say(table.ann, "me back")
    [deadline] = re.findall(r"<t:\d+:R>", table.call.text)
    assert f"Waiting for {table.ann.mention} (due {deadline})" in back
    assert "Take turn" in back.buttons
    assert "not away" in await table.say(table.ann, "me back")


async def test_coming_back_tells_of_a_lost_fight_and_of_one_that_has_ended(table):
    await table.duel(name="Hoth")
    await table.say(table.ann, "me away")
    await table.say(table.gm, "gm damage", ship="R5", amount=999)
    back = await table.say(table.ann, "me back")
    assert "fight is over" in back and "Take turn" not in back.buttons
    await table.say(table.ann, "me away")
    await table.say(table.gm, "battle end")
    await table.say(table.gm, "battle start", rules="starwars")
    assert "Hoth" in await table.say(table.ann, "me back")
    await table.env.advance_time(5)
    await table.say(table.ann, "me away")
    assert "Hoth" not in await table.say(table.ann, "me back")


async def test_coming_back_shows_the_orders_that_my_deputy_left(table):
    await table.duel(pace="post")
    await table.say(table.ann, "me away", deputy=table.cat)
    await table.say(table.cat, "done")
    await table.say(table.cat, "orders queue", maneuver="close T1")
    assert re.search(r"R5: Close.*T1", (await table.say(table.ann, "me back")).text)


async def test_a_longer_absence_keeps_its_deputy_and_a_new_deputy_keeps_the_day(table):
    await table.duel(pace="post")
    await table.say(table.ann, "me away", until="2d", deputy=table.cat)
    heard = listen(table)
    longer = await table.say(table.ann, "me away", until="5d")
    [day] = re.findall(r"<t:\d+:f>", longer.text)
    assert table.cat.mention in longer and (await table.export())["due"] == ["R5"]
    assert [(each.mentioned, day in each.text) for each in heard] == [({table.cat.id}, True)]
    assert day in await table.say(table.ann, "me away", deputy=table.dan)
    await table.say(table.ann, "me away", autopilot=True)
    relieved = [each.mentioned for each in heard if "no longer" in each.text]
    assert relieved == [{table.cat.id}, {table.dan.id}]
    assert (await table.export())["due"] == ["T1"]


@pytest.mark.parametrize("by_the_clock", [False, True])
async def test_a_deputy_is_relieved_once_in_the_channel_where_they_were_named(table, by_the_clock):
    await table.duel(pace="post")
    await table.say(table.ann, "me away", until="1h", deputy=table.cat)
    if by_the_clock:
        await table.env.advance_time(3700)
    await table.ann.slash(table.guild.create_text_channel("elsewhere"), "me back")
    [word] = [post for post in table.posts if "no longer" in post]
    assert word.text.startswith(table.cat.mention)


async def test_a_bot_is_given_no_part_at_the_table(table):
    robot = table.guild.add_member(table.env.create_user("robot", bot=True))
    await table.duel(pace="post")
    assert "bot cannot" in await table.say(table.ann, "me away", deputy=robot)
    assert "bot cannot" in await table.say(table.gm, "gm cogm", user=robot)
    assert "bot cannot" in await table.say(table.gm, "gm assign", ship="T1", player=robot)
    assert (await table.export())["due"] == ["R5"]
