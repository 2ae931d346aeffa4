import sqlite3

import pytest


@pytest.mark.parametrize("command", ["run", "doctor", "demo"])
def test_a_sqlite_without_returning_is_named(terminal, monkeypatch, tmp_path, command):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    monkeypatch.setattr("discord.Client.login", lambda *_: pytest.fail("It went on to Discord"))
    code, out, err = terminal(command, DISCORD_TOKEN="a.b.c")
    assert code == 1
    assert "SQLite 3.34.1, and I need 3.35" in out + err
    assert not list(tmp_path.iterdir())
