"""Objectives, objects and triggers, through the commands, in both rule sets."""

import json
import re
from pathlib import Path

import pytest

from tests.support.kits import STAR_WARS, STARFINDER, gm, play_round
from tests.support.menus import by_menus
from tests.support.table import Shown


async def standing(table, who=None):
    record = await table.export(who)
    return [objective["state"] for objective in record["objectives"]], record["winner"]


async def prepare(table, menu, *picks, **typed):
    return await by_menus(table, table.gm, await gm(table, "scenario show"), menu, *picks, **typed)


# Objectives


async def test_destroying_the_named_ship_wins_and_undo_takes_the_victory_back(table, kit):
    await gm(table, "scenario objective", kind="destroy", ship="T1")
    await table.begin("B1", "T1", "T2")
    assert await standing(table) == (["open"], None)
    shown = await gm(table, "gm set", ship="T1", stat="status", value="destroyed")
    assert "Victory" in shown and "Objective met: Destroy T1" in shown
    assert await standing(table, table.ann) == (["won"], "blue")
    await gm(table, "undo")
    assert await standing(table) == (["open"], None)


async def test_a_side_wins_by_all_of_its_objectives_and_loses_by_one(table, kit):
    await gm(table, "gm add", ship=kit.ours, callsign="F1", side="blue")
    await gm(table, "scenario objective", kind="destroy", ship="T1")
    await gm(table, "scenario objective", kind="escape", ship="F1")
    await table.begin("B1")
    await gm(table, "gm set", ship="T1", stat="status", value="destroyed")
    assert await standing(table) == (["won", "open"], None)
    await gm(table, "gm set", ship="F1", stat="status", value="destroyed")
    assert await standing(table) == (["won", "lost"], "red")
    await gm(table, "gm set", ship="F1", stat="status", value="escaped")
    assert await standing(table) == (["won", "won"], "blue")


async def test_a_ward_is_protected_once_the_enemy_is_beaten(table, kit):
    await gm(table, "scenario objective", kind="protect", ship="B1")
    await table.begin("B1")
    assert await standing(table) == (["open"], None)
    await gm(table, "gm set", ship="red", stat="status", value="destroyed")
    assert await standing(table) == (["won"], "blue")


async def test_surviving_takes_whole_rounds(table, kit):
    await gm(table, "scenario objective", kind="survive", amount=2, name="Hold out")
    await table.begin("B1")
    await play_round(table)
    assert "Hold out: 1 of 2" in await table.say(table.ann, "scenario show")
    assert "Victory" in await play_round(table)


async def test_an_escape_is_told_as_an_escape(table, kit):
    await table.begin("B1")
    shown = await gm(table, "gm set", ship="B1", stat="status", value="escaped")
    assert "B1 escapes, leaving the field" in shown


async def test_an_object_has_no_turn_and_must_still_be_reached_with_no_enemy_left(table, kit):
    await gm(table, "scenario object", name="Probe", range=kit.far)
    await gm(table, "scenario objective", kind="reach", ship="Probe")
    await table.begin("B1")
    assert (await table.export())["ships"]["P1"]["initiative"] is None
    assert "no seats" in await gm(table, "ship board", ship="P1")
    await gm(table, "gm set", ship="T1-T2", stat="status", value="destroyed")
    assert await standing(table) == (["open"], None)
    await gm(table, "gm place", ship="B1", other="P1", range=kit.near)
    assert await standing(table) == (["won"], "blue")


async def test_pieces_go_with_their_ship_and_not_to_its_callsign(table, kit):
    await gm(table, "scenario objective", kind="destroy", ship="T1")
    await gm(table, "scenario objective", kind="destroy", ship="T1, T2")
    await gm(table, "scenario trigger", when="T1 out", then="flee", ship="T2")
    removal = await gm(table, "gm remove", ship="T1")
    assert "Destroy T1" in removal and "flee" not in removal
    await gm(table, "gm add", ship=kit.theirs, callsign="T1")
    assert [each["name"] for each in (await table.export())["objectives"]] == ["Destroy T2"]
    assert "Triggers" not in await gm(table, "scenario show")


# Triggers and morale


