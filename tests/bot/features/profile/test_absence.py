"""What people are told when someone goes away or comes back."""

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
    picker = await table.say(table.dan, "help", topic="star")
    assert table.env.bot.referee.store.people.find(table.dan.id).id == -1
    assert "Starfinder" in await table.pick(table.dan, picker, "Pick one", "Starfinder: rules")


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
