"""Each cue and consequence, through the commands and by taps, in both rule sets."""

import json

from tests.support.kits import STAR_WARS, gm, play_round
from tests.support.menus import by_menus


async def trigger(table, when, then, **more):
    return await gm(table, "scenario trigger", when=when, then=then, **more)


async def prepare(table, menu, *picks, **typed):
    return await by_menus(table, table.gm, await gm(table, "scenario show"), menu, *picks, **typed)


async def test_a_carrier_launches_one_drone_a_round_and_a_rewind_docks_it_again(table, kit):
    await gm(table, "gm add", ship=kit.theirs, callsign="D1", count=2)
    assert "Nothing is docked" in await trigger(table, "every round", "launch", ship="T1")
    await gm(table, "gm set", ship="D1-D2", stat="carrier", value="T1")
    await prepare(table, "Add…", "Trigger", "Every round", "Docked", "T1", at="2", text="Drone!")
    await table.begin("B1")
    told = [(await play_round(table)).text for _ in range(5)]
    assert ["D1 launches" in each for each in told] == [True, False, False, False, False]
    assert ["D2 launches" in each for each in told] == [False, False, True, False, False]
    assert "Drone!" not in told[-1]
    await gm(table, "gm rewind", to="3")
    assert "D2 launches" in await play_round(table)


async def test_a_mission_in_stages_opens_an_action_and_then_an_objective(table, kit):
    await gm(table, "scenario action", name="Slice", skill="disguise", dc=5, times=1)
    await gm(table, "scenario objective", kind="checks", amount=1, name="Slice")
    await gm(table, "scenario action", name="Detonate", skill=kit.skill, dc=5)
    await gm(table, "scenario objective", kind="destroy", ship="T1", name="Finish it")
    await prepare(
        table,
        "Add…",
        "Trigger",
        "When Slice succeeds",
        "An action or objective opens",
        "Detonate",
    )
    await trigger(table, "slice met", "unlock", what="finish")
    await trigger(table, "Detonate succeeds", "damage", ship="T1", what="1d4+900")
    await table.begin("B1")
    for known in (
        (await table.say(table.ann, "scenario show")).text,
        json.dumps((await table.export(table.ann))["objectives"]),
    ):
        assert "Slice" in known and "Detonate" not in known and "Finish" not in known
    assert (await table.say(table.ann, "crew special", name="Detonate")).private
    table.dice.faces = [20]
    shown = await table.say(table.ann, "crew special")
    assert "Detonate" in shown and "Finish it" in shown and "Victory" not in shown
    await play_round(table)
    assert "no uses left" in await table.say(table.ann, "crew special", name="Slice")
    table.dice.faces = [20]
    assert "Victory" in await table.say(table.ann, "crew special", name="Detonate")


async def test_a_turncoat_changes_sides_when_the_players_come_near(table, kit):
    await gm(table, "gm place", ship="B1", other="T1", range=kit.far)
    near = "Point" if kit is STAR_WARS else "1"
    await prepare(
        table, "Add…", "Trigger", "When an enemy", "T1", near, "Ships change sides", "T1", "Blue"
    )
    await table.begin("B1")
    assert "T1 goes over to blue" in await gm(
        table, "gm place", ship="B1", other="T1", range=kit.near
    )
    await gm(table, "undo")
    assert (await table.export())["ships"]["T1"]["side"] == "red"


async def test_a_trigger_ends_the_fight_and_undo_takes_that_back(table, kit):
    await trigger(table, "T1 hit", "lose", text="The hostages!")
    await table.begin("B1")
    assert "Defeat" in await gm(table, "gm damage", ship="T1", amount=1)
    assert (await table.export(table.ann))["winner"] == "red"
    await gm(table, "undo")
    assert (await table.export())["winner"] is None


async def test_an_escort_with_a_deadline_is_built_by_taps(table, kit):
    await gm(table, "gm add", ship=kit.ours, callsign="F1", side="blue")
    await gm(table, "scenario object", name="Port", range=kit.far)
    await prepare(table, "Add…", "Objective", "Escort", "F1", "P1", by_round="1")
    await table.begin("B1")
    assert "Escort F1 to P1 by round 1" in await table.say(table.ann, "scenario show")
    assert "Victory" not in await gm(table, "gm place", ship="B1", other="P1", range=kit.near)
    assert "Victory" in await gm(table, "gm place", ship="F1", other="P1", range=kit.near)
    await gm(table, "undo")
    assert "Defeat" in await play_round(table)