async def test_a_reserve_is_idle_and_unseen_until_its_round(table, kit):
    await gm(table, "gm add", ship=kit.theirs, callsign="W1", hidden=True)
    await gm(table, "scenario trigger", when="round 2", then="arrive", ship="W1", text="Contact!")
    await table.begin("B1", "T1", "T2", "W1")
    assert "W1" not in json.dumps(await table.export(table.ann))
    shown = await play_round(table)
    assert "Contact!" in shown and "enemies arrive: W1" in shown
    assert "Contact!" not in await play_round(table)


async def test_reserves_come_early_rather_than_let_the_fight_end(table, kit):
    await gm(table, "gm add", ship=kit.theirs, callsign="W1", reserve=True)
    await gm(table, "scenario trigger", when="round 5", then="arrive", ship="W1")
    await table.begin("B1")
    assert "W1" in await gm(table, "gm set", ship="T1, T2", stat="status", value="destroyed")
    assert (await table.export())["winner"] is None


async def test_one_trigger_sets_off_another_and_morale_breaks(table, kit):
    await gm(table, "gm set", ship="T1", stat="morale", value="surrender 50")
    await gm(table, "scenario trigger", when="T1 out", then="surrender", ship="T2")
    await table.begin("B1")
    half = (await table.export())["ships"]["T1"]["hull"] // 2
    await gm(table, "gm set", ship="T1", stat="hull", value=str(half + 1))
    assert (await table.export())["ships"]["T1"]["status"] == "active"
    assert "T2 surrenders" in await gm(table, "gm set", ship="T1", stat="hull", value=str(half))
    record = await table.export()
    assert (record["ships"]["T1"]["status"], record["winner"]) == ("captured", "blue")


async def test_hidden_terrain_begins_when_it_is_revealed(table, kit):
    await gm(table, "scenario terrain", kind="nebula", hidden=True)
    await gm(table, "scenario trigger", when="round 2", then="reveal")
    await table.begin("B1")
    assert "nebula" not in repr([table.posts, await table.export(table.ann)])
    assert "dense nebula" in await play_round(table)
    assert (await table.export(table.ann))["terrain"] == {"kind": "nebula", "severity": "dense"}


async def test_a_rewind_calls_back_a_ship_that_a_trigger_routed(table, kit):
    await gm(table, "scenario trigger", when="round 2", then="flee", ship="T1")
    await table.begin("B1")
    assert "T1 breaks off and runs" in await play_round(table)
    assert ", flee" in await gm(table, "scenario show")
    await gm(table, "gm rewind", to="1")
    assert ", flee" not in await gm(table, "scenario show")


@pytest.mark.parametrize("then", ["flee", "surrender"])
async def test_a_ship_that_is_destroyed_at_one_blow_has_no_last_words(table, kit, then):
    await gm(table, "scenario trigger", when="T1 hull 50", then=then, ship="T1", text="We yield!")
    await table.begin("B1")
    assert "We yield" not in await gm(table, "gm damage", ship="T1", amount=999)


# Secrets


async def test_players_are_shown_nothing_of_hidden_pieces(table, kit):
    await gm(table, "gm add", ship=kit.theirs, callsign="Q7", reserve=True)
    await gm(table, "scenario objective", kind="destroy", ship="T1, Q7")
    await gm(
        table,
        "scenario objective",
        kind="protect",
        ship="T2",
        side="red",
        name="Zebra",
        hidden=True,
    )
    await gm(table, "scenario action", name="Zebra", skill=kit.skill, dc=9, hidden=True)
    await gm(table, "scenario trigger", when="round 9", then="narrate", text="Zebra")
    await gm(table, "scenario object", name="Zebra", hidden=True)
    await table.begin("B1")
    replies = [
        await table.say(table.ann, command)
        for command in (
            "scenario show",
            "scenario remove",
            "scenario export",
            "turn",
            "crew special",
            "battle status",
        )
    ]
    replies.append(await table.suggestions(table.ann, "scenario remove", "name"))
    await gm(table, "gm set", ship="T2", stat="status", value="destroyed")
    everything = repr([replies, table.posts, await table.export(table.ann)])
    assert "Destroy T1" in everything and "Victory" in everything
    assert "Zebra" not in everything and "Q7" not in everything


