"""Characters are named, speak, and are credited; and forgetting a person takes all of it away."""

import io

import pytest
from PIL import Image

from rules.engine.errors import Illegal
from tests.support.club import HOUR


@pytest.fixture
async def duel(table):
    await table.say(table.ann, "me crew", name="Kira Venn", gunnery=9)
    await table.duel(pace="post")
    return table


async def story(table):
    return (await table.download(table.gm, "battle export")).decode()


async def test_a_character_is_named_wherever_they_appear(duel):
    assert "Kira Venn" in duel.call
    duel.dice.faces = [15, *[5] * 6]
    shot = await duel.say(duel.ann, "fire")
    assert shot.text.startswith("**Kira Venn (R5) ")
    assert "Kira Venn (R5): d20 **15**" in await duel.tap(duel.ben, shot, "Rolls")
    await duel.say(duel.ann, "done")
    duel.dice.faces = [20, 1, *[1] * 6]
    assert "Kira Venn's R5" in await duel.say(duel.gm, "fire")

    assert "Kira Venn" in await duel.say(duel.gm, "gm screen")
    assert "Kira Venn pilot" in await duel.say(duel.ben, "battle status")
    assert "Kira Venn (R5) " in await duel.say(duel.ben, "battle recap")
    assert "Kira Venn (R5) " in await story(duel)
    record = await duel.export()
    assert record["ships"]["R5"]["people"] == [{"seat": "pilot", "character": "Kira Venn"}]


async def test_someone_without_a_character_is_a_mention_that_does_not_ping(table):
    await table.say(table.ann, "me crew", gunnery=9)
    await table.duel()
    shot = await table.say(table.ann, "fire")
    assert shot.text.startswith(f"**{table.ann.mention} (R5)")
    assert not table.env.http_requests[-1].json["data"]["allowed_mentions"].get("users")
    assert str(table.ann.id) not in await story(table)


async def test_a_name_stays_text(table):
    await table.say(table.ann, "me crew", name="**@everyone {ship}")
    await table.duel()
    assert "\\*\\*@\u200beveryone {ship} (R5)" in await table.say(table.ann, "fire")


async def test_whoever_acts_for_a_character_is_named(duel):
    by_gm = await duel.say(duel.gm, "fly speed", ship="R5", to="attack")
    assert by_gm.text.startswith("-# Played by the GM for Kira Venn\n**Kira Venn (R5)")
    await duel.say(duel.ann, "me away", deputy=duel.ben)
    assert f"Played by {duel.ben.mention}" in await duel.say(duel.ben, "fire")
    await duel.say(duel.ben, "me away")
    await duel.say(duel.gm, "done")
    await duel.env.advance_time(HOUR)
    assert any("Autopilot for Kira Venn" in post for post in duel.posts)


async def test_words_reach_the_channel_the_recap_and_the_story(duel):
    assert "**Kira Venn**: “On me.”" in await duel.say(duel.ann, "say", text="On me.")
    assert "*The sky burns.*" in await duel.say(duel.gm, "gm narrate", text="The sky burns.")
    assert "“Surrender.”" in await duel.say(duel.gm, "say", text="Surrender.", ship="T1")
    cockpit = await duel.say(duel.ann, "turn")
    asked = await duel.ann.click(cockpit.message, custom_id=cockpit.buttons["Say"])
    await duel.ann.submit_modal(asked, {"text": "Never."})
    assert "“Never.”" in duel.call
    await duel.say(duel.ann, "done")
    await duel.say(duel.ann, "orders queue", shot="t1 laser", say="Eat this!")
    assert not any("Eat this" in post for post in duel.posts)
    await duel.say(duel.gm, "done")

    recap, told = (await duel.say(duel.ben, "battle recap")).text, await story(duel)
    for words in ("On me.", "The sky burns.", "Surrender.", "Never.", "Eat this!"):
        assert words in recap and words in told


async def test_speaking_takes_a_seat_and_narrating_the_gm(duel):
    assert "no seat" in await duel.say(duel.ben, "say", text="Hello")
    assert (await duel.say(duel.ann, "gm narrate", text="I win")).refused is Illegal


async def test_a_hidden_ship_speaks_to_the_gm_alone(duel):
    await duel.say(duel.gm, "gm add", ship="fighter", callsign="H1", hidden=True)
    assert (await duel.say(duel.gm, "say", text="Steady.", ship="H1")).private
    assert "Steady" not in await duel.say(duel.ann, "battle recap")


async def test_words_do_not_stand_in_an_undo_s_way(duel):
    await duel.say(duel.ann, "fly speed", to="attack")
    await duel.say(duel.ann, "say", text="No, wait.")
    assert "Kira Venn" in await duel.say(duel.ann, "undo")
    assert (await duel.export())["ships"]["R5"]["speed"] == "cruising"


async def test_narration_shows_an_image_and_refuses_anything_else(duel):
    file = io.BytesIO()
    Image.new("RGB", (300, 200)).save(file, "PNG")
    shown = await duel.say(duel.gm, "gm narrate", text="Look.", image=("a.png", file.getvalue()))
    assert Image.open(io.BytesIO(await shown.attachments[0].read())).size == (300, 200)
    refused = await duel.say(duel.gm, "gm narrate", text="Unsaid.", image=("a.png", b"words"))
    assert refused.private and "Unsaid" not in await story(duel)


