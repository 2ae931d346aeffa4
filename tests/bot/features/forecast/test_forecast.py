"""The GM's forecast, through the real command and a real second process."""


async def test_it_is_private_and_changes_nothing(table):
    await table.duel()
    before, rolled, posts = await table.export(), table.dice.rolled, len(table.posts)

    shown = await table.say(table.gm, "scenario forecast")

    assert shown.private and shown.attachments[0].description.startswith("Chart")
    for words in ("chance to win is", "±", "Length", "Hull", "ship is lost", "assumes"):
        assert words in shown
    assert "so far" not in shown
    assert (await table.export(), table.dice.rolled, len(table.posts)) == (before, rolled, posts)


async def test_an_offer_is_taken_by_its_button_once(table):
    await table.say(table.gm, "battle start", rules="starwars")
    await table.say(table.ann, "ship launch", ship="x-wing", callsign="R5")
    await table.say(table.gm, "gm add", ship="x-wing", callsign="T1")
    await table.say(table.gm, "gm set", ship="T1", stat="hull", value="1")
    await table.say(table.gm, "gm set", ship="T1", stat="shields", value="0")
    shown = await table.say(table.gm, "scenario forecast")

    offer = next(label for label in shown.buttons if label.startswith("Add 1 ship like"))
    await table.tap(table.gm, shown, offer)

    assert len((await table.export())["ships"]) == 3
    assert "has changed since" in await table.tap(table.gm, shown, offer)


async def test_a_player_gets_none_since_it_rests_on_secrets(table):
    await table.duel()
    assert "Only this battle's GM" in await table.say(table.ann, "scenario forecast")


async def test_it_needs_a_fight(table):
    await table.say(table.gm, "battle start", rules="starfinder")
    assert "needs a ship for the players" in await table.say(table.gm, "scenario forecast")
