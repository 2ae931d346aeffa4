"""/ship art"""

import pytest

from rules.importing import ship_file
from tests.support.images import encoded, hue


def shown_on(table, callsign):
    """The hue of the art that a picture would put on this token."""
    store = table.env.bot.referee.store
    art = store.games.in_channel(table.channel.id).battle.ships[callsign].art
    return next(map(hue, store.art.images([art]).values()), None)


async def paint(table, who, ship, colour="red"):
    return await table.say(who, "ship art", ship=ship, file=("art.png", encoded(colour)))


@pytest.fixture
async def moth(table):
    await table.say(table.ann, "ship new", ship="x-wing", name="Moth")
    await table.say(table.gm, "battle start", rules="starwars")


async def test_a_hangar_ship_brings_its_art_into_battle(table, moth):
    shown = await paint(table, table.ann, "moth")
    assert shown.private and hue(await shown.attachments[0].read()) == "red"
    await table.restart()
    await table.say(table.ann, "ship launch", ship="Moth", callsign="M1")
    assert shown_on(table, "M1") == "red"
    await paint(table, table.ann, "Moth", "blue")
    assert shown_on(table, "M1") == "blue"
    asked = await table.say(table.ann, "ship art", ship="Moth")
    assert shown_on(table, "M1") == "blue"
    gone = await table.tap(table.ann, asked, "Take it off")
    assert hue(await gone.attachments[-1].read()) == "blue"
    assert shown_on(table, "M1") is None


async def test_art_reaches_a_ship_that_is_launched_already_and_goes_with_it(table, moth):
    await table.say(table.ann, "ship launch", ship="Moth", callsign="M1")
    await paint(table, table.ann, "Moth")
    assert shown_on(table, "M1") == "red"
    await table.say(table.ann, "ship delete", ship="Moth")
    assert shown_on(table, "M1") is None


async def test_only_its_crew_or_the_gm_paints_a_ship_in_battle(table):
    await table.duel()
    assert "You have no ship here" in await paint(table, table.ben, "R5")
    assert "No ship of yours here is called “T1”" in await paint(table, table.ann, "T1")
    await paint(table, table.ann, "red five")
    await paint(table, table.gm, "T1", "green")
    await table.say(table.gm, "undo")
    assert (shown_on(table, "R5"), shown_on(table, "T1")) == ("red", "green")


async def test_forgetting_a_person_takes_their_art(table):
    await table.duel()
    await paint(table, table.ann, "R5")
    asked = await table.say(table.ann, "me forget")
    await table.tap(table.ann, asked, next(iter(asked.buttons)))
    assert shown_on(table, "R5") is None


async def test_a_file_that_is_no_image_changes_nothing(table, moth):
    await table.say(table.ann, "ship launch", ship="Moth", callsign="M1")
    await paint(table, table.ann, "M1")
    refused = await table.say(table.ann, "ship art", ship="M1", file=("art.png", b"hello"))
    assert "not a PNG, JPEG or WebP" in refused and shown_on(table, "M1") == "red"


async def test_an_image_may_be_larger_than_a_ship_file(table, moth):
    photograph = encoded(size=(1000, 1000), compress_level=0)
    assert len(photograph) > ship_file.MAX_BYTES
    shown = await table.say(table.ann, "ship art", ship="Moth", file=("art.png", photograph))
    assert "now has this on its token" in shown
