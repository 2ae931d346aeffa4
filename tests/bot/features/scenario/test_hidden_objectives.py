"""Objectives and victory where ships are hidden or in reserve."""

import pytest

from tests.support.kits import gm, play_round


async def down(table, ships, status="destroyed"):
    return await gm(table, "gm set", ship=ships, stat="status", value=status)


async def standing(table, who):
    record = await table.export(who)
    return [objective["state"] for objective in record["objectives"]], record["winner"]


def channel(table):
    return "\n".join(post.text for post in table.posts)


async def test_the_gm_is_offered_the_ambush_after_the_victory(table, kit):
    await gm(table, "gm add", ship=kit.theirs, callsign="Q7", hidden=True)
    await gm(table, "scenario objective", kind="destroy", ship="red")
    await table.begin("B1", "T1", "T2")
    won = await down(table, "T1, T2")
    assert await standing(table, table.ann) == (["won"], "blue")
    offer = await table.tap(table.gm, won, "End battle (GM)")
    assert offer.private and "Q7" in offer and "Q7" not in channel(table)
    await table.tap(table.gm, offer, "Reveal hidden ships")
    assert await standing(table, table.ann) == (["open"], None)
    won = await down(table, "Q7")
    assert (await table.tap(table.gm, won, "End battle (GM)")).attachments


@pytest.mark.parametrize("when", ["round 9", "B1 hull 10", ""])
async def test_a_reserve_that_an_objective_counts_comes_early(table, kit, when):
    await gm(table, "gm add", ship=kit.theirs, callsign="Q7", reserve=True)
    await gm(table, "scenario objective", kind="destroy", ship="red")
    if when:
        await gm(table, "scenario trigger", when=when, then="arrive", ship="Q7", text="Zebra")
    await table.begin("B1", "T1", "T2")
    await down(table, "T1, T2")
    assert "Q7" in (await table.export(table.ann))["ships"]
    assert await standing(table, table.ann) == (["open"], None)
    assert ("Zebra" in channel(table)) is bool(when)


async def test_a_ship_that_goes_into_hiding_leaves_the_first_post(table, kit):
    await gm(table, "gm set", ship="T1", stat="hidden", value="yes")
    assert "T1" not in table.posts[0] and "T2" in table.posts[0]
    await gm(table, "scenario trigger", when="round 3", then="arrive", ship="T2")
    assert "T2" not in table.posts[0]
    await gm(table, "undo")
    assert "T2" in table.posts[0]


@pytest.mark.parametrize("crewed", [False, True])
async def test_a_side_that_was_never_seen_is_never_named(table, kit, crewed):
    aboard = {"player": table.ben} if crewed else {}
    await gm(table, "gm add", ship=kit.theirs, side="pirates", hidden=True, **aboard)
    await gm(table, "scenario objective", kind="survive", amount=1, side="pirates", hidden=True)
    await table.begin("B1", "T1", "T2")
    await play_round(table)
    assert (await table.export())["winner"] == ("pirates" if crewed else None)
    await table.say(table.ann, "ship keep", ship="B1", name="Heron")
    await gm(table, "battle end")
    told = [
        channel(table),
        str([file.description for post in table.posts for file in post.attachments]),
        str(await table.export(table.ann)),
        (await table.download(table.ann, "battle export")).decode(),
        (await table.say(table.ann, "battle history")).text,
        (await table.say(table.ann, "ship log", ship="Heron")).text,
    ]
    assert "pirates" not in " ".join(told).lower()


async def test_a_victory_names_the_open_objective_though_a_hidden_one_is_met_with_it(table):
    await table.duel()
    await table.say(table.gm, "scenario objective", kind="destroy", ship="T1", name="Down it")
    await table.say(table.gm, "scenario objective", kind="survive", amount=9, hidden=True)
    won = await table.say(table.gm, "gm set", ship="T1", stat="status", value="destroyed")
    assert any("Victory" in line and "Down it" in line for line in won.text.splitlines())