async def test_a_players_undo_keeps_what_the_gm_has_since_written_in_secret(table, kit):
    await table.begin("B1")
    await table.say(
        table.ann,
        *("defend",) if kit is STAR_WARS else ("helm speed",),
        **({"stance": "defensive"} if kit is STAR_WARS else {"to": 4}),
    )
    await gm(table, "scenario trigger", when="round 9", then="narrate", text="Zebra")
    shown = await table.say(table.ann, "undo")
    assert "takes back" in shown and "Zebra" not in shown
    assert "Zebra" in await gm(table, "scenario show")


# The GM's commands


async def test_several_ships_take_one_roll_of_damage_in_one_step(table, kit):
    before = (await table.export())["ships"]["T1"]["hull"]
    table.dice.faces = [2, 1]
    await gm(table, "gm damage", ship="T1-T2", dice="2d6", direct=True)
    ships = (await table.export())["ships"]
    assert ships["T1"]["hull"] == ships["T2"]["hull"] == before - 3
    await gm(table, "undo")
    assert {s["hull"] for s in (await table.export())["ships"].values() if s["side"] == "red"} == {
        before
    }


async def test_bad_entries_are_refused_with_their_cause(table, kit):
    for command, options, cause in (
        ("scenario objective", {"kind": "destroy"}, "Name the ship"),
        ("scenario objective", {"kind": "survive"}, "how many rounds"),
        ("scenario trigger", {"when": "soon", "then": "flee"}, "T1 hull 50"),
        ("scenario trigger", {"when": "round 2", "then": "surrender", "ship": "B1"}, "players"),
        ("scenario action", {"name": "A", "skill": "zzz", "dc": 5}, "No skill"),
        (
            "scenario action",
            {"name": "A", "skill": kit.skill, "dc": 5, "effect": "+2"},
            "+2 attacks",
        ),
        ("gm set", {"ship": "T1", "stat": "morale", "value": "brave"}, "flee 50"),
        ("gm damage", {"ship": "T1"}, "amount or dice"),
    ):
        shown = await gm(table, command, **options)
        assert shown.private and cause in shown, shown


async def test_everything_can_be_prepared_by_tapping_and_is_saved_and_shared(table, kit):
    [name] = [
        label
        for key, label in (await table.suggestions(table.gm, "gm add", "ship")).items()
        if key == kit.theirs
    ]
    await prepare(
        table, "Add…", "Ships", name, "Enemy reserve", "The usual", "F", count="2", callsign="W1"
    )
    await prepare(table, "Add…", "Object", "The usual", "F", name="Probe", hull="70", defense="17")
    await prepare(
        table,
        "Add…",
        "Action",
        "Computer",
        "Anyone",
        "P1",
        name="Slice",
        effect="+2 attacks",
    )
    await prepare(table, "Add…", "Objective", "Checks")
    await prepare(table, "Add…", "Trigger", "When a ship is damaged", "T1", "Reserves", "W1 to W2")
    await prepare(table, "Change…", "Terrain", "Nebula", "Light", "Now")
    await prepare(table, "Change…", "Terrain", "Storm", "Severe", "Once")
    await prepare(table, "Add…", "Trigger", "In a round", "The hidden terrain")
    await prepare(table, "Change…", "Morale", "T1 to T2", "Flees at half hull")
    await prepare(table, "Change…", "Target", "T2", "B1")
    await prepare(
        table, "Change…", "Position", "B1", "T2", "", "Port" if kit is STARFINDER else "Left"
    )
    await prepare(table, "Change…", "Briefing", text="Find the probe.")
    await gm(table, "gm set", ship="T1", stat="max-hull", value="333")
    prepared, record = (await gm(table, "scenario show")).text, await table.export()
    for line in (
        "Find the probe.",
        "light nebula",
        "Slice: 0 of 3",
        "T1 hull 50 → arrive W1, W2",
        "goes for B1, flees at 50% hull",
    ):
        assert line in prepared
    assert "Slice: 0 of 3" in table.posts[0]

    async def is_as_prepared():
        again = await table.export()
        assert (await gm(table, "scenario show")).text.split("\n")[1:] == prepared.split("\n")[1:]
        assert again["positions"] == record["positions"]
        assert again["ships"] == {key: s | {"people": []} for key, s in record["ships"].items()}

    exported = await gm(table, "scenario export")
    assert exported.private and "Left out" not in exported
    await gm(table, "gm save-scenario", name="Probe")
    await gm(table, "battle end")
    await gm(table, "battle start", rules=kit.rules, scenario="Probe")
    await is_as_prepared()
    await gm(table, "battle end")
    await gm(table, "scenario import", file=("probe.toml", await exported.attachments[0].read()))
    await is_as_prepared()


