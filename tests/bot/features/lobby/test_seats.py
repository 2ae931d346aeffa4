"""Getting into a battle by tapping."""

from tests.support.menus import by_menus
from tests.support.table import Shown


async def test_a_player_brings_a_character_and_a_ship_from_the_first_post(table):
    lobby = await table.say(table.gm, "battle start", rules="starwars")
    offer = await table.tap(table.ann, lobby, "Pick a seat")
    assert offer.private and list(offer.menus) == ["Bring a ship…"]

    form = await table.ann.click(offer.message, custom_id=offer.buttons["My character"])
    await table.ann.submit_modal(form, {"text": "Kira\nPilot +9", "name": ""})
    await by_menus(table, table.ann, offer, "Bring a ship…", "X-wing")
    assert "X-wing** (blue) · Kira pilot" in table.posts[0]


async def test_the_seat_panel_shows_the_seat_that_was_picked(table):
    lobby = await table.say(table.gm, "battle start", rules="starfinder")
    for who, menu, choice, seat in (
        (table.ann, "Bring a ship…", "Wayfarer explorer", "pilot"),
        (table.ben, "Take a seat…", "B1 engineer", "engineer"),
    ):
        offer = await table.tap(who, lobby, "Pick a seat")
        assert "no ship in this battle yet" in offer
        label = next(label for label in offer.options(menu) if label.startswith(choice))
        assert not (await table.pick(who, offer, menu, label)).private
        [panel] = [m for m in table.channel.history(viewer=who) if m.id == offer.message.id]
        assert f"You are B1's {seat}." in Shown(panel) and Shown(panel).private
