"""Sending what a battle owes its channel, and taking the automatic steps between."""

import logging
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.chat import wire
from bot.chat.messages.posts import Letter, compose
from bot.chat.reply import Reply
from bot.chat.wire import NETWORK_ERRORS
from bot.chat.workers import Workers
from bot.referee import automatic, delivery
from bot.referee.referee import Referee
from bot.referee.sitting import visit
from storage.errors import Unavailable
from storage.records import Place, Post

log = logging.getLogger(__name__)


# A new message reopens an archived thread, so "archived" in answer to one means locked too.
_LOCKED_THREAD = (160005, 50083)
# The message is deleted, its thread is archived, or it is too old to be edited again.
_BEYOND_EDITING = (10008, 50083, 30046)


class _Errand(NamedTuple):
    post: Post
    place: Place
    letter: Letter


class Courier:
    def __init__(self, client: discord.Client, referee: Referee, workers: Workers) -> None:
        self._client = client
        self._referee = referee
        self._workers = workers

    async def deliver(self, game: int) -> None:
        """Whatever is left undone here is in the database, and a later sweep finds it."""
        try:
            while True:
                while errand := await self._workers.run(self._next_errand, game):
                    await self._run(game, errand)
                if not await self._workers.run(automatic.advance, self._referee, game):
                    return
        except Exception:
            log.exception("Battle %s could not be moved on", game)

    def _next_errand(self, game: int) -> _Errand | None:
        referee = self._referee
        post = referee.store.outbox.claim(game, referee.clock())
        sitting = post and visit(referee, game)
        if not (post and sitting):
            return None
        try:
            letter = compose(sitting, post)
        except Unavailable:
            raise
        except Exception:
            log.exception("Post %s could not be written, and is dropped", post.id)
            letter = Letter()
        return _Errand(post, sitting.game.place, letter)

    async def _run(self, game: int, errand: _Errand) -> None:
        referee, run, post = self._referee, self._workers.run, errand.post
        try:
            message = await self._send(errand)
        except NETWORK_ERRORS as error:
            log.warning("Post %s was not delivered: %s", post.id, error)
            status = error.status if isinstance(error, discord.HTTPException) else 503
            if status in (403, 404) or getattr(error, "code", 0) in _LOCKED_THREAD:
                await run(delivery.give_up, referee, game)
            elif status in (400, 413):
                await run(referee.store.outbox.mark_done, post, None)
            else:
                await run(delivery.retry_later, referee, post)
        else:
            await run(referee.store.outbox.mark_done, post, message)

    async def _send(self, errand: _Errand) -> int | None:
        post, place, letter = errand
        if not letter.reply:
            return None
        channel = self._client.get_partial_messageable(place.channel, guild_id=place.guild)
        if letter.edits:
            arguments, files = wire.message(letter.reply)
            try:
                await channel.get_partial_message(letter.edits).edit(attachments=files, **arguments)
                return letter.edits
            except discord.HTTPException as error:
                if error.code not in _BEYOND_EDITING:
                    raise
        message = await _post(channel, letter.reply, f"post {post.id}")
        if letter.postscript:
            # The call names these people already, and a retry would ping the others again.
            with suppress(*NETWORK_ERRORS):
                await _post(channel, letter.postscript, f"postscript {post.id}")
        return message


async def _post(channel: discord.PartialMessageable, reply: Reply, nonce: str) -> int:
    """Discord drops a message whose nonce it has just seen, so a quick retry does no harm."""
    arguments, files = wire.message(reply)
    sent: discord.Message = await channel.send(
        files=files, nonce=nonce, silent=reply.silent, **arguments
    )
    return sent.id
