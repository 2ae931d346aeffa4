import asyncio
import logging
import sqlite3
from contextlib import closing
from typing import NamedTuple

import pytest

from bot.cli import main
from tests.support import shortcuts
from tests.support.club import Club
from tests.support.database import already_migrated
from tests.support.kits import STAR_WARS, STARFINDER, gm
from tests.support.listening import sweep_seldom
from tests.support.table import LoadedDice, open_table
from tests.support.work import one_fight, short_forecasts


@pytest.fixture(autouse=True, scope="package")
def _shortcuts():
    with pytest.MonkeyPatch.context() as monkeypatch:
        shortcuts.take(monkeypatch)
        yield


@pytest.fixture
async def table(database_url, no_faults, nothing_is_wasted):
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


@pytest.fixture
def no_faults(request, caplog):
    """The boundary turns a fault into an apology, so a test must look in the log for it."""
    yield
    if not request.node.get_closest_marker("faulty"):
        assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


@pytest.fixture
def forecasts_are_short(monkeypatch):
    monkeypatch.setattr("bot.jobs.forecasting.forecasts", short_forecasts)


@pytest.fixture
def nothing_is_wasted(request, monkeypatch):
    """On what the test does not look at."""
    if "forecasts_are_short" not in request.fixturenames:
        monkeypatch.setattr("bot.jobs.forecasting.forecasts", one_fight)
    if not request.node.get_closest_marker("threaded"):
        monkeypatch.setattr("bot.chat.workers.Workers.run", shortcuts.run_on_the_loop)
    if not request.node.get_closest_marker("painted"):
        monkeypatch.setattr("bot.render.picture.painted", shortcuts.unpainted)


@pytest.fixture
def sweeps_are_seldom(monkeypatch):
    """For a test in which hours pass. It must come before the table."""
    sweep_seldom(monkeypatch, minutes=30)


@pytest.fixture(params=[STAR_WARS, STARFINDER], ids=lambda kit: kit.rules)
async def kit(request, table):
    """Ann's B1 against T1 and T2, before initiative."""
    kit = request.param
    await table.say(table.gm, "battle start", rules=kit.rules)
    await table.say(table.ann, "ship launch", ship=kit.ours, callsign="B1")
    await gm(table, "gm add", ship=kit.theirs, callsign="T1", count=2, range=kit.far)
    return kit


@pytest.fixture
def club(database_url):
    with closing(Club(already_migrated(database_url), LoadedDice())) as opened:
        yield opened


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def terminal(tmp_path, monkeypatch, capsys):
    """Runs `starship-referee` in an empty folder, with no settings but those given."""
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DATABASE_URL", "SHARD_COUNT", "SHARD_IDS"):
        monkeypatch.delenv(name, raising=False)

    def run(*arguments, **settings):
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
        return Outcome(main.main([str(word) for word in arguments]), *capsys.readouterr())

    return run


@pytest.fixture
def newer_database(tmp_path):
    """A SQLite file from a release that does not exist yet."""
    path = tmp_path / "newer.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    return path
