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


@pytest.mark.parametrize(("rules", "button"), [("starwars", "Run all"), ("starfinder", "Step")])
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


async def test_no_plan_is_flown_past_a_held_blow_which_falls_when_the_gm_is_away(table):
    await asteroids_as_a_turn_ends(table)
    assert (await gm(table, "turn", ship="T1")).refused
    await gm(table, "battle settings", gm_ships="automatic")
    assert await flies(table)
    await gm(table, "me away")
    assert not await flies(table) and not any("paused" in post for post in table.posts)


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


async def a_trigger_in_the_gms_turn(table):
    await at_deaths_door(table)
    await gm(table, "gm effect", ship="T1", name="sure", value=-90, rounds=9)
    await gm(table, "scenario trigger", when="round 2", then="damage", ship="B1", what="2d6+99")
    await gm(table, "scenario trigger", when="B1 out", then="narrate", text="Ashes")
    await table.say(table.ann, "done")
    await gm(table, "gm run")


async def a_trigger_as_the_last_enemy_falls(table):
    await at_deaths_door(table)
    await gm(table, "scenario trigger", when="T1 out", then="damage", ship="B1", what="2d6+99")
    await gm(table, "gm set", ship="T1", stat="status", value="destroyed")


async def asteroids_as_the_round_ends(table):
    await at_deaths_door(table)
    await gm(table, "scenario terrain", kind="asteroids", severity="severe", dc="blue 99, red 1")
    await table.say(table.ann, "done")
    await gm(table, "done", ship="T1")


async def asteroids_as_a_turn_ends(table):
    await at_deaths_door(table, "starfinder")
    await gm(table, "scenario terrain", kind="asteroids", dc="99")
    await table.say(table.ann, "helm close", target="T1")
    await gm(table, "gm skip", ship="B1")


async def a_missile_in_flight(table):
    await at_deaths_door(table, "starfinder", gm_ships="manual")
    await table.say(table.ann, "done")
    await gm(table, "gm place", ship="T1", other="B1", range="15", arc="starboard")
    await gm(table, "fire", ship="T1", target="B1", weapon="micromissile")
    await gm(table, "done", ship="T1")
    await table.say(table.ann, "done")


@pytest.mark.parametrize(
    ("harm", "next_due"),
    [
        (a_trigger_in_the_gms_turn, "B1"),
        (a_trigger_as_the_last_enemy_falls, "B1"),
        (asteroids_as_the_round_ends, "B1"),
        (asteroids_as_a_turn_ends, "T1"),
        (a_missile_in_flight, "T1"),
    ],
)
async def test_harm_between_moves_waits_too(table, harm, next_due):
    await harm(table)
    held, rolled = await table.export(), table.dice.rolled
    assert await flies(table) and not held["winner"] and table.gm.mention in table.call
    await table.tap(table.gm, await table.tap(table.gm, table.call, "Take turn"), "Spare it")
    spared = await table.export()
    assert spared["ships"]["B1"]["hull"] == 1 and await flies(table)
    assert spared["due"] == [next_due]
    assert not any("Ashes" in post for post in table.posts)
    await gm(table, "undo")
    await table.tap(table.gm, await gm(table, "gm screen"), "Let it fall")
    assert not await flies(table) and table.dice.rolled == rolled


@pytest.mark.usefixtures("sweeps_are_seldom")
async def test_a_trigger_waits_in_automatic_turns_until_the_deadline(table):
    table.dice = None
    await table.restart()
    await at_deaths_door(table, pace="post", gm_ships="automatic")
    await gm(table, "gm set", ship="B1", stat="hull", value="100")
    await gm(table, "gm effect", ship="T1", name="sure", value=-90, rounds=9)
    await gm(table, "scenario trigger", when="round 2", then="damage", ship="B1", what="2d6+999")
    await table.say(table.ann, "done")
    assert await flies(table) and table.gm.mention in table.call
    await table.env.advance_time(25 * HOUR)
    assert not await flies(table)
    await gm(table, "battle end")
    assert not verify(json.dumps(await table.export(table.ann))).faults
