"""The GM's forecast, through the real command and a real second process."""

from tests.support.work import ten_fights


async def test_it_is_private_and_changes_nothing(table, monkeypatch):
    monkeypatch.setattr("bot.jobs.forecasting.forecasts", ten_fights)
    await table.duel()
    await table.say(table.gm, "gm set", ship="T1", stat="hull", value="1")
    before, rolled, posts = await table.export(), table.dice.rolled, len(table.posts)

    shown = await table.say(table.gm, "scenario forecast")

    assert shown.private and shown.attachments[0].description.startswith("Chart")
    for words in ("chance to win is", "±", "They win when", "Length", "Cost", "assumes"):
        assert words in shown
    assert "so far" not in shown
    assert (await table.export(), table.dice.rolled, len(table.posts)) == (before, rolled, posts)


async def test_an_offer_is_taken_by_its_button_once(table):
    await table.say(table.gm, "battle start", rules="starwars")
    await table.say(table.ann, "ship launch", ship="x-wing", callsign="R5")
    await table.say(table.gm, "scenario action", name="Slice", skill="computers", dc=10)
    await table.say(table.gm, "scenario objective", kind="checks", amount=2, name="Slice")
    shown = await table.say(table.gm, "scenario forecast")

    offer = next(label for label in shown.buttons if label.startswith("By round"))
    await table.tap(table.gm, shown, offer)

    [objective] = (await table.export())["objectives"]
    assert objective["name"] == f"Slice by round {offer.split()[2].rstrip(':')}"
    assert "has changed since" in await table.tap(table.gm, shown, offer)


async def test_a_player_gets_none_since_it_rests_on_secrets(table):
    await table.duel()
    assert "Only this battle's GM" in await table.say(table.ann, "scenario forecast")


async def test_it_needs_a_fight(table):
    await table.say(table.gm, "battle start", rules="starfinder")
    assert "needs a ship for the players" in await table.say(table.gm, "scenario forecast")
