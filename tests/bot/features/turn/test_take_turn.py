"""A player needs only the buttons under the bot's messages."""

import pytest


@pytest.fixture
async def crew(table):
    """By post, Ann flies F1 and Ben mans its guns. F1 is due, then Cat's R5, then T1."""
    await table.say(table.gm, "battle start", rules="starwars", pace="post", order="ship")
    await table.say(table.ann, "ship launch", ship="freighter", callsign="F1")
    await table.say(table.ben, "ship board", ship="F1", seat="gunner")
    await table.say(table.cat, "ship launch", ship="x-wing", callsign="R5")
    await table.say(table.gm, "gm add", ship="fighter", callsign="T1", range="short")
    await table.begin("F1", "R5", "T1")
    return table


async def test_the_cockpit_says_why_it_has_no_menu_of_shots(table):
    await table.duel()
    assert "No shot" not in await table.say(table.ann, "turn")

    await table.say(table.gm, "gm place", ship="R5", other="T1", arc="left")
    cockpit = await table.say(table.ann, "turn")
    assert "Fire…" not in cockpit.menus and "No shot yet: T1 is in your left arc" in cockpit


async def test_a_cockpit_out_of_turn_says_who_plays_and_names_no_command(table):
    await table.duel()
    waiting = await table.tap(table.ann, await table.say(table.ann, "turn"), "Done")
    assert "It is the turn of T1. I ping you" in waiting and "/orders" not in waiting


async def test_a_fight_that_is_over_offers_no_moves(table):
    await table.duel()
    await table.say(table.gm, "gm set", ship="T1", stat="status", value="destroyed")
    cockpit = await table.say(table.ann, "turn")
    assert "The fight is over" in cockpit and not cockpit.menus


async def test_a_deadline_that_all_share_is_given_once(crew):
    assert crew.call.text.count("<t:") == 1 and "All due <t:" in crew.call
    assert (await crew.say(crew.gm, "battle status")).text.count("<t:") == 1


async def test_whoever_is_not_due_chooses_from_another_ship_s_call(crew):
    assert "Run all" in (await crew.tap(crew.gm, crew.call, "Take turn")).buttons
    cockpit = await crew.tap(crew.cat, crew.call, "Take turn")
    assert cockpit.private and cockpit.attachments
    if "Confirm" in (kept := await crew.tap(crew.cat, cockpit, "Whole turn")).buttons:
        await crew.tap(crew.cat, kept, "Confirm")
    await crew.say(crew.gm, "gm skip", ship="F1")
    assert (await crew.export())["due"] == ["T1"]


async def test_the_ping_for_a_hidden_ship_s_player_tells_nothing_of_the_ship(table):
    await table.say(table.ben, "me crew", name="Vex", piloting=5)
    await table.duel()
    hidden = {"ship": "bomber", "callsign": "Z9", "side": "red", "hidden": True}
    await table.say(table.gm, "gm add", **hidden, player=table.ben)
    await table.say(table.gm, "initiative set", ship="Z9", total=1)
    for who in (table.ann, table.gm):
        await table.say(who, "done")

    assert table.ben.mention not in table.call and "your move" in table.call
    await table.tap(table.ben, await table.tap(table.ben, table.call, "Take turn"), "Done")
    known = [*table.posts, await table.say(table.ann, "battle status")]
    assert not [shown for shown in known for secret in ("Z9", "Vex", "omber") if secret in shown]


async def test_a_latecomer_takes_a_free_seat_from_take_turn(crew):
    offer = await crew.tap(crew.dan, crew.call, "Take turn")
    seats = offer.options("Take a seat…")
    assert "F1 pilot" not in seats and not [seat for seat in seats if "T1" in seat]

    await crew.pick(crew.dan, offer, "Take a seat…", "F1 engineer")
    assert "Suggested" in (await crew.tap(crew.dan, crew.call, "Take turn")).buttons
