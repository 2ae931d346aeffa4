"""Ten ships on a phone: a thing is said once, and one button serves all whom it concerns."""

import pytest

from rules.engine.errors import Illegal


@pytest.fixture
async def dogfight(table):
    """Ann flies R1 and is due, Ben flies R2, and the GM the other eight."""
    await table.say(table.gm, "battle start", rules="starwars")
    await table.say(table.gm, "gm add", ship="x-wing", count=4, callsign="R1", side="blue")
    await table.say(table.gm, "gm add", ship="fighter", count=6, callsign="T1")
    for player, ship in ((table.ann, "R1"), (table.ben, "R2")):
        await table.say(player, "ship board", ship=ship)
    await table.begin("R1", "R2", "R3", "R4", "T1", "T2", "T3", "T4", "T5", "T6")
    return table


async def test_like_ships_share_a_line(dogfight):
    six = "T1, T2, T3, T4, T5, T6 Shrike fighter"
    assert six in await dogfight.say(dogfight.gm, "gm screen")
    assert six in await dogfight.say(dogfight.gm, "battle end")
    four = "R1, R2, R3, R4 X-wing"
    assert four in await dogfight.say(dogfight.gm, "battle start", rules="starwars", scenario="dog")
    assert six in await dogfight.say(dogfight.gm, "initiative close")


async def test_why_not_gives_each_reason_once(dogfight):
    await dogfight.say(dogfight.ann, "fly close", target="T1")
    cockpit = await dogfight.say(dogfight.ann, "turn")
    reasons = await dogfight.tap(dogfight.ann, cockpit, "Why not?")
    assert reasons.text.count("out of reach of the Laser cannons") == 1
    assert "Close to short range. Likewise T3, T4, T5 and T6." in reasons


async def test_one_row_of_buttons_answers_an_asteroid_field_for_each_persons_own_ships(dogfight):
    async def facing():
        return [hazard["ship"] for hazard in (await dogfight.export())["hazards"]]

    await dogfight.say(dogfight.gm, "gm hazard", size="tiny")
    call = dogfight.call
    assert "your choice" in call and call.text.count("DC 10") == 1
    assert list(call.buttons)[:3] == ["Avoid the hazard", "Take the hit", "Take turn"]
    assert (await dogfight.tap(dogfight.cat, call, "Take the hit")).refused is Illegal

    dogfight.dice.faces = [20] * 10
    await dogfight.tap(dogfight.gm, call, "Avoid the hazard")
    assert await facing() == ["R1", "R2"]
    avoided = await dogfight.tap(dogfight.ben, dogfight.call, "Avoid the hazard")
    assert await facing() == ["R1"]
    assert "(R2) avoids" in avoided and list(avoided.buttons) == ["Rolls"], (
        "R1's choice is not under it"
    )
    assert "R1 faces asteroid" in await dogfight.say(dogfight.ben, "battle status")


async def test_those_buttons_do_nothing_for_a_player_whose_ship_is_clear(dogfight):
    await dogfight.say(dogfight.gm, "gm hazard", size="tiny", ships="R2, T1, T2")
    assert (await dogfight.tap(dogfight.ann, dogfight.call, "Take the hit")).refused is Illegal
    assert len((await dogfight.export())["hazards"]) == 3


async def test_those_buttons_serve_the_ship_that_is_due_as_well(dogfight):
    await dogfight.say(dogfight.gm, "gm hazard", size="tiny")
    asked = await dogfight.tap(dogfight.ann, dogfight.call, "Take the hit")
    assert asked.private and "collision damage" in asked
    assert "(R1) holds" in await dogfight.tap(dogfight.ann, asked, "Confirm")


async def test_run_all_is_drawn_from_the_player_whom_it_concerns(table):
    await table.say(table.gm, "battle start", rules="starwars")
    await table.say(table.ann, "ship launch", ship="x-wing", callsign="R1")
    await table.say(table.ben, "ship launch", ship="x-wing", callsign="R2")
    await table.say(table.gm, "gm add", ship="fighter", callsign="T1", count=2, range="long")
    for fighter in ("T1", "T2"):
        await table.say(table.gm, "gm place", ship=fighter, other="R2", range="short")
    await table.begin("T1", "T2", "R1", "R2")
    table.dice.faces = [2] * 20
    ran = await table.say(table.gm, "gm run")
    assert ran.attachments[0].description.startswith("Map around R2")
