"""A GM needs only the GM screen."""

import pytest

from bot.features.gm.tasks import OVERRULING
from bot.ui.declare import COMMANDS
from rules.registry import RULE_SETS
from tests.support.menus import by_menus

MENU = "Narrate, overrule, undo…"


async def overrule(table, *picks, **typed):
    screen = await table.say(table.gm, "gm screen")
    return await by_menus(table, table.gm, screen, MENU, *picks, **typed)


async def ship(table, callsign):
    return (await table.export())["ships"][callsign]


def test_every_task_gives_a_command():
    assert {task.command for task in OVERRULING.values()} <= COMMANDS.keys()


@pytest.mark.parametrize("rolling", [False, True])
async def test_a_battle_is_set_up_and_begun_from_its_first_post(table, rolling):
    gm = table.gm
    lobby = await table.say(gm, "battle start", rules="starwars")
    assert "Only this battle's GM" in await table.tap(table.ann, lobby, "GM screen")
    screen = await table.tap(gm, lobby, "GM screen")
    assert screen.private and list(screen.buttons) == ["Prepare", "Refresh"]

    panel = await table.tap(gm, screen, "Prepare")
    panel = await by_menus(table, gm, panel, "Add…", "Ships", "X-wing", "Players")
    panel = await by_menus(table, gm, panel, "Add…", "Ships", "X-wing", "Enemy", "Long", "Front")
    screen = await table.tap(gm, panel, "GM screen")
    await table.tap(table.ann, table.posts[0], "Join")
    if rolling:
        asked = await table.tap(gm, screen, "Let players roll")
        assert table.ann.mention in asked and "Roll" in asked.buttons
    await table.tap(gm, screen, "Begin")

    assert (await table.export())["round"] == 1


async def test_numbers_are_overruled_and_the_channel_is_told(table):
    await table.duel()
    screen = await overrule(table, "Deal damage", "T1", "Straight", amount="7")
    assert "Deal damage: done" in screen and MENU in screen.menus
    assert "GM override" in table.posts[-1] and (await ship(table, "T1"))["hull"] == 113

    await overrule(table, "Change a number", "T1", "Hull", value="50")
    assert (await ship(table, "T1"))["hull"] == 50
    await overrule(table, "Undo")
    assert (await ship(table, "T1"))["hull"] == 113

    await overrule(table, "Bonus", "R5", "Attacks", name="jammed", value="-2")
    await overrule(table, "Move ships", "R5", "T1", "Point", "Front")
    assert "−2 jammed" in await table.say(table.ann, "fire", weapon="laser")


async def test_a_tactic_is_picked_and_shows_in_the_proposal(table):
    await table.duel()
    await table.say(table.ann, "done")
    assert "**T1** Tactic: flee." in await overrule(table, "Tactic", "T1", "Flee")


async def test_what_befalls_a_hidden_ship_is_told_on_the_screen_alone(table):
    await table.duel()
    await table.say(table.gm, "gm add", ship="fighter", callsign="Z1", hidden=True)
    before = len(table.posts)
    screen = await overrule(table, "Deal damage", "Z1", "Straight", dice="1d4")
    assert screen.private and "1d4" in screen and len(table.posts) == before


async def test_narration_is_posted_even_before_the_fight(table):
    await table.say(table.gm, "battle start", rules="starfinder")
    await overrule(table, "Narrate", text="The Drift lets go.")
    assert "The Drift lets go." in table.posts[-1]


async def test_the_course_of_play_is_overruled(table):
    await table.duel()
    await overrule(table, "Skip", "R5")
    assert table.gm.mention in table.call
    await overrule(table, "Rewind", "Step")
    await overrule(table, "Hazard", "Tiny", "R5")
    assert any("asteroid" in post for post in table.posts[-2:])

    await overrule(table, "Settings", "Live, or by post", "By post")
    assert "Pace: by post" in await table.say(table.ann, "battle settings")
    paused = await overrule(table, "Pause")
    assert "Paused" in paused and "Pause" not in paused.options(MENU)
    assert "Paused" not in await overrule(table, "Resume")
    assert "The battle ends" in await overrule(table, "End the battle", "Yes")


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_damage_can_strike_any_arc_in_either_rule_set(table, rules):
    await table.say(table.gm, "battle start", rules=rules, scenario="dogfight")
    target = list((await table.export())["ships"])[-1]
    for arc in RULE_SETS[rules].arcs:
        assert "done" in await overrule(table, "Deal damage", target, arc, amount="1")


async def test_a_hidden_ship_strikes_at_once_from_its_cockpit(table):
    await table.duel()
    await table.say(table.gm, "gm add", ship="fighter", range="short", hidden=True)
    screen = await table.say(table.gm, "gm screen")
    cockpit = await by_menus(table, table.gm, screen, "Change a ship's turn…", "Z1")
    assert "Suggested" in cockpit.buttons
    await by_menus(table, table.gm, cockpit, "Fire…", "Fire: R5")
    assert any("Z1 comes out of hiding" in post for post in table.posts)


async def test_a_rule_set_without_hazards_offers_none(table):
    await table.say(table.gm, "battle start", rules="starfinder", scenario="dogfight")
    assert "Hazard" not in (await table.say(table.gm, "gm screen")).options(MENU)


async def test_a_prepared_scenario_is_saved_by_tapping(table):
    await table.duel()
    panel = await table.say(table.gm, "scenario show")
    saved = await by_menus(table, table.gm, panel, "Change…", "Save", name="Trench")
    assert "Saved **Trench**" in saved
