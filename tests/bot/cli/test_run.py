"""`starship-referee run`, with stand-ins for the two calls that would reach Discord."""

import asyncio
import gc
import logging
import os
import signal
import socket
import sys
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import discord
import pytest

from bot.chat.client import RefereeClient
from bot.cli.run import RedactingFormatter
from bot.config import parse

TOKEN = "not.a.real-token"


@pytest.fixture(autouse=True)
def gateway(monkeypatch):
    """Set `refusal` to fail the login, and `connected` to what happens after it."""
    fake = SimpleNamespace(refusal=None, connected=None, client=None)

    async def login(client, token):
        assert token == TOKEN
        fake.client = await client.__aenter__()
        if fake.refusal:
            raise fake.refusal

    monkeypatch.setattr(RefereeClient, "login", login)
    monkeypatch.setattr(RefereeClient, "connect", lambda client: fake.connected(client))
    monkeypatch.setattr(RefereeClient, "application_id", 42)
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    umask = os.umask(0o022)
    yield fake
    os.umask(umask)
    gc.unfreeze()
    for number, handler in handlers.items():
        signal.signal(number, handler)


def test_a_missing_token_is_explained_before_anything_is_made(terminal, tmp_path):
    code, _, err = terminal("run")
    assert code == 1
    assert "discord.com/developers" in err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("refusal", "advice"),
    [
        (discord.LoginFailure(TOKEN), "Reset Token"),
        (socket.gaierror(f"no route for {TOKEN}"), "Check the network"),
        (TimeoutError(), "Check the network"),
        (discord.ConnectionClosed(None, shard_id=0, code=4011), "SHARD_COUNT"),
    ],
)
def test_a_failed_connection_is_explained_without_the_token(terminal, gateway, refusal, advice):
    gateway.refusal = refusal
    code, out, err = terminal("run", DISCORD_TOKEN=TOKEN)
    assert code == 1
    assert advice in err
    assert TOKEN not in out + err
    assert gateway.client.is_closed()


def test_no_other_user_can_read_the_database(terminal, gateway, tmp_path):
    gateway.refusal = TimeoutError()
    terminal("run", DISCORD_TOKEN=TOKEN)
    assert {file.stat().st_mode & 0o777 for file in tmp_path.glob("*.db*")} == {0o600}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_it_invites_and_a_signal_lets_work_finish(terminal, gateway, number):
    finished = []

    async def work():
        await asyncio.sleep(0.05)
        finished.append(not gateway.client.is_closed())

    async def connected(client):
        client._start(work())
        signal.raise_signal(number)
        await asyncio.Event().wait()

    gateway.connected = connected
    code, out, _ = terminal("run", DISCORD_TOKEN=TOKEN, SHARD_COUNT="4", SHARD_IDS="1,2")

    assert (code, finished) == (0, [True])
    assert gateway.client.is_closed()
    assert (gateway.client.shard_count, gateway.client.shard_ids) == (4, [1, 2])
    assert parse_qs(urlsplit(out.split()[-1]).query) == {
        "client_id": ["42"],
        "scope": ["bot applications.commands"],
        "permissions": ["309237697536"],
    }


@pytest.mark.parametrize("command", ["run", "doctor"])
@pytest.mark.parametrize(
    ("file", "cause"),
    [("absent/a.db", "absent"), ("text.db", "not a database"), ("newer.db", "newer release")],
)
@pytest.mark.usefixtures("newer_database")
def test_an_unusable_database_is_explained_and_left_alone(terminal, tmp_path, command, file, cause):
    (tmp_path / "text.db").write_text("These are not the tables that you are looking for.")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    code, out, err = terminal(command, DISCORD_TOKEN=TOKEN, DATABASE_URL=f"sqlite:///{file}")
    assert code == 1
    assert cause in out + err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("command", ["run", "doctor"])
def test_the_missing_postgres_extra_is_named(terminal, monkeypatch, tmp_path, command):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    url = f"postgresql://me:hunter2@/db?host={tmp_path}"
    code, out, err = terminal(command, DISCORD_TOKEN=TOKEN, DATABASE_URL=url)
    assert code == 1
    assert ".[postgres]" in out + err


def test_an_absent_postgres_server_is_explained_without_the_password(terminal, tmp_path):
    url = f"postgresql://me:hunter2@/db?host={tmp_path}"
    code, out, err = terminal("run", DISCORD_TOKEN=TOKEN, DATABASE_URL=url)
    assert code == 1
    assert "cannot use the database" in err
    assert "hunter2" not in out + err


def test_a_logged_traceback_loses_the_token():
    error = ValueError(f"bad header {TOKEN}")
    record = logging.makeLogRecord({"msg": TOKEN, "exc_info": (ValueError, error, None)})
    logged = RedactingFormatter(parse({"DISCORD_TOKEN": TOKEN})).format(record)
    assert "ValueError: bad header ***" in logged
    assert TOKEN not in logged
