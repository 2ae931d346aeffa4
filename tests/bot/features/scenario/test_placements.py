"""An ambush is prepared before the players have ships, and holds for whoever comes."""

import pytest

from tests.support.kits import gm
from tests.support.menus import by_menus

GAMES = {
    "starwars": ("x-wing", "long", "short", "rear", "left"),
    "starfinder": ("raider", "33", "7", "aft", "port"),
}


async def prepare(table, rules):
    """Returns where each should lie from any players' ship."""
    ship, far, near, behind, beside = GAMES[rules]
    await gm(table, "battle start", rules=rules)
    await gm(table, "scenario object", name="Probe", callsign="P1", range=near, arc=behind)
    await gm(table, "gm add", ship=ship, callsign="T1", range=far, arc=behind)
    await gm(table, "gm add", ship=ship, callsign="Z1", range=near, arc=beside, hidden=True)
    await gm(table, "gm add", ship=ship, callsign="Z2", range=far, arc=beside, reserve=True)
    return {"P1": (near, behind), "T1": (far, behind), "Z1": (near, beside), "Z2": (far, beside)}


async def seen_from(table, callsign, others):
    pairs = (await table.export())["positions"]
    own = (pair for pair in pairs if pair["from"] == callsign and pair["to"] in others)
    return {pair["to"]: (str(pair.get("range") or pair["distance"]), pair["arc"]) for pair in own}


@pytest.mark.parametrize("rules", GAMES)
async def test_it_holds_for_each_way_of_coming(table, rules):
    ambush, ship = await prepare(table, rules), GAMES[rules][0]
    assert f"range {ambush['T1'][0]}" in await table.say(table.gm, "scenario show")
    await table.say(table.ann, "ship launch", ship=ship, callsign="B1")
    await table.say(table.gm, "gm add", ship=ship, callsign="B2", player=table.ben)
    await table.say(table.gm, "gm add", ship=ship, callsign="B3", joinable=True)
    await table.say(table.cat, "ship launch", ship=ship, callsign="G1", side="green")
    for callsign in ("B1", "B2", "B3", "G1"):
        assert await seen_from(table, callsign, ambush) == ambush


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("kept_as", ["saved", "file"])
async def test_it_holds_in_the_saved_scenario_and_its_file(table, rules, kept_as):
    ambush = await prepare(table, rules)
    await gm(table, "gm save-scenario", name="Trap")
    await gm(table, "battle end")
    if kept_as == "saved":
        await gm(table, "battle start", rules=rules, scenario="Trap")
    else:
        file = await table.download(table.gm, "scenario delete", name="Trap")
        await gm(table, "scenario import", file=("scenario.toml", file))
    await table.say(table.ann, "ship launch", ship=GAMES[rules][0], callsign="B1")
    assert await seen_from(table, "B1", ambush) == ambush


async def test_a_move_for_the_whole_side_holds_and_one_for_a_single_ship_does_not(table):
    await prepare(table, "starwars")
    for player, callsign in ((table.ann, "B1"), (table.ben, "B2")):
        await table.say(player, "ship launch", ship="x-wing", callsign=callsign)
    await table.say(table.gm, "gm place", ship="blue", other="T1", range="medium")
    await table.say(table.gm, "gm place", ship="B1", other="Z1", arc="front")
    await table.say(table.cat, "ship launch", ship="x-wing", callsign="B3")
    expected = {"T1": ("medium", "rear"), "Z1": ("short", "left")}
    assert await seen_from(table, "B3", expected) == expected


async def test_a_latecomer_finds_only_what_still_lies_in_wait_where_it_was_put(table):
    ambush = await prepare(table, "starwars")
    await table.say(table.ann, "ship launch", ship="x-wing", callsign="B1")
    await table.begin("B1", "T1")
    await table.say(table.ben, "ship launch", ship="x-wing", callsign="B2")
    found = await seen_from(table, "B2", ambush)
    assert found.pop("T1")[1] == "front" and found.items() <= ambush.items() and len(found) == 3


@pytest.mark.parametrize("rules", GAMES)
async def test_what_is_picked_in_the_panel_holds_for_a_kept_ship(table, rules):
    ship, far = {"starwars": ("x-wing", "long"), "starfinder": ("raider", "40")}[rules]
    behind = GAMES[rules][3]
    await gm(table, "battle start", rules=rules)
    await table.say(table.ann, "ship launch", ship=ship, callsign="B1", name="Wren")
    await table.say(table.ann, "ship keep")
    await gm(table, "battle end")

    await gm(table, "battle start", rules=rules)
    picks = ("Ships", {"starwars": "X-wing", "starfinder": "Halberd"}[rules], "Enemy", far, behind)
    await by_menus(table, table.gm, await gm(table, "scenario show"), "Add…", *picks, callsign="T1")
    await table.say(table.ann, "ship launch", ship="Wren")
    assert await seen_from(table, "B1", ["T1"]) == {"T1": (far, behind)}


async def a_ship_joins_a_wing_s_battle(table):
    await gm(table, "battle start", rules="starwars")
    await gm(table, "gm add", ship="fighter", callsign="T1", arc="rear")
    await gm(table, "gm add", ship="fighter", callsign="T2", arc="left")
    await gm(table, "gm set", ship="T2", stat="wing", value="T1")
    await gm(table, "gm add", ship="x-wing", callsign="B1", joinable=True)


async def the_server_has_its_own_starting_range(table):
    await gm(table, "battle start", rules="starwars")
    await gm(table, "gm house-rule", name="start-range", value="1")
    await gm(table, "gm add", ship="fighter", callsign="T1")
    await gm(table, "gm add", ship="x-wing", callsign="B1", joinable=True)
    await gm(table, "gm place", ship="B1", other="T1", range="medium")


async def a_turncoat_is_placed(table):
    await gm(table, "battle start", rules="starfinder")
    await gm(table, "gm add", ship="explorer", callsign="B1", joinable=True)
    await gm(table, "gm add", ship="raider", callsign="T1", range="3", arc="aft")
    await gm(table, "gm set", ship="T1", stat="side", value="blue")
    await gm(table, "scenario trigger", when="round 2", then="side", ship="T1", what="red")


@pytest.mark.parametrize(
    "set_up",
    [a_ship_joins_a_wing_s_battle, the_server_has_its_own_starting_range, a_turncoat_is_placed],
)
async def test_every_position_comes_back_from_the_file(table, set_up):
    async def positions():
        await gm(table, "gm set", ship="T1", stat="side", value="red")
        return (await table.export())["positions"]

    await set_up(table)
    await gm(table, "gm save-scenario", name="Trap")
    before = await positions()
    await gm(table, "battle end")
    file = await table.download(table.gm, "scenario delete", name="Trap")
    await gm(table, "scenario import", file=("scenario.toml", file))
    assert before and await positions() == before


async def test_a_kept_ship_takes_the_berth_of_the_ship_that_it_replaces(table):
    await table.duel()
    await table.say(table.ann, "ship keep")
    await gm(table, "battle end")
    await gm(table, "battle start", rules="starwars")
    await gm(table, "gm add", ship="freighter", callsign="C1", side="blue")
    await gm(table, "gm add", ship="x-wing", callsign="B1", joinable=True)
    await gm(table, "gm set", ship="B1", stat="carrier", value="C1")
    await table.say(table.ann, "ship launch", ship="Red Five")
    record = await table.export()
    assert record["ships"]["B1"]["name"] == "Red Five" and record["docked"] == {"B1": "C1"}
