"""A kept ship is changed in forms, with no file, and its log names its characters."""

import pytest

from tests.bot.features.hangar.test_hangar import fill
from tests.support.campaign import first_flight, launch


@pytest.fixture
async def forms(table):
    await table.say(table.ann, "me crew", name="Kira")
    await first_flight(table, hull=70)
    repairs = await table.say(table.ann, "ship repair", ship="Red Five")
    return await table.tap(table.ann, repairs, "Refit")


async def log(table):
    return await table.say(table.ann, "ship log", ship="Red Five")


async def test_a_changed_figure_is_a_refit_that_keeps_the_damage(table, forms):
    assert "Saved" in await fill(table, forms, "Defenses", hull="150")
    assert "**Refit:** Hull: 120 → 150" in await log(table)

    await launch(table, table.ann, "Red Five")
    ship = (await table.export())["ships"]["R5"]
    assert (ship["hull"], ship["max_hull"]) == (100, 150)
    assert "still running" in await table.tap(table.ann, forms, "Defenses")


async def test_ship_edit_opens_the_same_forms_for_any_of_its_crew(table, forms):
    typed = await table.say(table.ben, "ship edit", ship="Red Five")
    assert (typed.text, typed.buttons) == (forms.text, forms.buttons)
    assert not (await table.say(table.cat, "ship edit", ship="Red Five")).buttons

    await fill(
        table, await table.say(table.ann, "ship edit", ship="Red Five"), "Defenses", hull="90"
    )
    assert "**Refit:** Hull: 120 → 90" in await log(table)


async def test_its_name_stays(table, forms):
    assert "keeps its name" in await fill(table, forms, "Name and class", name="Gold Two")
    assert "Refit" not in await log(table)


async def test_someone_who_has_left_its_crew_cannot_use_an_open_panel(table, forms):
    opened = await table.say(table.ben, "ship edit", ship="Red Five")
    await table.say(table.ben, "ship leave", ship="Red Five")
    assert "belongs to its crew" in await table.tap(table.ben, opened, "Defenses")


async def test_the_log_s_roster_names_characters(table, forms):
    assert f"Crew: Kira (pilot), {table.ben.mention} (gunner)" in await log(table)
