"""Sending what a battle owes its channel, and taking the automatic steps between."""

import asyncio
import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import discord

from bot.chat import notes, sending, threads
from bot.chat.editing import PostEditor
from bot.chat.posts import Outgoing, bare, closed, compose
from bot.chat.wire import NETWORK_ERRORS
from bot.chat.workers import Workers
from bot.features.play import fights
from bot.features.profile import deputies
from bot.referee import profiles
from bot.referee.referee import Referee
from bot.referee.scheduling import automatic, delivery
from bot.referee.viewpoint import Viewpoint, load_unattended
from bot.ui.reply import Note, Reply
from storage.errors import Conflict, Unavailable
from storage.records import Holdup, Pace, Place, Post, PostKind

log = logging.getLogger(__name__)

_MOST_POSTS_AND_STEPS = 500
"""At one go. Whatever is left is in the database, where the next sweep finds it."""

# A new message reopens an archived thread, so "archived" in answer to one means locked too.
_LOCKED_THREAD = (160005, 50083)
# Cloudflare's block, a passing ban on sending, and too many active threads.
_PASSING = (40333, 40004, 160006)
_TOO_OLD_TO_EDIT, _AUTOMOD = 30046, 200000


class _Delivery(NamedTuple):
    post: Post
    place: Place
    outgoing: Outgoing
    may_be_passed: bool = False
    """An edit keeps its place in the channel, so in a live battle what follows need not wait."""


class _AtRest(NamedTuple):
    """Nothing is owed, and nothing more happens by itself."""

    outdated: list[tuple[Place, Outgoing]]
    """The messages that still call for a turn that is over."""
    vacated: int = 0
    """The channel, if a fight against the bot is over there and no other has begun."""
    relieved: Sequence[Note] = ()
    """For the deputies of those whose absence has run out."""


