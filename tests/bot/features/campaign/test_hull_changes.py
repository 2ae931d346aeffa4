"""A kept ship's damage outlasts a change to its full hull, in a battle or by a refit."""

import pytest

from tests.bot.features.campaign.test_three_battles import refit
from tests.support.campaign import first_flight, launch, repair, set_


async def log(table):
    return await table.say(table.ann, "ship log", ship="Red Five")


async def refit_hull(table, old, new):
    design = (await table.download(table.ann, "ship export", ship="Red Five")).decode()
    await refit(table, table.ann, design.replace(f"hull = {old}", f"hull = {new}"))


@pytest.mark.parametrize(
    ("changes", "left"),
    [
        ("max_hull=60", 120),
        ("max_hull=60 max_hull=120", 120),
        ("max_hull=60 max_hull=100", 120),
        ("max_hull=60 hull=50 max_hull=120", 110),
        ("hull=70 max_hull=100", 70),
        ("hull=70 max_hull=60", 70),
        ("hull=70 max_hull=60 hull=40", 50),
        ("hull=70 max_hull=60 hull=0", 0),
        ("hull=70 max_hull=10 max_hull=120 hull=70 max_hull=60", 70),
        ("max_hull=200 hull=200 max_hull=120 hull=70", 70),
        ("hull=70 max_hull=200", 70),
    ],
)
async def test_a_maximum_that_the_gm_sets_neither_mends_nor_harms_it(table, changes, left):
    await table.duel()
    await table.say(table.ann, "ship keep")
    for stat, value in (change.split("=") for change in changes.split()):
        await set_(table, "R5", **{stat: value})
    await table.say(table.gm, "battle end")
    assert f"hull {left}/120" in await log(table)


async def test_a_starfinder_ship_keeps_its_damage_under_a_lower_maximum(table):
    await table.say(table.gm, "battle start", rules="starfinder")
    await table.say(table.ann, "ship launch", ship="explorer", callsign="R5", name="Red Five")
    await table.say(table.ann, "ship keep")
    await set_(table, "R5", hull=40, max_hull=30)
    await table.say(table.gm, "battle end")
    assert "hull 40/65" in await log(table)


async def test_a_ship_that_is_kept_after_the_change_is_kept_as_it_stands(table):
    await table.duel()
    await set_(table, "R5", max_hull=60, hull=40)
    await table.say(table.ann, "ship keep")
    await table.say(table.gm, "battle end")
    assert "hull 40/60" in await log(table)


async def test_damage_that_a_small_hull_has_no_room_for_returns_with_a_large_one(table):
    await first_flight(table, hull=20)
    await refit_hull(table, 120, 40)
    assert "hull 1/40" in await log(table)
    await launch(table, table.ann, "Red Five")
    await table.say(table.gm, "battle end")
    await repair(table, table.ann, "Red Five", "Repair hull", 11)
    assert "hull 11/40" in await log(table)
    await refit_hull(table, 40, 120)
    assert "hull 30/120" in await log(table)


async def test_a_small_hull_that_is_made_whole_leaves_no_damage_for_a_large_one(table):
    await first_flight(table, hull=20)
    await refit_hull(table, 120, 40)
    await launch(table, table.ann, "Red Five")
    await set_(table, "R5", hull=40)
    await table.say(table.gm, "battle end")
    await refit_hull(table, 40, 120)
    assert "hull 120/120" in await log(table)
