"""The GM picks another plan for one ship, and leaves the rest to Run all."""

import pytest

from bot.present.plans import AIMS
from tests.support.menus import by_menus


async def pick_another_plan(table, callsign):
    screen = await table.say(table.gm, "gm screen")
    cockpit = await by_menus(table, table.gm, screen, "Change a ship's turn…", callsign)
    label = next(label for label in cockpit.buttons if label in AIMS.values())
    await table.tap(table.gm, cockpit, label)
    [orders] = table.env.bot.referee.store.games.in_channel(table.channel.id).table.orders
    return [move.action for move in orders.moves]


@pytest.mark.parametrize("pace", ["live", "post"])
@pytest.mark.parametrize("players_first", [False, True])
async def test_a_chosen_plan_is_shown_and_flown_in_place_of_the_proposal(
    table, pace, players_first
):
    gm = table.gm
    await table.say(gm, "battle start", rules="starwars", pace=pace, order="ship")
    await table.say(table.ann, "ship launch", ship="x-wing", callsign="R5")
    await table.say(gm, "gm add", ship="x-wing", count=2, callsign="T1", range="long")
    await table.say(gm, "gm place", ship="T2", other="R5", range="medium")
    await table.begin(*(("R5", "T1", "T2") if players_first else ("T1", "T2", "R5")))
    chosen = await pick_another_plan(table, "T2")
    screen = await table.say(gm, "gm screen")
    assert "**T2** Your plan" in screen and "**T1** Your plan" not in screen

    if players_first:
        await table.say(table.ann, "done")
    await table.tap(gm, await table.say(gm, "gm screen"), "Run all")
    game = table.env.bot.referee.store.games.in_channel(table.channel.id)
    assert [move.action for move in game.battle.ships["T2"].moves_made] == chosen
    assert game.battle.due == ("R5",) and not game.table.orders
