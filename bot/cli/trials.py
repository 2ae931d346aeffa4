"""What the live doctor tries in a channel, by the means that the bot itself uses."""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from secrets import token_hex
from statistics import median
from typing import Any, NoReturn

import discord

from bot.chat import access, sending, threads, tree, wire
from bot.errors import HostError
from bot.render import picture, replay
from bot.ui.paging import in_rows
from bot.ui.reply import MENU_OPTIONS, Button, Menu, MenuEntry, Picture, Reply
from rules.engine.scenario.bundled import scenarios
from rules.registry import RULE_SETS

_TITLE = "Starship Referee is testing this channel"
_LONGEST_TEXT, _LONGEST_ID = 4000, 100
_SLOWEST_ROUND_TRIP = 1.0
"""In seconds. Of the three that a reply has, the work may take one and the upload another."""


class Remark(Exception):
    """The trial did not pass, but the bot can be played all the same."""


@dataclass
class Trials:
    """Each gives what it found, or raises. They leave their messages for `clean_up`."""

    client: discord.Client
    channel: discord.abc.GuildChannel | discord.Thread
    parent: discord.abc.GuildChannel
    """The channel, or the one that holds it if it is a thread."""
    _posted: list[discord.PartialMessage] = field(default_factory=list)
    _thread: discord.Thread | None = None

    def by_subject(self) -> dict[str, Callable[[], Awaitable[str]]]:
        return {
            "Application": self._application,
            "Permissions": self._permissions,
            "Ping": self._ping,
            "Largest message": self._largest_message,
            "Edit into components": self._edit,
            "Kept picture": self._kept_picture,
            "Replay": self._replay,
            "Thread": self._open_thread,
            "Commands": self._commands,
            "Round trip": self._round_trip,
            "Clean-up": self.clean_up,
        }

    async def _post(self, reply: Reply, where: int = 0) -> discord.PartialMessage:
        channel = self.client.get_partial_messageable(where or self.channel.id)
        self._posted.append(
            channel.get_partial_message(await sending.post(channel, token_hex(8), reply))
        )
        return self._posted[-1]

    async def _application(self) -> str:
        if (await self.client.application_info()).interactions_endpoint_url:
            raise HostError(
                "no command can reach the bot. In the developer portal, under General "
                "Information, empty Interactions Endpoint URL."
            )
        return "commands come by the gateway"

    async def _permissions(self) -> str:
        assert self.client.user
        granted = self.parent.permissions_for(
            await self.parent.guild.fetch_member(self.client.user.id)
        )
        wanted = (name for name, needed in access.PERMISSIONS if needed)
        if missing := access.lacking(granted, wanted):
            raise HostError(f"the bot lacks {', '.join(missing)}. {access.GRANTING}")
        return "the bot has all that it needs here"

    async def _ping(self) -> str:
        application = await self.client.application_info()
        owner = (application.team and application.team.owner_id) or application.owner.id
        await self._post(Reply(f"<@{owner}> {_TITLE}.", plain=True, users=[owner]))
        return "sent to the application's owner"

    async def _largest_message(self) -> str:
        """Forty components: the text, the picture, three menus and 26 buttons, with their rows."""
        ids = (f"{number:0{_LONGEST_ID}}" for number in range(29))
        entries = [MenuEntry(f"{n:0{_LONGEST_ID}}", *["x" * 100] * 2) for n in range(MENU_OPTIONS)]
        menus = [Menu(_TITLE, next(ids), entries) for _ in range(3)]
        rows = [*menus, *in_rows([Button("Test", tap) for tap in ids])]
        await self._post(Reply(_TITLE.ljust(_LONGEST_TEXT, "."), rows, _template()))
        return f"{_LONGEST_TEXT:,} characters, 40 components and a picture"

    async def _laid_out(self) -> tuple[discord.Message, Reply]:
        call = await self._post(Reply(f"{_TITLE}.", [[Button("Test", "0")]], plain=True))
        result = Reply(f"{_TITLE}.", picture=_template())
        return await call.edit(**wire.message(result, editing=True)), result

    async def _edit(self) -> str:
        message, _ = await self._laid_out()
        if not message.flags.components_v2:
            raise HostError("Discord left the post as plain text. Please report this.")
        return "a turn call became a result with a picture"

    async def _kept_picture(self) -> str:
        message, result = await self._laid_out()
        if shown := wire.attached(message):
            changes = wire.message(replace(result, text=f"{_TITLE}…"), editing=True, kept=shown)
            try:
                if wire.attached(await message.edit(**changes)) == shown:
                    return "an edit kept it by its id"
            except discord.HTTPException as error:
                if error.status != 400:
                    raise
        raise Remark("Discord did not keep it by its id, so taps are slower. Please report this.")

    async def _replay(self) -> str:
        moments = [_moment()] * 2
        webp = replay.animate(moments, ("Test", ""), picture.PLAIN)
        await self._post(Reply(f"{_TITLE}.", picture=Picture(webp, _TITLE, "replay.webp")))
        return "an animated WebP was taken"

    async def _open_thread(self) -> str:
        if not isinstance(self.parent, discord.TextChannel):
            raise Remark("none can be opened here, so /play needs a post that has no battle.")
        self._thread = await threads.create(self.parent, _TITLE)
        # Discord announces it in the bot's name. Without Read Message History this finds nothing.
        async for notice in self.parent.history(limit=10):
            if (
                notice.type is discord.MessageType.thread_created
                and notice.author == self.client.user
                and notice.content == _TITLE
            ):
                self._posted.append(self.parent.get_partial_message(notice.id))
        await self._thread.edit(archived=True)
        await self._post(Reply(f"{_TITLE}.", plain=True), self._thread.id)
        return "opened, archived, and reopened by a post"

    async def _commands(self) -> str:
        synced = await tree.build_tree(self.client, _unheard, _unheard).sync()
        return f"Discord took all {len(synced)}"

    async def _round_trip(self) -> str:
        times = []
        for _ in range(3):
            start = time.perf_counter()
            await self.client.fetch_channel(self.channel.id)
            times.append(time.perf_counter() - start)
        took = f"{1000 * median(times):.0f} ms"
        if median(times) > _SLOWEST_ROUND_TRIP:
            raise Remark(f"{took}, so some replies will be too late. Try another network or host.")
        return took

    async def clean_up(self) -> str:
        posted, thread, left = self._posted, self._thread, []
        self._posted, self._thread = [], None
        for message in posted:
            if not await _is_deleted(message):
                left.append(f"message {message.id}")
        if thread and not await _is_deleted(thread):
            await threads.archive(thread)
            left.append("the thread, which takes Manage Threads")
        if left:
            raise Remark(f'delete by hand {"; ".join(left)}. Search for "{_TITLE}".')
        return "everything that was posted is deleted"


async def _is_deleted(made: discord.PartialMessage | discord.Thread) -> bool:
    with suppress(*wire.NETWORK_ERRORS):
        with suppress(discord.NotFound):
            await made.delete()
        return True
    return False


async def _unheard(*_: Any) -> NoReturn:
    raise AssertionError("No command arrives without the gateway")


def _moment() -> replay.Moment:
    rules = next(iter(RULE_SETS.values()))
    battle = next(iter(scenarios(rules).values())).battle(rules)
    return replay.Moment(battle, next(iter(battle.ships)), ())


def _template() -> Picture:
    return Picture(picture.draw(*_moment()), _TITLE, "template.jpg")
