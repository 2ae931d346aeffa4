"""Hangars, passengers and fights on foot, through Discord."""

import pytest

from tests.bot.features.gm.test_gm_screen import overrule
from tests.support.kits import gm, play_round


async def with_ann_docked(table, kit):
    await gm(table, "gm add", ship="freighter", callsign="C1", side="blue")
    await overrule(table, "Dock or launch", "B1", "C1")
    await table.begin("C1", "B1", "T1", "T2")


async def test_a_docked_player_is_called_and_launches_by_a_tap(table, kit):
    await with_ann_docked(table, kit)
    docked = await table.export()
    assert docked["docked"] == {"B1": "C1"}
    assert all("B1" not in (at["from"], at["to"]) for at in docked["positions"])
    assert table.ann.mention in table.call

    cockpit = await table.tap(table.ann, table.call, "Take turn")
    assert "docked aboard C1" in cockpit and cockpit.attachments
    await table.tap(table.ann, cockpit, "Launch")
    assert (await table.export())["docked"] == {}
    await table.say(table.ann, "undo")
    assert (await table.export())["docked"] == {"B1": "C1"}


@pytest.mark.parametrize("carriers", [["T1"], ["T1", "none"]], ids=["docked", "launched since"])
async def test_a_rewind_leaves_later_ships_in_their_hangar(table, carriers):
    await table.duel()
    await table.say(table.ann, "done")
    await gm(table, "gm add", ship="fighter", callsign="D1")
    for carrier in carriers:
        await gm(table, "gm set", ship="D1", stat="carrier", value=carrier)
    await gm(table, "gm rewind", to="1")
    after = await table.export()
    assert (after["docked"], after["due"]) == ({"D1": "T1"}, ["R5"])


async def test_a_docked_player_who_has_not_answered_is_called_in_the_next_round(table, kit):
    await with_ann_docked(table, kit)
    await play_round(table)
    assert table.ann.mention in table.call and "Launch" in table.call.buttons


async def test_automatic_ships_wait_for_players_who_all_sit_in_hangars(table, kit):
    await gm(table, "battle settings", gm_ships="automatic")
    await with_ann_docked(table, kit)
    assert (await table.export())["due"] == ["C1"]
    await table.tap(table.ann, table.call, "Stay aboard")
    assert (await table.export())["round"] == 2


async def test_a_held_battle_waits_for_the_gm_alone_and_goes_on_where_it_was(table, kit):
    await table.begin("B1", "T1", "T2")
    await overrule(table, "Fight on foot", "T1", "B1")
    await table.restart()
    assert table.gm.mention in table.call and table.ann.mention not in table.call
    refusal = await table.say(table.ann, "done")
    assert refusal.private and "on foot" in refusal

    screen = await table.tap(table.gm, table.call, "Take turn")
    verdicts = await table.tap(table.gm, screen, "Say how it went")
    await table.pick(table.gm, verdicts, "How did it go?", "The boarders take the ship")
    after = await table.export()
    assert (after["ships"]["T1"]["status"], after["due"]) == ("captured", ["B1"])
    assert table.ann.mention in table.call

    await table.say(table.gm, "undo")
    assert (await table.export())["on_foot"] == {"ship": "T1", "boarders": "B1"}
    await table.say(table.gm, "gm rewind", to="1")
    after = await table.export()
    assert (after["on_foot"], after["due"]) == (None, ["B1"])


async def test_no_deadline_ends_a_fight_on_foot(table):
    await table.duel(pace="post")
    assert "<t:" in table.call
    await gm(table, "gm on-foot")
    assert table.gm.mention in table.call and "<t:" not in table.call


async def test_a_fight_aboard_a_hidden_ship_does_not_name_it(table, kit):
    await gm(table, "gm add", ship=kit.theirs, callsign="Z9", hidden=True)
    await table.begin("B1", "T1", "T2")
    await gm(table, "gm on-foot", ship="Z9", boarders="B1")
    assert (await table.export(table.ann))["on_foot"] == {"ship": "", "boarders": "B1"}
    await gm(table, "gm on-foot", result="sabotaged")
    assert not any("Z9" in post for post in table.posts)


@pytest.mark.parametrize(("result", "stopped"), [("sabotaged", True), ("repelled", False)])
async def test_in_star_wars_sabotage_stops_a_ship(table, result, stopped):
    await table.duel()
    await gm(table, "gm on-foot", ship="T1", result=result)
    assert (await table.export())["ships"]["T1"]["ionized"] is stopped


async def test_passengers_take_stations_so_that_a_party_of_five_fits(table):
    block = (
        "Craft: Courier; Class: Transport; Size: Small; Crew: 2; Passengers: 3; Maximum Speed: "
        "Attack; Defense: 21 (+1 size, +10 armor); Shield Points: 45; Hull Points: 130; DR: 10"
    )
    await table.say(table.gm, "battle start", rules="starwars")
    await table.say(table.ann, "ship import", file=("courier.txt", block.encode()))
    await table.say(table.ann, "ship launch", ship="Courier", callsign="B1")
    party = [table.guild.add_member(table.env.create_user(name)) for name in ("eve", "fay")]
    replies = [await table.say(p, "ship board", ship="B1") for p in (*table.players[1:], *party)]
    assert ["is full" in reply for reply in replies] == [False] * 4 + [True]
