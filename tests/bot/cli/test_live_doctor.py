"""`starship-referee doctor --live`, on the simulated Discord."""

from contextlib import asynccontextmanager
from types import SimpleNamespace

import discord
import pytest
import simcord

from bot.cli import doctor, live_doctor, trials
from tests.support.table import walk

TOKEN = "not.a.real-token"
SENDING, EDITING = ("POST", "/channels/*/messages"), ("PATCH", "/channels/*/messages/*")


@pytest.fixture(autouse=True)
def no_real_login(monkeypatch):
    async def refuse(_client, token):
        raise discord.LoginFailure(token)

    monkeypatch.setattr(discord.http.HTTPClient, "static_login", refuse)
    monkeypatch.setattr(doctor, "_drawing", lambda: (doctor.OK, "tested elsewhere"))


@pytest.fixture
def examine(terminal, monkeypatch):
    """`prepare` may spoil the server, and give another channel to try."""
    monkeypatch.setattr(trials.replay, "_WIDTH", 60)
    find = live_doctor._trials_in

    def examine(prepare=lambda _: None):
        server = SimpleNamespace()

        @asynccontextmanager
        async def logged_in(_config):
            async with simcord.run(discord.Client(intents=discord.Intents.none())) as env:
                server.env, server.guild = env, env.create_guild()
                server.channel = server.guild.create_text_channel("space")
                server.channel = prepare(server) or server.channel
                yield env.bot

        monkeypatch.setattr(live_doctor, "_logged_in", logged_in)
        monkeypatch.setattr(live_doctor, "_trials_in", lambda c, _: find(c, server.channel.id))
        server.code, server.out, server.err = terminal("doctor", "--live", 1, DISCORD_TOKEN=TOKEN)
        lines = (line.split(":")[0] for line in server.out.splitlines())
        server.marks = {line[7:]: line[:7].strip() for line in lines}
        server.failed = {subject for subject, mark in server.marks.items() if mark == "FAILED"}
        server.left = [m for held in server.env.backend.messages.values() for m in held.values()]
        return server

    return examine


def failing(*route, **error):
    return lambda server: server.env.inject_error(*route, times=None, **error)


def without(**denied):
    def prepare(server):
        overwrites = {server.guild.default_role: discord.PermissionOverwrite(**denied)}
        return server.guild.create_text_channel("closed", overwrites=overwrites)

    return prepare


def test_a_sound_server_passes_every_trial_and_is_left_clean(examine):
    server = examine()
    assert (server.code, server.left) == (0, [])
    assert "note" not in server.marks.values() and "by eye" in server.out
    assert server.env.backend.commands[None]
    sent = [r.json for r in server.env.http_requests if r.path.endswith("/messages") and r.json]
    assert max(len(list(walk(body.get("components", ())))) for body in sent) == 40
    assert sum(len(body["allowed_mentions"]["users"]) for body in sent) == 1


@pytest.mark.parametrize(
    ("prepare", "failed", "cure"),
    [
        (without(create_public_threads=False), {"Permissions", "Thread"}, "Create Public Threads"),
        (failing(*EDITING, status=400), {"Edit into components", "Kept picture"}, "report"),
        (failing("PUT", "*/commands", status=400, code=30034), {"Commands"}, "tomorrow"),
        (failing("POST", "*/threads", status=400, code=200001), {"Thread"}, "AutoMod"),
        (failing("POST", "*/threads", status=503, message=TOKEN), {"Thread"}, "Try again"),
    ],
)
def test_a_failure_comes_with_its_cure_and_stops_no_other_trial(examine, prepare, failed, cure):
    server = examine(prepare)
    assert (server.code, server.failed, server.left) == (1, failed, [])
    assert cure in server.out and server.marks["Round trip"] == "ok" and TOKEN not in server.out


def test_what_only_slows_play_is_noted(examine, monkeypatch):
    monkeypatch.setattr(trials, "_SLOWEST_ROUND_TRIP", 0)
    monkeypatch.setattr(trials.wire, "attached", lambda _: None)
    server = examine()
    assert (server.code, server.marks["Kept picture"], server.marks["Round trip"]) == (
        0,
        "note",
        "note",
    )


def test_a_thread_is_tried_with_its_parents_permissions(examine):
    def prepare(server):
        parent = without(embed_links=False)(server)
        return server.env.backend.create_thread(parent.id, "fight", server.guild.owner.id)

    server = examine(prepare)
    assert server.failed == {"Permissions"} and "lacks Embed Links." in server.out


def test_an_endpoint_url_that_would_take_every_command_fails(examine, monkeypatch):
    monkeypatch.setattr(
        discord.AppInfo, "interactions_endpoint_url", property(lambda _: "set", lambda *_: None)
    )
    assert examine().failed == {"Application"}


def test_what_could_not_be_deleted_is_named(examine):
    server = examine(failing("DELETE", "/channels/*", status=403, code=50013))
    assert (server.code, server.marks["Clean-up"]) == (0, "note")
    assert server.left and all(str(message.id) in server.out for message in server.left)
    [thread] = [channel for channel in server.env.backend.channels.values() if channel.is_thread]
    assert thread.thread_metadata.archived


def test_an_interruption_still_cleans_up(examine, monkeypatch):
    async def interrupted(_trials):
        raise KeyboardInterrupt

    monkeypatch.setattr(trials.Trials, "_largest_message", interrupted)
    server = examine()
    assert (server.code, server.marks["Ping"], server.left) == (130, "ok", [])


@pytest.mark.parametrize(
    ("prepare", "cure"),
    [
        (failing("GET", "/channels/*", status=403, code=50001), "oauth2/authorize"),
        (lambda _: SimpleNamespace(id=5), "no channel 5"),
        (lambda server: server.guild.create_forum_channel("games"), "text channel"),
    ],
)
def test_a_channel_that_cannot_be_tried_is_explained(examine, prepare, cure):
    server = examine(prepare)
    assert server.code == 1 and cure in server.err and "Ping" not in server.marks


@pytest.mark.parametrize("token", ["", TOKEN])
def test_a_missing_or_wrong_token_is_explained(terminal, token):
    code, out, err = terminal("doctor", "--live", 1, DISCORD_TOKEN=token)
    assert code == 1 and "Reset Token" in err and TOKEN not in out + err


@pytest.mark.parametrize("typed", ["42", "<#42>", "https://discord.com/channels/7/42"])
def test_a_channel_is_named_by_its_id_mention_or_link(terminal, monkeypatch, typed):
    asked = []
    monkeypatch.setattr(live_doctor, "examine", lambda _, channel, __: asked.append(channel))
    terminal("doctor", "--live", typed, DISCORD_TOKEN=TOKEN)
    assert asked == [42]


def test_a_channels_name_is_refused(terminal, capsys):
    with pytest.raises(SystemExit):
        terminal("doctor", "--live", "#space-2")
    assert "Copy Link" in capsys.readouterr().err
