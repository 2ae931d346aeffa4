"""Deleting a saved scenario."""

import pytest


@pytest.fixture(params=["starwars", "starfinder"])
async def saved(table, request):
    """The GM has saved Trench run and Trench walk from a battle that is still running."""
    await table.say(table.gm, "battle start", rules=request.param, scenario="dogfight")
    for name in ("Trench run", "Trench walk"):
        await table.say(table.gm, "gm save-scenario", name=name)


async def offered(table, who):
    return set(await table.suggestions(who, "scenario delete", "name"))


async def test_it_is_deleted_with_no_battle_running_and_its_file_brings_it_back(table, saved):
    ships = (await table.export())["ships"]
    await table.say(table.gm, "battle end")
    deleted = await table.say(table.gm, "scenario delete", name="trench run")
    assert deleted.private and "**Trench run** is deleted" in deleted
    assert await offered(table, table.gm) == {"Trench walk"}
    assert "Trench run" not in await table.suggestions(table.gm, "battle start", "scenario")
    await table.say(
        table.gm, "scenario import", file=("s.toml", await deleted.attachments[0].read())
    )
    assert (await table.export())["ships"] == ships


async def test_only_its_owner_deletes_it_and_only_on_its_server(table, saved):
    home = table.channel
    await table.say(table.gm, "gm cogm", user=table.ann)
    assert not await offered(table, table.ann)
    assert "no saved scenario" in await table.say(table.ann, "scenario delete", name="Trench run")
    await table.say(table.ann, "gm save-scenario", name="Trench run")
    assert "is deleted" in await table.say(table.ann, "scenario delete", name="Trench run")
    elsewhere = table.env.create_guild()
    gm, table.channel = elsewhere.add_member(table.gm.user), elsewhere.create_text_channel("space")
    assert "no saved scenario" in await table.say(gm, "scenario delete", name="Trench run")
    table.channel = home
    assert await offered(table, table.gm) == {"Trench run", "Trench walk"}


async def test_a_bundled_or_unclear_name_deletes_nothing(table, saved):
    assert "No scenario of yours" in await table.say(table.gm, "scenario delete", name="dogfight")
    asked = await table.say(table.gm, "scenario delete", name="Trench")
    assert await offered(table, table.gm) == {"Trench run", "Trench walk"}
    assert "is deleted" in await table.pick(table.gm, asked, "Pick one", "Trench walk")
    assert await offered(table, table.gm) == {"Trench run"}


async def test_part_of_a_name_is_asked_about_first(table, saved):
    asked = await table.say(table.gm, "scenario delete", name="Trench r")
    assert "Delete “Trench run”?" in asked
    assert await offered(table, table.gm) == {"Trench run", "Trench walk"}
    assert "is deleted" in await table.pick(table.gm, asked, "Pick one", "Trench run")


async def test_one_with_no_ships_is_deleted_without_a_file(table):
    await table.say(table.gm, "battle start", rules="starwars")
    await table.say(table.gm, "gm save-scenario", name="Void")
    deleted = await table.say(table.gm, "scenario delete", name="Void")
    assert (deleted.text, deleted.attachments) == ("**Void** is deleted.", [])
