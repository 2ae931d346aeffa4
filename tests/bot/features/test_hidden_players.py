"""The call for a hidden ship's player says that someone has something to play, and no more."""

import re

import pytest

from tests.support.table import LoadedDice, open_table

SHIPS = {"starwars": ("x-wing", "bomber"), "starfinder": ("explorer", "raider")}


async def told_to_the_table(url, rules, order, **hidden):
    """Every state of the channel, and Ann's look-ups, in two rounds with Ben's hidden ship."""
    async with open_table(url, LoadedDice()) as table:
        gm, ann, ben, told = table.gm, table.ann, table.ben, []

        async def look():
            asked = [await table.say(ann, path) for path in ("battle status", "turn")]
            told.extend(repr(shown) for shown in (*table.posts, *asked))

        await table.say(gm, "battle start", rules=rules, pace="post", order=order)
        await table.say(gm, "battle settings", numbers="hidden")
        await table.say(ann, "ship launch", ship=SHIPS[rules][0], callsign="R5")
        await table.say(gm, "gm add", ship=SHIPS[rules][0], callsign="T1")
        await table.say(gm, "gm add", hidden=True, player=ben, **hidden)
        await table.say(gm, "initiative call")
        await look()
        await table.begin(hidden["callsign"], "R5", "T1")
        await table.env.advance_time(13 * 3600)
        for who in (ben, ann, gm, ben):
            await look()
            await table.say(who, "done")
        await table.say(gm, "gm damage", ship="R5", amount=40)
        await look()
        text = "\n".join(told)
        for name in ("gm", "ann", "ben"):
            text = text.replace(getattr(table, name).mention, f"@{name}")
        return re.sub(r"`\w{64}`", "", text)


@pytest.mark.parametrize(
    ("rules", "order"), [("starwars", "ship"), ("starwars", "side"), ("starfinder", "block")]
)
@pytest.mark.usefixtures("sweeps_are_seldom")
async def test_the_table_is_told_the_same_whatever_the_ship_and_its_side(tmp_path, rules, order):
    friend, foe = [
        await told_to_the_table(
            f"sqlite:///{tmp_path}/{side}.db", rules, order, ship=ship, callsign=sign, side=side
        )
        for ship, sign, side in zip(SHIPS[rules], ("Y8", "Z9"), ("blue", "red"), strict=True)
    ]
    assert friend.split("\n") == foe.split("\n")
    assert "unseen: your move" in foe and "unseen, the battle is waiting for you" in foe
    assert "@ben" not in foe


async def test_a_hidden_ship_s_player_is_asked_to_roll_and_not_to_close_the_call(table):
    await table.say(table.gm, "battle start", rules="starwars", pace="post")
    await table.say(table.gm, "gm add", ship="x-wing", hidden=True, player=table.ben)
    await table.say(table.gm, "initiative call")
    for command in ("battle pause", "battle resume"):
        await table.say(table.gm, command)
    assert "unseen: your move" in table.call


@pytest.mark.parametrize("rules", SHIPS)
async def test_the_channel_does_not_tell_a_hidden_player_an_enemy_s_numbers(table, rules):
    gm, ship = table.gm, SHIPS[rules][0]
    await table.say(gm, "battle start", rules=rules)
    await table.say(gm, "battle settings", numbers="hidden")
    await table.say(gm, "gm add", ship=ship, callsign="T1", side="blue")
    await table.say(
        gm, "gm add", ship=ship, callsign="Z9", side="red", hidden=True, player=table.ben
    )
    await table.begin("T1", "Z9")
    told = await table.say(gm, "gm damage", ship="T1", amount=33)
    assert not told.private and "T1" in told and "→" not in told


async def test_two_hidden_allies_are_called_one_at_a_time(table):
    await table.say(table.gm, "battle start", rules="starwars", order="side")
    await table.say(table.gm, "gm add", ship="x-wing", callsign="T1")
    for sign, player in (("Z8", table.ann), ("Z9", table.ben)):
        await table.say(
            table.gm, "gm add", ship="x-wing", callsign=sign, hidden=True, player=player
        )
    await table.begin("Z8", "Z9", "T1")
    status = await table.say(table.gm, "battle status")
    assert f"Waiting for {table.ann.mention}\n" in status
