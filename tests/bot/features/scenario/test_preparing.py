"""What the GM is told while writing a scenario."""


async def test_an_object_is_named_once_as_it_is_placed(table):
    await table.duel()
    placed = await table.say(table.gm, "scenario object", name="Probe", callsign="P1")
    assert "**P1 Probe is here**" in placed


async def test_the_panel_warns_of_a_reserve_that_nothing_brings_in(table):
    await table.duel()
    await table.say(table.gm, "gm add", ship="fighter", callsign="Z1", reserve=True)
    assert "⚠ No trigger brings in Z1" in await table.say(table.gm, "scenario show")
    await table.say(table.gm, "scenario trigger", when="round 3", then="arrive", ship="Z1")
    assert "⚠" not in await table.say(table.gm, "scenario show")


async def test_the_panel_warns_of_checks_that_no_action_of_that_side_makes(table):
    gm, warning = table.gm, "⚠ Blue has no action called Slice"
    await table.duel()
    await table.say(gm, "scenario objective", kind="checks", name="Slice", amount=2)
    assert warning in await table.say(gm, "scenario show")

    await table.say(gm, "scenario action", name="slice", skill="piloting", dc=10, side="red")
    assert warning in await table.say(gm, "scenario show")

    await table.say(gm, "scenario remove", name="slice: piloting")
    await table.say(gm, "scenario action", name="slice", skill="piloting", dc=10)
    assert "⚠" not in await table.say(gm, "scenario show")


async def test_a_mistyped_side_is_asked_about_and_one_pick_settles_it(table):
    await table.duel()
    for callsign, answer, side in (("N1", "blue", "blue"), ("N2", "A new side, bleu", "bleu")):
        asked = await table.say(table.gm, "gm add", ship="fighter", callsign=callsign, side="bleu")
        await table.pick(table.gm, asked, "Pick one", answer)
        assert (await table.export())["ships"][callsign]["side"] == side
