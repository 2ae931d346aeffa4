"""What was undone or rewound stays in the record, and is never told as if it had happened."""


async def voided(table):
    steps = (await table.export())["steps"]
    return [step["events"][0]["text"] for step in steps if step["undone"]]


async def test_an_undone_step_leaves_the_recap_and_comes_back_with_a_redo(table):
    await table.duel()
    await table.say(table.ann, "fly speed", to="attack")
    await table.say(table.gm, "undo")
    recap = await table.say(table.ben, "battle recap")
    assert "Undone: R5 speeds up" in recap and recap.text.count("speeds up") == 1
    assert await voided(table) == ["R5 speeds up: cruising → attack"]

    await table.say(table.gm, "undo", redo=True)
    assert "speeds up" in await table.say(table.ben, "battle recap")
    assert await voided(table) == ["The GM takes back a step"]


async def test_a_rewind_says_whose_turn_it_is_and_strikes_what_followed_from_the_story(table):
    await table.duel()
    await table.say(table.ann, "fly speed", to="attack")
    await table.say(table.ann, "done")
    await table.say(table.gm, "done")
    assert "rewinds to round 1: R5 to act" in await table.say(table.gm, "gm rewind", to="1")
    await table.say(table.ann, "fly speed", to="docking")

    story = (await table.download(table.ann, "battle export")).decode()
    assert "~~**Player 1 (R5) speeds up: cruising → attack**~~" in story
    assert "\n**Player 1 (R5) slows down" in story and "## Round 2" not in story
    assert len(await voided(table)) == 3

    for _ in range(2):
        await table.say(table.gm, "undo")
    assert await voided(table) == [
        "The GM rewinds to round 1: R5 to act",
        "R5 slows down: cruising → docking",
    ]


async def test_a_redone_kill_is_not_left_as_undone(table):
    await table.duel()
    await table.say(table.gm, "gm damage", ship="T1", amount=999)
    await table.say(table.gm, "undo")
    assert "Stands again" in await table.say(table.gm, "undo", redo=True)

    story = (await table.download(table.ann, "battle export")).decode().splitlines()
    assert {line.startswith("~~") for line in story if "Undone" in line} == {True}
    assert "Undone" not in await table.say(table.ben, "battle recap")
