"""/battle history, and the records of past battles."""

import json


async def past(table, who, battle):
    return json.loads(await table.download(who, "battle export", format="json", battle=battle))


async def test_each_person_gets_their_own_view_of_a_past_battle(table):
    await table.duel(name="Ambush at Kessel")
    await table.say(table.gm, "gm add", ship="x-wing", callsign="Z9", hidden=True)
    await table.say(table.gm, "gm set", ship="T1", stat="status", value="destroyed")
    await table.say(table.gm, "battle end")
    await table.say(table.ann, "battle start", rules="starfinder", name="Sequel")
    await table.restart()

    listed = (await table.say(table.ben, "battle history")).text.splitlines()
    assert listed[1].startswith("**#2 Sequel** · running · no round played")
    assert listed[2].startswith("**#1 Ambush at Kessel** · Victory for Red Five · 1 round")
    offered = await table.suggestions(table.ben, "battle export", "battle")
    assert offered == {"2": "2 Sequel", "1": "1 Ambush at Kessel"}
    assert set((await past(table, table.gm, "#1"))["ships"]) == {"R5", "T1", "Z9"}
    record = await past(table, table.ann, "kessel")
    assert record["dice"][0]["seed"] and "Z9" not in json.dumps(record)
    assert (await table.export())["name"] == "Sequel"


async def test_another_channel_s_battles_are_out_of_reach(table):
    await table.duel(name="Elsewhere")
    table.channel = table.guild.create_text_channel("other")
    assert "no battle in this channel" in await table.say(table.gm, "battle history")
    await table.say(table.gm, "battle start", rules="starwars", name="Here")
    assert (await past(table, table.gm, "1"))["name"] == "Here"
    assert "No battle here is called “2”" in await table.say(table.gm, "battle export", battle="2")


async def test_a_long_history_has_pages(table):
    for number in range(1, 12):
        await table.say(table.gm, "battle start", rules="starwars", name=f"Fight {number}")
        await table.say(table.gm, "battle end")
        await table.env.advance_time(10)
    first = await table.say(table.ann, "battle history")
    assert "#11 Fight 11" in first and "#1 " not in first and list(first.buttons) == ["Older"]
    last = await table.tap(table.ann, first, "Older")
    assert "#1 Fight 1" in last and list(last.buttons) == ["Newer"]


async def test_an_old_button_still_tells_of_its_own_battle(table):
    await table.duel(name="Kessel")
    await table.say(table.gm, "gm set", ship="T1", stat="hull", value="77")
    recap = await table.say(table.ben, "battle recap")
    await table.say(table.gm, "battle end")
    await table.say(table.gm, "battle start", rules="starwars", name="Sequel")
    assert "77" in await table.tap(table.ben, recap, "Rolls")


async def test_a_hidden_objective_that_was_not_met_does_not_show_in_the_list(table):
    await table.duel()
    await table.say(table.gm, "gm add", ship="fighter", callsign="T2")
    await table.say(table.gm, "scenario objective", kind="destroy", ship="T1")
    await table.say(table.gm, "scenario objective", kind="destroy", ship="T2", hidden=True)
    await table.say(table.gm, "gm set", ship="T1", stat="status", value="destroyed")
    await table.say(table.gm, "battle end")
    assert "Victory for Red Five" in await table.say(table.ann, "battle history")


async def test_the_list_names_no_winner_that_nobody_has_seen(table):
    await table.duel()
    await table.say(
        table.gm, "gm add", ship="fighter", side="pirates", hidden=True, player=table.ben
    )
    for ship in ("R5", "T1"):
        await table.say(table.gm, "gm set", ship=ship, stat="status", value="destroyed")
    assert (await table.export())["winner"] == "pirates"
    await table.say(table.gm, "battle end")
    listed = await table.say(table.ann, "battle history")
    assert "pirates" not in listed.text.lower() and "ended" in listed.text.split(" · ")
