"""/gm whisper."""

import json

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
