"""The bot on the real Discord, from start-up to a clean stop."""

import asyncio
import logging
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.app import create_bot, settle
from bot.chat.access import invite_link
from bot.cli.database import explained_database_errors
from bot.config import GETTING_A_TOKEN, Config
from bot.errors import HostError

log = logging.getLogger(__name__)


class RedactingFormatter(logging.Formatter):
    """Covers tracebacks and other libraries' records too."""

    def __init__(self, config: Config) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._config = config

    def format(self, record: logging.LogRecord) -> str:
        return self._config.redact(super().format(record))


def run(config: Config) -> None:
    if not config.token:
        raise HostError(
            f"DISCORD_TOKEN is not set. {GETTING_A_TOKEN}\n"
            "To try the bot without Discord, run the demo: make demo, or starship-referee demo."
        )
    # The database holds people's ids and the seeds of unfinished battles.
    os.umask(0o077)
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(config))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.getLogger("alembic").setLevel(logging.WARNING)
    with explained_database_errors(config):
        client = create_bot(
            config.database_url, shard_count=config.shard_count, shard_ids=config.shard_ids
        )
        settle()
        asyncio.run(_serve(client, config))


async def _serve(client: discord.Client, config: Config) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        # Windows has no `loop.add_signal_handler`.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    session = asyncio.create_task(_session(client, config))
    session.add_done_callback(lambda _: stop.set())
    await stop.wait()
    ended_by_itself = session.done()
    log.info("Stopping, once what is under way is finished")
    await client.close()
    # A client that is still trying to connect does not notice that it was closed.
    session.cancel()
    await asyncio.gather(session, return_exceptions=True)
    if ended_by_itself:
        session.result()


async def _session(client: discord.Client, config: Config) -> None:
    with explained_discord_errors(config):
        await client.login(config.token)
        print(f"Invite the bot to a server: {invite_link(client)}", flush=True)
        await client.connect()


@contextmanager
def explained_discord_errors(config: Config) -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise HostError(f"Discord did not accept DISCORD_TOKEN. {GETTING_A_TOKEN}") from None
    except discord.ConnectionClosed as error:
        raise HostError(
            f"Discord closed the connection with code {error.code}. "
            "4004 means that the token was reset; 4010 and 4011, that SHARD_COUNT is wrong."
        ) from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        cause = config.redact(str(error) or type(error).__name__)
        raise HostError(
            f"I could not connect to Discord: {cause}\nCheck the network, and try again."
        ) from None
