"""/gm whisper."""

import json

from tests.bot.features.profile.test_direct_messages import received
from tests.support.menus import by_menus

SECRET = "The captain lies"


async def test_a_whisper_opens_only_for_its_player_and_the_gm(table):
    await table.duel()
    answer = await table.gm.slash(table.channel, "gm whisper", player=table.ann, text=SECRET)
    assert answer.response.ephemeral
    note = table.answer_to(answer)
    await table.restart()
    for who, may in ((table.ann, True), (table.gm, True), (table.ben, False)):
        read = await table.tap(who, note, "Read")
        assert read.private and (SECRET in read) == may
        assert (SECRET in json.dumps(await table.export(who))) == may
    assert SECRET not in await table.say(table.ben, "battle recap")
    await table.say(table.gm, "battle end")
    assert SECRET in await table.tap(table.ann, note, "Read")
    assert SECRET not in json.dumps(await table.export(table.ben))
    assert not any(SECRET in post for post in table.posts)


async def test_the_gm_screen_whispers_by_taps(table):
    await table.duel()
    screen = await table.say(table.gm, "gm screen")
    [menu] = (prompt for prompt in screen.menus if prompt.startswith("Narrate"))
    await by_menus(table, table.gm, screen, menu, "Whisper", "R5", text=SECRET)
    assert SECRET in await table.tap(table.ann, table.posts[-1], "Read")


async def test_a_player_aboard_a_hidden_ship_is_not_named(table):
    await table.duel()
    await table.say(table.gm, "gm add", ship="x-wing", player=table.ben, hidden=True)
    await table.say(table.ben, "me settings", dm=True)
    await table.say(table.gm, "gm whisper", player=table.ben, text=SECRET)
    assert len(received(table, table.ben)) == 1
    assert not any(table.ben.mention in post for post in table.posts)
    assert SECRET in await table.tap(table.ben, table.posts[-1], "Read")
