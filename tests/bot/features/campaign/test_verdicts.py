"""A kept ship's log has the verdict that was announced, and a forecast has its damage."""

import re

from tests.support.campaign import dock, first_flight, launch, set_
from tests.support.work import ten_fights


async def logged(table):
    await table.say(table.gm, "battle end")
    await table.say(table.ann, "ship keep")
    return await table.say(table.ann, "ship log", ship="Red Five")


async def test_a_hidden_objective_that_wins_the_battle_wins_it_in_the_log(table):
    await table.duel(name="Raid")
    await table.say(table.gm, "gm add", ship="x-wing", callsign="T2")
    await table.say(table.gm, "scenario objective", kind="destroy", ship="T1", hidden=True)
    await set_(table, "T1", status="destroyed")
    assert (await table.export())["winner"] == "blue"
    assert "**Raid:** won" in await logged(table)


async def test_a_hidden_objective_that_is_open_takes_no_victory_from_the_log(table):
    await table.duel(name="Raid")
    await table.say(table.gm, "gm add", ship="x-wing", callsign="T2")
    await table.say(table.gm, "scenario objective", kind="destroy", ship="T1")
    await table.say(table.gm, "scenario objective", kind="destroy", ship="T2", hidden=True)
    await set_(table, "T1", status="destroyed")
    assert (await table.export())["winner"] == "blue"
    assert "**Raid:** won" in await logged(table)


async def test_a_forecast_starts_from_a_kept_ship_s_damage(table, monkeypatch):
    monkeypatch.setattr("bot.jobs.forecasting.forecasts", ten_fights)

    async def forecast(ship):
        await launch(table, table.ann, ship)
        await table.say(table.gm, "gm add", ship="fighter", callsign="T1", count=2)
        shown = await table.say(table.gm, "scenario forecast")
        await table.say(table.gm, "battle end")
        return int(re.search(r"chance to win is (\d+)%", shown.text)[1])

    await first_flight(table, hull=1)
    worn = await forecast("Red Five")
    await dock(table, table.ann, "Red Five")
    whole = await forecast("Red Five")
    assert worn < whole
