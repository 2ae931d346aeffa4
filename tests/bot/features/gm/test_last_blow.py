"""The GM is asked before the autopilot takes a player's ship out."""

import json

import pytest

from rules.engine.dice.audit import verify
from tests.support.kits import gm

HOUR = 3600


async def at_deaths_door(table, rules="starwars", **settings):
    """Ann's B1 is to act, and T1's first hit after that will take it out."""
    ours, theirs, near = {
        "starwars": ("x-wing", "x-wing", "point-blank"),
        "starfinder": ("explorer", "raider", "2"),
    }[rules]
    await gm(table, "battle start", rules=rules)
    await table.say(table.ann, "ship launch", ship=ours, callsign="B1")
    await gm(table, "gm add", ship=theirs, callsign="T1", range=near)
    await gm(table, "gm set", ship="B1", stat="hull", value="1")
    await gm(table, "gm set", ship="B1", stat="shields", value="0")
    await gm(table, "gm effect", ship="T1", name="sure", value=40, rounds=9)
    if settings:
        await gm(table, "battle settings", **settings)
    await table.begin("B1", "T1")


async def flies(table):
    return (await table.export())["ships"]["B1"]["status"] == "active"


@pytest.mark.parametrize("rules", ["starwars", "starfinder"])
@pytest.mark.parametrize("button", ["Run all", "Step"])
async def test_the_blow_waits_and_then_falls_with_the_dice_that_were_rolled(table, rules, button):
    await at_deaths_door(table, rules)
    await table.say(table.ann, "done")
    asked = await table.tap(table.gm, await gm(table, "gm screen"), button)
    assert await flies(table)
    await table.restart()
    table.dice.faces = [1] * 30
    await table.tap(table.gm, asked, "Let it fall")
    assert not await flies(table)


async def test_sparing_ends_the_turn_and_the_ship_cannot_roll_again(table):
    await at_deaths_door(table)
    await table.say(table.ann, "done")
    asked = await gm(table, "gm run")
    assert asked.private
    rolled = table.dice.rolled
    assert (await gm(table, "fire", ship="T1", target="B1")).private
    await table.tap(table.gm, asked, "Spare it")
    assert table.dice.rolled == rolled
    assert await flies(table) and (await table.export())["due"] == ["B1"]


async def test_every_die_is_in_the_log_once(table):
    table.dice = None
    await table.restart()
    await at_deaths_door(table)
    while await flies(table):
        await table.say(table.ann, "done")
        await gm(table, "gm run")
        await table.say(table.ann, "roll", dice="d20")
        await gm(table, "gm run")
    await gm(table, "battle end")
    record = json.dumps(await table.export(table.ann))
    assert "at its mercy" in record and not verify(record).faults


@pytest.mark.parametrize("way", ["automatic", "approved", "ambush"])
async def test_ships_that_fly_unasked_stop_and_call_the_gm(table, way):
    await at_deaths_door(table, **({"gm_ships": "automatic"} if way == "automatic" else {}))
    if way == "approved":
        await table.tap(table.gm, await gm(table, "gm screen"), "Approve next turn")
    elif way == "ambush":
        await gm(table, "gm add", ship="fighter", callsign="T2", range="sensor")
        await gm(table, "initiative set", ship="T2", total=1)
        await gm(table, "gm set", ship="T1", stat="hidden", value="yes")
        await table.tap(table.gm, await gm(table, "gm screen"), "Spring the ambush")
    await table.say(table.ann, "done")
    assert await flies(table) and table.gm.mention in table.call
    await table.tap(table.gm, await table.tap(table.gm, table.call, "Take turn"), "Let it fall")
    assert not await flies(table)


@pytest.mark.usefixtures("sweeps_are_seldom")
async def test_at_the_deadline_the_blow_falls(table):
    await at_deaths_door(table, pace="post", gm_ships="automatic")
    await table.say(table.ann, "done")
    assert await flies(table)
    await table.env.advance_time(25 * HOUR)
    assert not await flies(table)


async def test_a_gm_who_turns_it_off_is_not_asked(table):
    await at_deaths_door(table, last_blow="fall")
    await table.say(table.ann, "done")
    await gm(table, "gm run")
    assert not await flies(table)