async def test_only_the_gm_is_told_each_side_s_dc(table, kit):
    await gm(table, "gm add", ship=kit.theirs, callsign="Z1", side="pirates", hidden=True)
    await prepare(table, "Change…", "Terrain", "Storm", "Dense", "Now", dc="blue 21, pirates 7")
    assert "pirates 7" in await gm(table, "scenario show")
    known = (await table.say(table.ann, "scenario show")).text + json.dumps(
        await table.export(table.ann)
    )
    assert "storm" in known and "pirates" not in known


async def test_the_panel_warns_of_a_trigger_whose_action_is_gone(table, kit):
    await gm(table, "scenario action", name="Slice", skill=kit.skill, dc=5)
    await trigger(table, "Slice succeeds", "win")
    assert "Slice succeeds" in await table.suggestions(table.gm, "scenario trigger", "when", "Sli")
    await gm(table, "scenario remove", name="Slice: computers")
    assert "⚠" in await gm(table, "scenario show")


async def test_a_player_s_own_action_waits_for_the_gm_and_rolls_their_bonus(table, kit):
    await table.say(table.ann, "me skill", skill="sleight", bonus=17)
    own = {"name": "Trick", "skill": "sleight", "dc": 18, "effect": "+2 attacks", "times": 1}
    stale = await table.say(table.ann, "me action", **own)
    asked = await table.say(table.ann, "me action", name="trick", dc=19)
    await table.begin("B1")
    assert (await table.say(table.ann, "crew special")).private
    assert "Only this battle's GM" in await table.tap(table.ann, asked, "Allow (GM)")
    assert "has changed" in await table.tap(table.gm, stale, "Allow (GM)")
    await table.tap(table.gm, asked, "Allow (GM)")
    assert "allowed already" in await prepare(table, "Add…", "A player's action", "Trick")
    table.dice.faces = [2]
    assert "succeeds: Trick" in await table.say(table.ann, "crew special")
    assert "Trick" not in (await table.download(table.gm, "scenario export")).decode()
    await table.say(table.ann, "me action", name="Trick", delete=True)
    assert "Trick" not in await table.say(table.ann, "me crew")


async def test_no_round_of_launches_goes_by_before_docked_players_can_answer(table, kit):
    await gm(table, "scenario object", name="Base", callsign="C1", side="blue")
    await gm(table, "scenario object", name="Platform", callsign="O1", side="red")
    await gm(table, "gm add", ship=kit.theirs, callsign="T2")
    await gm(table, "gm set", ship="T1-T2", stat="carrier", value="O1")
    await gm(table, "gm set", ship="B1", stat="carrier", value="C1")
    await trigger(table, "every round", "launch", ship="O1")
    await table.begin("B1")
    assert (await table.export())["docked"] == {"B1": "C1", "T2": "O1"}
    await table.tap(table.ann, table.call, "Launch")
    record = await table.export()
    assert (record["round"], record["due"], record["docked"]) == (2, ["B1"], {})


async def test_a_trigger_that_has_gone_off_is_changed_or_armed_again(table, kit):
    async def told(words):
        await play_round(table)
        return sum(words in post for post in table.posts)

    await trigger(table, "every round", "narrate", text="Tick", times=2)
    await trigger(table, "round 1", "narrate", text="Dawn")
    await table.begin("B1")
    await gm(table, "scenario edit", piece="Every", text="Tock")
    assert [await told("Tock") for _ in range(2)] == [1, 1]
    await gm(table, "scenario edit", piece="Every", times=3)
    assert [await told("Tock") for _ in range(2)] == [2, 2]
    await prepare(table, "Change…", "Edit", "Every round", "Arm it again")
    assert (await gm(table, "scenario edit", piece="Round 1")).refused
    await gm(table, "scenario edit", piece="Round 1", when="round 6")
    assert await told("Dawn") == 2 and sum("Tock" in post for post in table.posts) == 3
