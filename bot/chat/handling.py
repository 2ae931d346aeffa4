"""Running one interaction's handler on a thread, and its errands off it."""

from contextlib import AsyncExitStack
from dataclasses import replace
from typing import Any

import discord

from bot.chat import membership
from bot.chat.access import Access
from bot.chat.workers import Workers
from bot.jobs.queue import UPLOADS, JobQueue
from bot.ui import asking
from bot.ui.context import Context
from bot.ui.declare import Handler
from bot.ui.errands import Errand, NotRun, RollCall
from bot.ui.reply import Reply
from rules.engine.errors import Refusal

_MOST_RUNS = 8


class Handling(AsyncExitStack):
    """A turn among the uploads is held until the exit, so it covers what is done with the file."""

    def __init__(
        self, context: Context, interaction: discord.Interaction, workers: Workers, queue: JobQueue
    ) -> None:
        super().__init__()
        self._context, self._workers, self._queue = context, workers, queue
        self._guild, self._access = interaction.guild, Access.of(interaction)
        self._has_turn = False

    async def await_turn(self) -> None:
        if not self._has_turn:
            await self.enter_async_context(self._queue.turn(UPLOADS, self._context.caller.user))
            self._has_turn = True

    def move_to(self, channel: int) -> None:
        caller = self._context.caller
        place = caller.place._replace(channel=channel)
        self._context = replace(self._context, caller=caller._replace(place=place))

    async def run(self, handler: Handler, *args: Any) -> Reply:
        for _ in range(_MOST_RUNS):
            result = await self._workers.run(_handle, self._context, self._access, handler, *args)
            if isinstance(result, Reply):
                return result
            self._context.errands.note(result, await self._outcome(result))
        raise RuntimeError("The handler asks for a new errand each time that it is run")

    async def _outcome(self, errand: Errand) -> Any:
        if isinstance(errand, RollCall):
            return await membership.departed(self._guild, errand.users)
        await self.await_turn()
        return await self._queue.opened(errand.work, *errand.args)


def _handle(context: Context, access: Access, handler: Handler, *args: Any) -> Reply | Errand:
    """Run a handler. If this channel's posts are held up, say why, and have them tried again."""
    outbox = context.referee.store.outbox
    if held_up := outbox.held_up(context.caller.place.channel):
        outbox.hasten(held_up[0], context.referee.clock())
    try:
        reply = handler(context, *args)
    except NotRun as stopped:
        return stopped.errand
    except Refusal as refusal:
        reply = asking.refused(asking.fitted(refusal, context.referee, context.caller))
    if not held_up:
        return reply
    game, holdup = held_up
    return replace(reply, notice=access.notice(holdup), follow_up=[game, *reply.follow_up])
