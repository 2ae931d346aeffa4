"""What a kept ship's owner, crew and guests can do to it, and what no battle takes from them."""

import pytest

from tests.support.campaign import crew_of, dock, first_flight, launch, set_, ship_in_play, store_of
from tests.support.images import encoded

SHIP = "Red Five"
ART = "art.png", encoded()


@pytest.fixture
async def kept(table):
    """Ann owns it, and Ben is crew."""
    await first_flight(table)
    return table


def images(table):
    return store_of(table).art.images(range(1, 20))


async def test_a_guest_has_no_say_until_the_owner_makes_them_crew(table):
    await table.say(table.ann, "play", rules="starfinder", scenario="strike")
    await table.say(table.ann, "ship keep", name=SHIP)
    boarded = await table.say(table.cat, "ship board", ship="B1")
    assert (await table.tap(table.cat, boarded, "Make crew")).private
    await table.say(table.ann, "battle end")
    for command in ("ship retire", "ship repair", "ship edit", "ship recall", "ship crew"):
        refusal = await table.say(table.cat, command, ship=SHIP)
        assert refusal.private and not (refusal.buttons or refusal.menus)

    await table.tap(table.ann, boarded, "Make crew")

    assert "Refit" in (await table.say(table.cat, "ship repair", ship=SHIP)).buttons
    assert "owner" in await table.say(table.cat, "ship retire", ship=SHIP)
    assert "owner" in await table.say(table.cat, "ship art", ship=SHIP, file=ART)


async def test_a_crewmates_stay_in_dock_is_posted_and_can_be_taken_back(kept):
    posted = await dock(kept, kept.ben, SHIP)
    assert not posted.private
    await kept.tap(kept.ann, posted, "Take back the stay in dock")
    await launch(kept, kept.ann, SHIP)
    assert ship_in_play(kept, "R5").hull == 70


async def test_it_is_handed_over_only_after_a_question(kept):
    asked = await kept.say(kept.ann, "ship crew", ship=SHIP, player=kept.ben, place="owner")
    assert not (await kept.say(kept.ben, "ship retire", ship=SHIP)).buttons
    await kept.tap(kept.ann, asked, "Hand it over")
    assert (await kept.say(kept.ben, "ship retire", ship=SHIP)).buttons
    assert not (await kept.say(kept.ann, "ship retire", ship=SHIP)).buttons


async def test_retiring_deletes_its_art_and_the_file_brings_all_back(kept):
    await kept.say(kept.ann, "ship art", ship=SHIP, file=ART)
    retired = await kept.tap(
        kept.ann, await kept.say(kept.ann, "ship retire", ship=SHIP), "Retire it"
    )
    assert not images(kept)

    await kept.say(kept.ann, "ship import", file=("it.toml", await retired.attachments[0].read()))

    assert images(kept) and "Maiden flight" in await kept.say(kept.ben, "ship log", ship=SHIP)
    await launch(kept, kept.ann, SHIP)
    assert ship_in_play(kept, "R5").hull == 70 and crew_of(kept, "R5").keys() == {"ann", "ben"}


@pytest.mark.parametrize("command", ["gm remove", "gm assign"])
async def test_the_gm_who_takes_it_out_of_their_hands_leaves_them_the_ship(kept, command):
    await launch(kept, kept.ann, SHIP, name="Hoth")
    await kept.say(kept.gm, "gm add", ship="fighter", callsign="T1")
    await kept.begin("R5", "T1")
    await set_(kept, "R5", hull=33)
    await kept.say(kept.gm, command, ship="R5")
    await kept.say(kept.gm, "battle end")

    assert "Hoth" in await kept.say(kept.ben, "ship log", ship=SHIP)
    await launch(kept, kept.ben, SHIP)
    assert ship_in_play(kept, "R5").hull == 33 and crew_of(kept, "R5").keys() == {"ann", "ben"}


@pytest.mark.parametrize("recalled", [True, False])
async def test_a_lobby_neither_holds_it_nor_goes_in_its_log(kept, recalled):
    await launch(kept, kept.ann, SHIP, name="Hoth")
    if recalled:
        await kept.say(kept.ben, "ship recall", ship=SHIP)
        assert (await kept.say(kept.ben, "ship repair", ship=SHIP)).buttons
    await kept.say(kept.gm, "battle end")
    assert "Hoth" not in await kept.say(kept.ann, "ship log", ship=SHIP)


async def test_it_seats_the_character_who_flew_it(table):
    await table.say(table.ann, "me crew", name="Kira")
    await first_flight(table)
    await table.say(table.ann, "me crew", name="Bodo")
    await launch(table, table.ann, SHIP)
    assert "Kira" in [member.name for member in ship_in_play(table, "R5").people]


async def test_the_gms_secret_ship_is_repaired_in_private(table):
    await table.duel()
    await table.say(table.gm, "gm add", ship="fighter", callsign="Z1", hidden=True)
    await set_(table, "T1", hull=9)
    await table.say(table.gm, "gm set", ship="Z1", stat="hull", value="9")
    await table.say(table.gm, "ship keep", ship="Z1", name="Ghost")
    await table.say(table.gm, "battle end")
    assert "as good as new" in await dock(table, table.gm, "Ghost")
    assert not [post for post in table.posts if "Ghost" in post]


async def test_a_hangar_ship_of_the_same_name_can_still_be_reached(table):
    await table.say(table.ann, "ship new", name="Night Falcon", ship="x-wing")
    await table.say(table.gm, "battle start", rules="starwars")
    await table.say(table.ann, "ship launch", ship="Night Falcon")
    await table.say(table.ann, "ship keep")
    assert len(await table.suggestions(table.ann, "ship show", "ship", "night")) == 2

    assert (await table.say(table.ann, "ship delete", ship="Night Falcon")).attachments

    assert len(await table.suggestions(table.ann, "ship show", "ship", "night")) == 1
    assert await table.suggestions(table.ann, "ship log", "ship")
