"""The Discord client: it hands interactions to the boundary, and sweeps on a timer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord.ext import tasks

from bot.chat import incoming, long_work, sending, threads, tree, wire
from bot.chat.answering import reviser
from bot.chat.boundary import respond
from bot.chat.courier import Courier
from bot.chat.handling import Handling
from bot.chat.throttle import Throttle
from bot.chat.workers import Workers
from bot.jobs.queue import JobQueue
from bot.referee.referee import Referee
from bot.referee.scheduling.sweep import TICK_SECONDS, Sweeper
from bot.ui import asking, completing
from bot.ui.declare import Option, Slash, run_tap
from bot.ui.reply import NewThread, Reply
from storage.records import Shards

log = logging.getLogger(__name__)

GRACE_SECONDS = 20


class RefereeClient(discord.AutoShardedClient):
    def __init__(self, referee: Referee, **sharding: Any) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **sharding,
        )
        self.referee = referee
        self.tree = tree.build_tree(self, self._on_command, self._on_autocomplete)
        self._workers = Workers()
        # A post takes several small tasks, and each would queue behind every waiting command.
        self._courier_workers = Workers()
        self._courier = Courier(self, referee, self._courier_workers)
        self._queue = JobQueue()
        self._sweep_workers = Workers(threads=1)
        self._sweep_courier = Courier(self, referee, self._sweep_workers)
        self._being_swept: set[int] = set()
        self._sweeper = Sweeper(referee)
        self._throttle = Throttle(referee.clock)
        self._under_way: set[asyncio.Task[None]] = set()

    async def setup_hook(self) -> None:
        self.add_dynamic_items(wire.Component)
        settings, key = self.referee.store.settings, f"commands:{self.application_id}"
        digest = tree.digest(self.tree)
        # Discord rations syncs. Asking it too notices commands that were wiped behind our back.
        if (
            await self._workers.run(settings.get, key) != digest
            or not await self.tree.fetch_commands()
        ):
            await self.tree.sync()
            await self._workers.run(settings.put, key, digest)

    async def close(self) -> None:
        """Finish what is under way, then hang up."""
        if not self._queue.stopping:
            self._queue.stop()
            self._sweep.cancel()
            if self._under_way:
                await asyncio.wait(self._under_way, timeout=GRACE_SECONDS)
        await super().close()
        self._workers.close()
        self._courier_workers.close()
        self._queue.close()
        self._sweep_workers.close()
        self.referee.store.database.close()

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)
        return task

    # Interactions

    async def _on_command(
        self, interaction: discord.Interaction, command: Slash, options: dict[str, Any]
    ) -> None:
        async def work(handling: Handling) -> Reply:
            given = await incoming.plain_values(interaction, options, handling.await_turn)
            return await handling.run(asking.run_command, command, given)

        await self._serve(interaction, work)

    async def on_tap(
        self, interaction: discord.Interaction, tap_id: str, picked: list[str]
    ) -> None:
        await self._serve(interaction, lambda handling: handling.run(run_tap, tap_id, *picked))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            submitted = wire.answers(interaction)
            await self._serve(interaction, lambda handling: handling.run(asking.submit, *submitted))

    async def _on_autocomplete(
        self, interaction: discord.Interaction, command: Slash, option: Option, typed: str
    ) -> dict[str, str]:
        context = incoming.context(self.referee, interaction)
        return await self._workers.run(completing.suggestions, context, command, option, typed)

    async def _serve(
        self, interaction: discord.Interaction, work: Callable[[Handling], Awaitable[Reply]]
    ) -> None:
        person = interaction.user.id

        async def admitted() -> Reply:
            self._queue.require_running()
            self._throttle.admit(person)
            context = incoming.context(self.referee, interaction)
            async with Handling(context, interaction, self._workers, self._queue) as handling:
                reply = await work(handling)
                if reply.thread:
                    return await self._in_thread(interaction, handling, reply.thread)
            return long_work.admitted(self._queue, person, reply) if reply.job else reply

        async def serve() -> None:
            reply, message = await respond(interaction, admitted(), self._courier.follow_up)
            if reply.job and message:
                await long_work.run(
                    self._queue, person, reply, reviser(interaction, reply, message)
                )

        await self._start(serve())

    async def _in_thread(
        self, interaction: discord.Interaction, handling: Handling, wanted: NewThread
    ) -> Reply:
        thread = await threads.open_beside(interaction, wanted.name)
        handling.move_to(thread.id)
        reply, message = await handling.run(wanted.handler), 0
        if not reply.public:
            await threads.archive(thread)
            return reply
        with suppress(*wire.NETWORK_ERRORS):
            channel = self.get_partial_messageable(thread.id)
            post = partial(sending.post, channel, str(interaction.id))
            message = await sending.picture_or_not(post, reply)
        self._start(self._courier.follow_up(reply, message))
        return Reply(f"This channel has a battle already, so yours is in {thread.mention}.")

    # Servers and the clock

    async def on_ready(self) -> None:
        """`guilds` includes those that an outage has made unavailable."""
        referee, present = self.referee, {guild.id for guild in self.guilds}
        total = self.shard_count or 1
        referee.shards = Shards(total, tuple(self.shard_ids or range(total)))
        await self._workers.run(
            referee.store.servers.reconcile, referee.shards, present, referee.clock()
        )
        # Not before: the sweep would purge a server that took the bot back while it was down.
        if not self._sweep.is_running():
            self._sweep.start()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._workers.run(self.referee.store.servers.mark_removed, guild.id, None)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._workers.run(
            self.referee.store.servers.mark_removed, guild.id, self.referee.clock()
        )

    @tasks.loop(seconds=TICK_SECONDS)
    async def _sweep(self) -> None:
        # While Discord is out of reach nobody can play, so that time counts as downtime.
        if not self._sweeper.has_work or self._offline:
            return
        try:
            due = await self._sweep_workers.run(self._sweeper.due_games)
        except Exception:
            log.exception("The sweep failed, and will be tried again")
            return
        # Each battle goes by itself, so that one that Discord keeps waiting delays no other.
        for game in due:
            if game not in self._being_swept:
                self._being_swept.add(game)
                task = self._start(self._sweep_courier.deliver(game))
                task.add_done_callback(partial(self._swept, game))

    def _swept(self, game: int, _task: asyncio.Task[None]) -> None:
        self._being_swept.discard(game)

    @property
    def _offline(self) -> bool:
        return all(shard.is_closed() for shard in self.shards.values())
