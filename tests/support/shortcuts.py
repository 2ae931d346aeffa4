"""What every bot would work out alike is worked out once, and nothing waits without need."""

import asyncio
from functools import cache, partial

import discord
import simcord
from sqlalchemy import event

from bot.chat import tree
from bot.referee.referee import retrying
from storage import database
from tests.support.images import encoded

_build_tree, _digest, _engine = tree.build_tree, cache(tree.digest), database._engine
_BLANK = encoded(size=(8, 8), kind="JPEG")


def take(monkeypatch):
    monkeypatch.setattr(tree, "build_tree", _tree_of_shared_commands)
    monkeypatch.setattr(tree, "digest", _shared_digest)
    # The bot has no use for the objects that discord.py makes of a sync's answer.
    monkeypatch.setattr("discord.app_commands.tree.AppCommand", dict)
    # simcord looks this often whether the bot has finished, and otherwise twenty times a second.
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.003)
    monkeypatch.setattr(database, "_engine", _hasty_engine)
    # A busy machine must not turn a reply into a deferred one.
    monkeypatch.setattr("bot.chat.boundary.PATIENCE_SECONDS", 3600)


def unpainted(*what_is_drawn):
    """Stands in for a template: a blank, whose bytes differ whenever the picture would."""
    return _BLANK + str(hash(what_is_drawn)).encode()


async def run_on_the_loop(_workers, work, /, *args, **kwargs):
    """Handing a handler to a thread and back costs a quarter of a command."""
    await asyncio.sleep(0)
    return retrying(partial(work, *args, **kwargs))


def _tree_of_shared_commands(client, _run, _complete):
    shared = _shared_tree()
    own = discord.app_commands.CommandTree(client, allowed_installs=shared.allowed_installs)
    for command in shared.get_commands():
        own.add_command(command)
    return own


@cache
def _shared_tree():
    shared = _build_tree(
        discord.Client(intents=discord.Intents(guilds=True)),
        lambda interaction, *rest: interaction.client._on_command(interaction, *rest),
        lambda interaction, *rest: interaction.client._on_autocomplete(interaction, *rest),
    )
    for command in shared.get_commands():
        command.to_dict = partial(lambda payload, _tree: payload, command.to_dict(shared))
    return shared


def _shared_digest(_tree):
    return _digest(_shared_tree())


class _Statements(dict):
    """Compiled SQL. SQLAlchemy's keys begin with a dialect, of which each engine has its own."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


_STATEMENTS = _Statements()


def _hasty_engine(address):
    engine = _engine(address)
    engine.update_execution_options(compiled_cache=_STATEMENTS)
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", lambda opened, _: opened.execute("PRAGMA synchronous=OFF"))
    return engine
