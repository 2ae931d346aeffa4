import asyncio
import logging

import pytest

from tests.support.kits import STAR_WARS, STARFINDER, gm
from tests.support.table import LoadedDice, open_table
from tests.support.work import short_forecasts


@pytest.fixture
async def table(database_url):
    """pytest sets up and tears down in different tasks, but simcord must open and close in one."""
    opened, over = asyncio.Future(), asyncio.Event()

    async def host():
        async with open_table(database_url, LoadedDice()) as table:
            opened.set_result(table)
            await over.wait()

    hosting = asyncio.create_task(host())
    await asyncio.wait([opened, hosting], return_when=asyncio.FIRST_COMPLETED)
    yield opened.result() if opened.done() else hosting.result()
    over.set()
    await hosting


@pytest.fixture(autouse=True)
def no_faults(request, caplog):
    """The boundary turns a fault into an apology, so a test must look in the log for it."""
    yield
    if not request.node.get_closest_marker("faulty"):
        assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


@pytest.fixture(autouse=True)
def forecasts_are_short(monkeypatch):
    monkeypatch.setattr("bot.forecasting.forecasts", short_forecasts)


@pytest.fixture(params=[STAR_WARS, STARFINDER], ids=lambda kit: kit.rules)
async def kit(request, table):
    """Ann's B1 against T1 and T2, before initiative."""
    kit = request.param
    await table.say(table.gm, "battle start", rules=kit.rules)
    await table.say(table.ann, "ship launch", ship=kit.ours, callsign="B1")
    await gm(table, "gm add", ship=kit.theirs, callsign="T1", count=2, range=kit.far)
    return kit
