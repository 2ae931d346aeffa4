"""A character's skills and own actions, by taps."""

from tests.support.menus import by_menus, fill

SPELL = {"name": "Overheat", "skill": "spot", "dc": "15", "effect": "damage 3d6"}


async def submit(table, sheet, button, **typed):
    form = await table.ann.click(sheet.message, custom_id=sheet.buttons[button])
    return await fill(table.ann, form, **typed)


async def test_a_skill_is_set_and_a_slip_can_be_corrected(table):
    sheet = await table.say(table.ann, "me crew")
    refusal = await submit(table, sheet, "Set a skill", skill="spot", bonus="lots")
    assert "spot: 7" in await submit(table, refusal, "Try again", bonus="+7")


async def test_an_action_is_kept_asked_for_allowed_and_deleted(table):
    sheet = await table.say(table.ann, "me crew", name="Kira")
    sheet = await submit(table, sheet, "Add an action", **SPELL)
    await table.duel()
    change, delete = sheet.menus
    await by_menus(table, table.ann, sheet, change, "Overheat", dc="12")
    [request] = (post for post in table.posts if "Allow (GM)" in post.buttons)
    assert "DC 12" in request and "3d6" in request
    await table.tap(table.gm, request, "Allow (GM)")
    assert "Overheat" in await table.say(table.ann, "scenario show")

    sheet = await table.say(table.ann, "me crew")
    assert not (await table.pick(table.ann, sheet, delete, "Overheat")).menus