async def test_the_end_credits_damage_as_dealt_and_nothing_that_was_undone(duel):
    duel.dice.faces = [15, *[10] * 6, 15, *[5] * 6]
    await duel.say(duel.ann, "fire")
    await duel.say(duel.gm, "undo")
    await duel.say(duel.ann, "fire")
    await duel.say(duel.ann, "fly speed", to="attack")
    # 6d10×2 came to 60, and an X-wing has DR 5.
    credit = "**Kira Venn**, R5's pilot: 1 hit, 55 damage"
    ending = await duel.say(duel.gm, "battle end")
    assert credit in ending and credit in await story(duel)
    assert "Kira Venn: 1 hit, 55 damage" in ending.attachments[0].description


async def test_forgetting_takes_the_name_and_the_words_even_after_leaving(duel):
    await duel.say(duel.ann, "fire", say="Got you")
    await duel.say(duel.ann, "say", text="Got you")
    await duel.say(duel.ann, "done")
    await duel.say(duel.ann, "orders queue", maneuver="speed attack", say="Got you")
    await duel.say(duel.gm, "done")
    await duel.say(duel.ann, "ship leave")
    await duel.say(duel.ann, "me forget", confirm=True)
    left = await story(duel) + (await duel.say(duel.ben, "battle recap")).text
    assert "Kira" not in left and "Got you" not in left and "R5" in left


async def test_coming_back_gives_one_message_with_what_happened_and_take_turn(duel):
    await duel.say(duel.ann, "done")
    await duel.say(duel.ann, "me away", deputy=duel.ben)
    duel.dice.faces = [19, *[5] * 6]
    await duel.say(duel.gm, "fire")
    await duel.say(duel.gm, "done")
    back = await duel.say(duel.ann, "me back")
    assert "Kira Venn's R5" in back and "ends its turn" not in back
    cockpit = await duel.tap(duel.ann, back, "Take turn")
    assert "Kira Venn's R5" in cockpit and "Suggested" in cockpit.buttons


async def test_a_pasted_character_is_shown_as_understood_and_used(table):
    await table.duel()
    asked = await table.ann.slash(table.channel, "me import")
    pasted = "Kira Venn\nSkills: Pilot +12 (8 ranks), Spot +4\nRanged +11"
    sheet = table.answer_to(await table.ann.submit_modal(asked, {"text": pasted, "name": ""}))
    assert all(w in sheet for w in ("Kira Venn", "piloting: 12", "piloting ranks: 8", "Spot +4"))
    assert "+11 gunnery" in await table.say(table.ann, "fire")


async def test_a_line_can_be_added_to_orders_by_tapping(duel):
    await duel.say(duel.ann, "done")
    planner = await duel.say(duel.ann, "orders queue", shot="t1 laser")
    asked = await duel.ann.click(planner.message, custom_id=planner.buttons["Say"])
    await duel.ann.submit_modal(asked, {"text": "Eat this!"})
    await duel.say(duel.gm, "done")
    assert any("Queued orders" in post and "Eat this!" in post for post in duel.posts)


async def test_the_export_has_the_state_as_each_round_began(duel):
    duel.dice.faces = [15, *[5] * 6]
    await duel.say(duel.ann, "fire")
    await duel.say(duel.ann, "done")
    await duel.say(duel.gm, "done")
    rounds = (await duel.export(duel.ann))["rounds"]
    assert [(r["round"], r["ships"]["T1"]["hull"]) for r in rounds] == [(1, 120), (2, 95)]


@pytest.mark.parametrize("quick", [False, True])
async def test_the_export_has_round_1_of_a_fight_that_needed_no_setting_up(table, quick):
    if quick:
        await table.say(table.gm, "play", rules="starwars")
    else:
        await table.say(table.gm, "battle start", rules="starwars", scenario="dogfight")
        await table.say(table.gm, "initiative close")
    assert [state["round"] for state in (await table.export(table.gm))["rounds"]] == [1]


async def test_the_ending_offers_a_private_replay(duel):
    await duel.say(duel.ann, "fire")
    replay = await duel.tap(duel.ben, await duel.say(duel.gm, "battle end"), "Replay")
    assert replay.private and replay.attachments[0].filename.endswith("replay.webp")


async def test_done_warns_of_a_capture_which_then_gets_a_post_and_a_place_in_the_recap(duel):
    await duel.say(duel.gm, "gm add", ship="cruiser", callsign="C1", range="point-blank")
    await duel.say(duel.gm, "gm set", ship="R5", stat="tractor", value="C1")
    warned = await duel.tap(duel.ann, await duel.say(duel.ann, "turn"), "Done")
    assert "captured" in warned and (await duel.export())["due"] == ["R5"]
    await duel.tap(duel.ann, warned, "Confirm")
    assert "captured" in duel.posts[-1] and "captured" in await duel.say(duel.ben, "battle recap")


async def test_a_gunner_has_the_credit_for_a_missile_that_lands_a_round_later(table):
    await table.say(table.gm, "battle start", rules="starfinder")
    await table.say(table.ann, "ship launch", ship="explorer", callsign="B1")
    await table.say(table.ben, "ship board", ship="B1", seat="gunner")
    await table.say(table.gm, "gm add", ship="raider", callsign="T1", range="18")
    await table.begin("B1", "T1")
    table.dice.faces = [19, 19]
    await table.say(table.ben, "fire", weapon="missile")
    for ship in ("B1", "T1"):
        landing = await table.say(table.gm, "done", ship=ship)
    assert "missile hits T1" in landing
    assert "B1's gunner: 1 hit" in await table.say(table.gm, "battle end")


async def test_riding_out_a_storm_is_no_deed(table):
    await table.duel()
    await table.say(table.gm, "scenario terrain", kind="storm")
    table.dice.faces = [20] * 6
    for ship in ("R5", "T1", "R5"):
        await table.say(table.gm, "done", ship=ship)
    assert "×" not in await table.say(table.gm, "battle end")
