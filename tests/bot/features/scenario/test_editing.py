"""Changing a scenario by taps: pieces in place, saved scenarios, and what empty menus say."""

from tests.support.menus import by_menus

ACTION = {"name": "Slice", "skill": "computers", "dc": 12, "times": 5, "effect": "+2 attacks"}


async def change(table, *picks, **typed):
    panel = await table.say(table.gm, "scenario show")
    return await by_menus(table, table.gm, panel, "Change…", *picks, **typed)


async def test_a_form_changes_and_clears_some_of_an_action_and_keeps_the_rest(table):
    await table.duel()
    await table.say(table.gm, "scenario action", **ACTION)
    await table.say(table.gm, "scenario objective", kind="checks", name="Slice", amount=2)
    panel = await change(table, "Edit", "Slice: ", "Words", name="Crack", times="")
    assert "Crack: computers DC 12, +2 attacks" in panel and "left" not in panel
    assert (await table.export())["objectives"][0]["name"] == "Crack"


async def test_a_trigger_gets_a_new_cue_and_then_a_new_consequence(table):
    await table.duel()
    await table.say(table.gm, "scenario trigger", when="round 3", then="flee", ship="T1", text="Go")
    assert "T1 hit → flee T1 “Go”" in await change(
        table, "Edit", "Round 3", "When", "When a ship is hit", "T1"
    )
    assert "T1 hit → damage R5: 2d6 “Go”" in await change(
        table, "Edit", "T1 hit", "What happens", "Ships take damage", "R5", what="2d6"
    )


async def test_a_refused_edit_changes_nothing_and_a_secret_one_posts_nothing(table):
    await table.duel()
    await table.say(table.gm, "scenario action", **ACTION, hidden=True)
    before, posts = await table.export(), len(table.posts)
    for wrong in ({"name": "x" * 41}, {"by_round": 3}, {"near": "Q9"}, {}):
        await table.say(table.gm, "scenario edit", piece="Slice", **wrong)
    assert await table.export() == before
    await table.say(table.gm, "scenario edit", piece="Slice", dc=20, effect="none")
    assert "DC 20, 5 uses left" in await table.say(table.gm, "scenario show")
    assert len(table.posts) == posts


async def test_overwriting_a_saved_scenario_asks_first_and_hands_back_the_old_one(table):
    await table.duel()
    await change(table, "Save for later", name="Mine")
    asked = await change(table, "Save for later", "Overwrite Mine")
    assert not asked.message.attachments
    [menu] = asked.menus
    done = await by_menus(table, table.gm, asked, menu, "Yes")
    assert "scenario.toml" in [each.filename for each in done.message.attachments]


async def test_an_empty_menu_leads_to_what_must_be_added_first(table):
    await table.say(table.gm, "battle start", rules="starwars")
    for picks, cure in (
        (("Objective", "Protect"), "Ships…"),
        (("Objective", "Checks"), "Action…"),
        (("Trigger", "When an objective is met"), "Objective…"),
        (("Trigger", "In a round", "Docked ships launch"), "Dock or launch…"),
    ):
        panel = await table.say(table.gm, "scenario show")
        empty = await by_menus(table, table.gm, panel, "Add…", *picks)
        assert not empty.menus and cure in empty.buttons
    empty = await table.tap(table.gm, empty, cure)
    assert "Which ship?" in (await table.tap(table.gm, empty, "Ships…")).menus


async def test_prepare_says_and_shows_where_the_ships_lie(table):
    await table.duel()
    await table.say(table.gm, "gm place", ship="R5", other="T1", range="long", arc="rear")
    panel = await table.say(table.gm, "scenario show")
    [line] = (line for line in panel.text.splitlines() if "T1" in line)
    assert "long" in line and "rear" in line and panel.message.attachments


async def test_what_is_hidden_takes_a_detour_in_the_menus(table):
    await table.duel()
    for picks, typed in (
        (("Objective", "Hidden", "Red, hidden", "Survive"), {"name": "Stall"}),
        (("Action", "Pilot", "Hidden", "Blue, hidden", "Anyone", "No"), {"name": "Slice"}),
        (("Object", "Hidden", "Long", "Rear"), {"name": "Probe"}),
    ):
        panel = await table.say(table.gm, "scenario show")
        assert typed["name"] in await by_menus(table, table.gm, panel, "Add…", *picks, **typed)
    assert not any(name in post for post in table.posts for name in ("Stall", "Slice", "Probe"))
