"""Going back takes back play, and not what was added since."""

from tests.support.kits import gm, play_round


async def test_a_rewind_keeps_later_ships_seats_and_pieces(table, kit):
    await table.begin("B1", "T1", "T2")
    await play_round(table)
    await table.say(table.ben, "ship launch", ship=kit.ours, callsign="B2")
    await table.say(table.cat, "ship board", ship="B2")
    await gm(table, "gm add", ship=kit.theirs, callsign="Q7", reserve=True, range=kit.near)
    await gm(table, "scenario trigger", when="round 2", then="narrate", text="Zebra")
    await gm(table, "scenario trigger", when="round 3", then="arrive", ship="Q7")
    await gm(table, "scenario objective", kind="destroy", ship="red")
    before = await table.export()
    await gm(table, "gm damage", ship="blue", amount=5, direct=True)

    shown = await gm(table, "gm rewind", to="1")
    after = await table.export()
    assert after["round"] == 1 and "Q7" not in shown
    assert [after[key] for key in ("ships", "positions", "objectives")] == [
        before[key] for key in ("ships", "positions", "objectives")
    ]
    assert "Zebra" in await play_round(table)
    assert "Q7" not in (await table.export(table.ann))["ships"]
    await play_round(table)
    assert "Q7" in (await table.export(table.ann))["ships"]


async def test_a_removed_ship_comes_back_beside_the_one_that_took_its_callsign(table, kit):
    await table.begin("B1", "T1", "T2")
    await gm(table, "gm remove", ship="T2")
    await gm(table, "gm add", ship=kit.theirs, callsign="T2", name="Newcomer")
    await gm(table, "gm rewind", to="1")
    ships = (await table.export())["ships"]
    assert sorted(ships) == ["B1", "T1", "T2", "T3"] and ships["T2"]["name"] == "Newcomer"
    await gm(table, "undo", redo=True)
    assert sorted((await table.export())["ships"]) == ["B1", "T1", "T2"]


async def test_an_undo_passes_over_a_ship_that_was_boarded_since(table, kit):
    await gm(table, "gm add", ship=kit.ours, callsign="B2", side="blue")
    await gm(table, "gm assign", ship="B2", player=table.ben)
    await gm(table, "undo")
    await gm(table, "undo")
    ships = (await table.export())["ships"]
    assert sorted(ships) == ["B1", "B2"] and ships["B2"]["people"]


async def test_a_ship_that_returns_under_another_callsign_is_called_by_it(table):
    await table.duel()
    await table.say(table.gm, "gm remove", ship="R5")
    await table.say(table.ben, "ship launch", ship="fighter", callsign="R5")
    rewound = await table.say(table.gm, "gm rewind", to="1")
    [due] = (await table.export())["due"]
    assert due != "R5" and f"{due} to act" in rewound
