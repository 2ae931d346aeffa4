"""An unscanned enemy's checks, as the channel and the exports have them."""

from tests.support.kits import STARFINDER, gm


def last_check(export):
    events = (event for step in export["steps"] for event in step["events"])
    return [event["roll"] for event in events if event["kind"] == "check"][-1]


async def test_only_the_gm_has_the_dc_until_the_numbers_are_revealed(table):
    await table.say(table.gm, "battle start", rules="starfinder")
    await table.say(table.ann, "ship launch", ship=STARFINDER.ours, callsign="B1")
    await gm(table, "gm add", ship=STARFINDER.theirs, callsign="T1")
    await gm(table, "gm set", ship="T1", stat="tier", value="18")
    await table.begin("T1", "B1")
    told = await table.say(table.gm, "helm evade", ship="T1")
    assert "+? vs DC:" in told
    assert "DC 37" not in told
    assert last_check(await table.export(table.gm))["target"] == 37
    assert not {"target", "modifiers"} & last_check(await table.export(table.ann)).keys()
    await gm(table, "gm reveal", ship="T1", numbers=True)
    assert last_check(await table.export(table.ann))["target"] == 37
