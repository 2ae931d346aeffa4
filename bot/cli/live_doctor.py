"""Checks on Discord itself. They never open the gateway, so a running bot is not disturbed."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

import discord

from bot.chat import access, wire
from bot.cli.findings import FAILED, NOTE, OK, Finding
from bot.cli.run import explained_discord_errors
from bot.cli.trials import Remark, Trials
from bot.config import Config
from bot.errors import HostError

BY_EYE = """Left to check by eye:
  1. The ping reached the application's owner, with its words in the notification.
  2. With the bot running, typing / lists its commands. Reload Discord if it does not.
  3. After /play, the picture can be read on a phone, and changes as you tap.
  4. After that fight, Replay plays."""

_SECONDS_A_TRIAL = 60
"""discord.py sleeps through a rate limit, however long."""
_BLOCKED = "A moderator can exempt the bot from AutoMod."
_CURES = {
    30034: "Discord's 200 new commands a day are spent. Try again tomorrow.",
    40005: "The file is too large for this server. Please report this.",
    50001: access.GRANTING,
    50013: access.GRANTING,
    50083: "The thread is locked. A moderator can unlock it.",
    160005: "The thread is locked. A moderator can unlock it.",
    160006: "The server has too many active threads. A moderator can close some.",
    200000: _BLOCKED,
    200001: _BLOCKED,
    400001: "Discord has limited file uploads on this server. Its owner can ask Discord why.",
}
"""By Discord's error code."""


def examine(config: Config, channel: int, tell: Callable[[Finding], None]) -> None:
    """Each finding is told as it is made."""

    async def session() -> None:
        async with _logged_in(config) as client:
            tell(Finding(OK, "Login", f"as {client.user}"))
            trials = await _trials_in(client, channel)
            tell(Finding(OK, "Channel", f"#{trials.channel.name} in {trials.parent.guild.name}"))
            try:
                for subject, trial in trials.by_subject().items():
                    mark, detail = await _attempt(trial)
                    tell(Finding(mark, subject, config.redact(detail)))
            finally:
                with suppress(Remark):
                    await trials.clean_up()

    with explained_discord_errors(config):
        asyncio.run(session())


@asynccontextmanager
async def _logged_in(config: Config) -> AsyncIterator[discord.Client]:
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(config.token)
        yield client


async def _trials_in(client: discord.Client, number: int) -> Trials:
    try:
        channel = await client.fetch_channel(number)
    except discord.NotFound:
        raise HostError(f"Discord knows no channel {number}. Copy its link again.") from None
    except discord.Forbidden:
        raise HostError(
            "The bot cannot see that channel. Grant it View Channel there, or if it is not on "
            f"that server, invite it: {access.invite_link(client)}"
        ) from None
    if not isinstance(channel, discord.TextChannel | discord.VoiceChannel | discord.Thread):
        raise HostError("No battle can be fought there. Name a server's text channel or a thread.")
    # Without the gateway, a channel knows its server's roles only if it is fetched through it.
    guild = await client.fetch_guild(channel.guild.id)
    parent = await guild.fetch_channel(
        channel.parent_id if isinstance(channel, discord.Thread) else number
    )
    assert not isinstance(parent, discord.Thread)
    return Trials(client, channel, parent)


async def _attempt(trial: Callable[[], Awaitable[str]]) -> tuple[str, str]:
    try:
        async with asyncio.timeout(_SECONDS_A_TRIAL):
            return OK, await trial()
    except Remark as remark:
        return NOTE, str(remark)
    except HostError as failure:
        return FAILED, str(failure)
    except wire.NETWORK_ERRORS as error:
        return FAILED, f"{str(error) or 'no answer'}\n{_cure(error)}"


def _cure(error: Exception) -> str:
    if not isinstance(error, discord.HTTPException):
        return "Check the network, and try again."
    if error.status == 429 or error.status >= 500:
        return "Discord is busy or in trouble. Try again in a few minutes."
    return _CURES.get(error.code, "The bot expects Discord to take this. Please report it.")
