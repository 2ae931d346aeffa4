"""Actions that the GM makes up, through the commands, in both rule sets."""

from tests.support.kits import gm, play_round


async def test_a_special_action_costs_an_action_and_counts_toward_its_objective(table, kit):
    await gm(table, "scenario action", name="Slice", skill=kit.skill, dc=15, seat="pilot")
    await gm(table, "scenario objective", kind="checks", amount=2, name="slice")
    await table.begin("B1")
    cockpit = await table.say(table.ann, "turn")
    offered = [
        f"{label} {entry.get('description')}"
        for prompt in cockpit.menus
        for label, entry in cockpit.options(prompt).items()
    ]
    assert any("Slice" in entry and "%" in entry for entry in offered), offered
    table.dice.faces = [20]
    assert "1 of 2" in await table.say(table.ann, "crew special")
    assert (await table.say(table.ann, "crew special")).private
    await play_round(table)
    table.dice.faces = [20]
    assert "Victory" in await table.say(table.ann, "crew special", name="Slice")
    assert "Slice ×2" in await gm(table, "battle end")


async def test_a_special_action_can_need_a_ship_within_reach_and_harm_it(table, kit):
    await gm(table, "scenario object", name="Mine", hull=500, range=kit.far)
    await gm(
        table,
        "scenario action",
        name="Blow",
        skill=kit.skill,
        dc=5,
        effect="damage 2d20",
        near="M1",
    )
    await table.begin("B1")
    assert "needs M1 within reach" in await table.say(table.ann, "crew special")
    await gm(table, "gm place", ship="B1", other="M1", range=kit.near)
    table.dice.faces = [20, 20, 15]
    await table.say(table.ann, "crew special")
    assert (await table.export())["ships"]["M1"]["hull"] == 500 - 35


async def test_a_special_action_s_kill_is_its_doer_s(table, kit):
    await gm(table, "scenario action", name="Zap", skill=kit.skill, dc=2, effect="damage 1d4+900")
    await table.begin("B1")
    table.dice.faces = [20]
    await table.say(table.ann, "crew special", target="T1")
    assert "pilot: 1 kill" in await gm(table, "battle end")
