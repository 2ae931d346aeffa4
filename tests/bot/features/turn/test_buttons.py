"""A button does what it showed, or nothing."""

import discord
import pytest

from tests.support.table import Shown


@pytest.fixture
async def crew(table):
    """Ann flies the freighter F1, with Ben at its guns and two fighters ahead."""
    await table.say(table.gm, "battle start", rules="starwars")
    await table.say(table.ann, "ship launch", ship="freighter", callsign="F1")
    await table.say(table.ben, "ship board", ship="F1", seat="gunner")
    await table.say(table.gm, "gm add", ship="fighter", callsign="G1", count=2, range="short")
    await table.begin("F1", "G1", "G2")
    return table


async def steps(table):
    return len((await table.export())["steps"])


@pytest.mark.parametrize("others", ["short", "sensor"])
@pytest.mark.parametrize("button", ["Suggested", "Whole turn"])
async def test_a_plan_does_nothing_once_its_meaning_has_changed(crew, others, button):
    await crew.say(crew.gm, "gm place", ship="F1", other="G2", range=others)
    panel = await crew.say(crew.ben, "turn")
    assert "-# Fire: G1" in panel
    await crew.say(crew.gm, "gm place", ship="F1", other="G1", range="sensor")
    before = await steps(crew)
    assert "out of date" in await crew.tap(crew.ben, panel, button)
    assert await steps(crew) == before


async def test_a_shot_is_not_taken_at_worse_odds_than_it_showed(crew):
    panel = await crew.say(crew.ben, "turn")
    await crew.say(crew.ann, "fly speed", to="attack")
    label = next(iter(panel.options("Fire…")))
    assert "out of date" in await crew.pick(crew.ben, panel, "Fire…", label)


async def test_a_shot_is_not_taken_at_the_next_holder_of_a_callsign(crew):
    panel = await crew.say(crew.ben, "turn")
    await crew.say(crew.gm, "gm remove", ship="G1")
    await crew.say(crew.gm, "gm add", ship="fighter", callsign="G1", range="short")
    label = next(label for label in panel.options("Fire…") if "G1" in label)
    assert "out of date" in await crew.pick(crew.ben, panel, "Fire…", label)


async def test_nor_is_a_queued_one(table):
    await table.duel()
    await table.say(table.gm, "gm add", ship="fighter", callsign="T2")
    await table.say(table.gm, "initiative set", ship="T2", total=1)
    await table.say(table.ann, "done")
    await table.say(table.ann, "orders queue", shot="T1 laser")
    await table.say(table.gm, "gm remove", ship="T1")
    table.dice.faces = [1]
    await table.say(table.gm, "gm add", ship="fighter", callsign="T1", range="short")
    while (await table.export())["round"] == 1:
        await table.say(table.gm, "done")
    assert "has left the battle" in await table.say(table.ann, "turn")


async def test_the_gm_s_undo_takes_back_no_step_that_came_after_the_panel(crew):
    panel = await crew.say(crew.gm, "turn", ship="F1")
    await crew.say(crew.ann, "fly speed", to="attack")
    assert "out of date" in await crew.tap(crew.gm, panel, "Undo")


async def test_an_old_end_battle_does_not_end_a_fight_that_has_resumed(table):
    await table.duel()
    decided = await table.say(table.gm, "gm damage", ship="T1", amount=9999)
    await table.say(table.gm, "gm add", ship="fighter")
    assert "nothing was done" in await table.tap(table.gm, decided, "End battle (GM)")
    assert "has ended" not in await table.say(table.gm, "battle status")


async def test_a_free_ram_stands_out_and_is_confirmed(table):
    await table.duel()
    await table.say(table.gm, "gm set", ship="R5", stat="speed", value="ramming")
    offer = await table.say(table.ann, "fly close")
    styles = {part.get("label"): part.get("style") for part in offer.parts}
    assert (styles["Ram"], styles["Decline"]) == (
        discord.ButtonStyle.danger.value,
        discord.ButtonStyle.secondary.value,
    )
    before = await steps(table)
    asked = await table.tap(table.ann, offer, "Ram")
    assert asked.private and "you too take" in asked and await steps(table) == before
    assert " ram" in await table.tap(table.ann, asked, "Confirm")


async def test_a_picker_does_not_act_in_a_later_battle(table):
    await table.duel()
    picker = await table.say(table.gm, "gm rewind")
    await table.say(table.gm, "battle end")
    await table.duel()
    label = next(iter(picker.options("Pick one")))
    assert "out of date" in await table.pick(table.gm, picker, "Pick one", label)


async def test_a_menu_that_is_answered_with_a_new_message_is_reset(table):
    await table.duel()
    screen = await table.say(table.gm, "gm screen")
    menu = screen.menus["Change a ship's turn…"]["custom_id"]
    result = await table.gm.select(screen.message, ["T1"], custom_id=menu)
    assert result.response.id == screen.message.id and "T1" in Shown(result.followups[0])


@pytest.mark.painted
async def test_a_tap_is_acknowledged_before_a_large_picture_is_uploaded(table, monkeypatch):
    monkeypatch.setattr("bot.chat.answering.MOST_BYTES_AT_ONCE", 1000)
    await table.duel()
    panel = await table.say(table.ann, "turn")
    result = await table.ann.click(panel.message, custom_id=panel.buttons["Suggested"])
    callback = [r for r in table.env.http_requests if r.path.endswith("/callback")][-1]
    assert callback.json["type"] == discord.InteractionResponseType.deferred_message_update.value
    assert result.response.id == panel.message.id and result.response.attachments


async def test_looking_at_standing_orders_is_no_step(table):
    await table.duel()
    await table.say(table.ann, "done")
    await table.say(table.gm, "fly speed", to="attack")
    before = await steps(table)
    assert "auto" in await table.say(table.ann, "orders standing")
    assert await steps(table) == before
    await table.say(table.ann, "orders standing", range="keep")
    assert "speeds up" in await table.say(table.ann, "battle recap")
    assert "speeds up" in await table.say(table.gm, "undo")
    await table.say(table.gm, "gm rewind", to="1")
    assert "keep" in await table.say(table.ann, "orders standing")


@pytest.mark.parametrize("mentionable", [True, False])
async def test_a_role_is_pinged_only_if_it_can_be(table, mentionable):
    role = table.guild.create_role("Pilots", mentionable=mentionable)
    denied = {table.env.bot.user: discord.PermissionOverwrite(mention_everyone=False)}
    table.channel = table.guild.create_text_channel("strict", overwrites=denied)
    await table.say(table.gm, "battle start", rules="starwars", name="Picket line")
    call = await table.say(table.gm, "initiative call", role=role)
    assert (f"<@&{role.id}>" in call.message.content) is mentionable
    assert ("cannot ping that role" in call) is not mentionable