class Courier:
    def __init__(self, client: discord.Client, referee: Referee, workers: Workers) -> None:
        self._client = client
        self._referee = referee
        self._workers = workers
        self._edit = PostEditor().edit

    async def follow_up(self, reply: Reply, message: int) -> None:
        """Do what a reply leaves to be done. `message` is 0 if it was lost."""
        referee, games = self._referee, list(reply.follow_up)
        if (game := reply.tells_of) and not message:
            await self._workers.run(delivery.owe_reply, referee, game, board=reply.board)
            games.append(game.id)
        elif game and reply.board:
            await self._workers.run(delivery.note_board, referee, game, message)
        await self._tell(reply.notes)
        await asyncio.gather(*map(self.deliver, dict.fromkeys(games)))

    async def _tell(self, told: Sequence[Note]) -> None:
        async def give_up(user: int) -> bool:
            return await self._workers.run(profiles.stop_direct_messages, self._referee, user)

        await asyncio.gather(*(notes.send(self._client, note, give_up) for note in told))

    async def deliver(self, game: int) -> None:
        """A failure here is this battle's alone."""
        try:
            await self._send_all(game, iter(range(_MOST_POSTS_AND_STEPS)))
        except Exception:
            log.exception("Battle %s could not be moved on", game)

    async def _send_all(
        self, game: int, allowance: Iterator[int], beside: Post | None = None
    ) -> None:
        """`beside` is an edit that is under way. Whoever sends that goes on afterwards."""
        for _ in allowance:
            match await self._workers.run(self._next, game, beside):
                case _Delivery(post, may_be_passed=True) as owed if not beside:
                    await asyncio.gather(
                        self._run(game, owed), self._send_all(game, allowance, post)
                    )
                case _Delivery() as owed:
                    await self._run(game, owed)
                case _AtRest(outdated, vacated, relieved):
                    await self._tell(relieved)
                    for place, outgoing in outdated:
                        await self._tidy(place, outgoing)
                    if not beside and (thread := threads.own(self._client, vacated)):
                        await threads.archive(thread)
                    return

    def _next(self, game: int, beside: Post | None) -> _Delivery | _AtRest | None:
        """None if it took an automatic step. It is one task, since each waits behind the others."""
        if owed := self._next_owed(game, beside):
            return owed
        if not (viewpoint := load_unattended(self._referee, game)):
            self._referee.turned_away.discard(game)
            return _AtRest([])
        if _advance(viewpoint):
            return None
        relieved = deputies.relieve_overdue(viewpoint)
        return _AtRest(_answered(viewpoint), _vacated(viewpoint), relieved)

    def _next_owed(self, game: int, beside: Post | None) -> _Delivery | None:
        referee = self._referee
        post = referee.store.outbox.claim(game, referee.clock(), beside)
        viewpoint = post and load_unattended(referee, game)
        if not (post and viewpoint):
            return None
        viewpoint = delivery.as_if_sent(viewpoint, post)
        try:
            outgoing = compose(viewpoint, post)
        except Unavailable:
            raise
        except Exception:
            log.exception("Post %s could not be written in full", post.id)
            outgoing = Outgoing(bare(viewpoint, post))
        live = viewpoint.table.pace is Pace.LIVE and post.attempts == 1
        return _Delivery(post, viewpoint.game.place, outgoing, live and bool(outgoing.edits))

    async def _tidy(self, place: Place, outgoing: Outgoing) -> None:
        """It is not tried again: a call that is left standing does no harm."""
        reply, message = outgoing
        assert message
        channel = self._client.get_partial_messageable(place.channel, guild_id=place.guild)
        with suppress(*NETWORK_ERRORS):
            if reply:
                await sending.picture_or_not(partial(self._edit, channel, message), reply)
            else:
                await channel.get_partial_message(message).delete()

    def _bare(self, game: int, post: Post) -> Reply | None:
        viewpoint = load_unattended(self._referee, game)
        return bare(viewpoint, post) if viewpoint else None

    async def _run(self, game: int, owed: _Delivery) -> None:
        referee, run, post = self._referee, self._workers.run, owed.post
        message = None
        try:
            message = await self._send(game, owed)
        except NETWORK_ERRORS as error:
            log.warning("Post %s was not delivered: %s", post.id, error)
            holdup = _holdup(error)
            # A call is never dropped, for a deadline runs from it.
            if holdup is not Holdup.REJECTED or post.kind in (PostKind.CALL, PostKind.ROUND):
                await run(delivery.retry_later, referee, post, holdup)
                return
        await run(delivery.mark_sent, referee, game, post, message, owed.outgoing.edits)
        if owed.outgoing.reply:
            await self._tell(owed.outgoing.reply.notes)

    async def _send(self, game: int, owed: _Delivery) -> int | None:
        post, place, (reply, edits), _ = owed
        if not reply:
            return None
        channel = self._client.get_partial_messageable(place.channel, guild_id=place.guild)
        if edits:
            try:
                return await sending.picture_or_not(partial(self._edit, channel, edits), reply)
            except discord.HTTPException as error:
                # It is deleted, archived, too old or of another form. Its people know already.
                if error.status not in (400, 404) and error.code != _TOO_OLD_TO_EDIT:
                    raise
                reply = replace(reply, users=(), roles=())
        send = partial(sending.post, channel, f"post {post.id}")
        try:
            message = await sending.picture_or_not(send, reply)
        except discord.HTTPException as error:
            if _holdup(error) is not Holdup.REJECTED:
                raise
            short = await self._workers.run(self._bare, game, post)
            return await send(replace(short, users=reply.users)) if short else None
        await sending.postscripts(channel, f"post {post.id}", reply)
        return message


def _advance(viewpoint: Viewpoint) -> bool:
    try:
        return automatic.advance(viewpoint)
    except (Conflict, Unavailable):
        raise
    except Exception:
        log.exception("An automatic step of battle %s failed", viewpoint.game.id)
        return automatic.stall(viewpoint.referee, viewpoint.game.id)


def _answered(viewpoint: Viewpoint) -> list[tuple[Place, Outgoing]]:
    changes = (closed(viewpoint, sent) for sent in delivery.answered(viewpoint))
    return [(viewpoint.game.place, outgoing) for outgoing in changes if outgoing.edits]


def _vacated(viewpoint: Viewpoint) -> int:
    game, channel = viewpoint.game, viewpoint.game.place.channel
    over = fights.is_quick(game) and fights.is_over(game)
    return channel if over and viewpoint.store.games.id_in(channel) == game.id else 0


def _holdup(error: BaseException) -> Holdup:
    if not isinstance(error, discord.HTTPException) or error.code in _PASSING:
        return Holdup.OUTAGE
    if error.code in _LOCKED_THREAD:
        return Holdup.LOCKED
    if error.status in (400, 413) or error.code == _AUTOMOD:
        return Holdup.REJECTED
    return Holdup.NO_ACCESS if error.status in (403, 404) else Holdup.OUTAGE