async def test_a_file_is_added_to_a_battle_that_has_not_begun_or_changes_nothing(table, kit):
    def file(callsign):
        text = f'name = "More"\n[[add]]\nship = "{kit.theirs}"\ncallsign = "{callsign}"'
        return "more.toml", text.encode()

    assert "number 1: The callsign T1 is taken" in await gm(
        table, "scenario import", file=file("T1")
    )
    assert (await table.say(table.ann, "scenario import", file=file("W1"))).private
    assert list((await table.export())["ships"]) == ["B1", "T1", "T2"]
    assert "W1" in await gm(table, "scenario import", file=file("W1"))
    await gm(table, "undo")
    assert list((await table.export())["ships"]) == ["B1", "T1", "T2"]


async def test_a_piece_is_picked_to_be_revealed_or_removed(table, kit):
    await gm(table, "scenario objective", kind="survive", amount=3, name="Hold", hidden=True)
    await gm(table, "scenario trigger", when="T1 hull 50", then="flee")
    assert "reveals an objective for blue: Hold" in await gm(table, "scenario reveal")
    await table.pick(table.gm, await gm(table, "scenario remove"), "Pick one", "Hold")
    assert await standing(table) == ([], None)


async def test_a_list_that_names_a_hidden_ship_is_not_left_for_players_to_open(table, kit):
    await gm(table, "gm add", ship=kit.theirs, callsign="Q7", hidden=True)
    result = await table.gm.slash(table.channel, "gm damage", ship="Q7, T1", amount=1)
    assert Shown(result.response).private
    assert "damage to T1" in repr(table.posts) and "Q7" not in repr(table.posts)


async def test_a_form_holds_its_numbers_to_their_bounds(table, kit):
    shown = await prepare(table, "Add…", "Objective", "Survive", amount="lots")
    assert "“Rounds” must be a whole number from 1 to 99" in shown and "Try again" in shown.buttons


# The lobby


async def test_the_contact_lobby_offers_the_approach(table):
    lobby = await gm(table, "battle start", rules="starfinder", scenario="contact")
    lobby = await table.tap(table.ann, lobby, "Join")
    assert {"Approach: keep distance", "Approach: get away"} < lobby.buttons.keys()
    assert "means to close in" in await table.tap(table.ann, lobby, "Approach: close in")


async def test_closing_initiative_lists_each_ship_once(table, kit):
    assert (await gm(table, "initiative close")).text.count("B1") == 1


async def test_enemies_do_not_take_the_letter_of_a_players_callsign(table):
    await gm(table, "battle start", rules="starwars")
    await table.say(table.ann, "ship launch", ship="x-wing", callsign="R5")
    await gm(table, "gm add", ship="fighter", count=2)
    assert list((await table.export())["ships"]) == ["R5", "T1", "T2"]


async def test_the_guides_commands_set_up_what_its_file_does(table):
    guide = (Path(__file__).parents[4] / "docs/scenarios.md").read_text("utf-8")
    commands, _, file = re.findall(r"```(?:toml)?\n(.+?)```", guide, re.S)
    for line in commands.splitlines():
        command, *parts = re.split(r" (\w+):", line.removeprefix("/"))
        values = (int(v) if v.isdigit() else True if v == "True" else v for v in parts[1::2])
        await gm(table, command, **dict(zip(parts[::2], values, strict=True)))
    typed = await table.download(table.gm, "scenario export")
    await gm(table, "battle end")
    await gm(table, "scenario import", file=("probe.toml", file.encode()))
    assert await table.download(table.gm, "scenario export") == typed
    assert b"Copy the memory" in typed
