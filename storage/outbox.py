"""Posts that are owed. They are written with their step and marked done after sending."""

import json
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from storage.database import Database
from storage.records import Game, Holdup, Post, PostKind, Shards
from storage.servers import in_shards
from storage.tables import BATTLE, POST, STEP

LEASE_SECONDS = 120
"""How long a claimed post is left to its sender before anyone tries again."""

_PENDING = (POST.c.battle == bindparam("game"), POST.c.due_at.is_not(None))
_OLDEST = select(POST).where(*_PENDING).order_by(POST.c.id).limit(1)
_ADD = insert(POST)
_UPDATE = update(POST).where(POST.c.id == bindparam("post"))
_CLAIM = _UPDATE.where(POST.c.attempts == bindparam("tried"), POST.c.due_at.is_not(None))

_SENT = (
    select(POST)
    .where(POST.c.battle == bindparam("game"), POST.c.message.is_not(None))
    .order_by(POST.c.id)
)
_GATHERED = _SENT.where(POST.c.gather == bindparam("key"))
_OUTDATED = _SENT.where(
    POST.c.gather.not_in(bindparam("keys", expanding=True)), POST.c.revision <= bindparam("up_to")
)
_HELD_UP = (
    select(POST.c.battle, POST.c.holdup)
    .join(BATTLE, BATTLE.c.id == POST.c.battle)
    .where(BATTLE.c.channel == bindparam("at"), POST.c.due_at >= 0, POST.c.holdup.is_not(None))
    .order_by(POST.c.battle.desc())
    .limit(1)
)


class Sent(NamedTuple):
    """A message that posts with one key have shared."""

    message: int
    key: str
    since: int
    """The revision with which it began."""
    results: list[int]
    """The revisions that it tells of. Without any, it only calls or reminds."""


def _by_message(rows: Sequence[Row[Any]]) -> list[Sent]:
    found: dict[int, Sent] = {}
    for row in rows:
        sent = found.setdefault(row.message, Sent(row.message, row.gather, row.revision, []))
        if row.kind == PostKind.RESULT:
            sent.results.append(row.revision)
    return list(found.values())


def enqueue(connection: Connection, game: Game, posts: Sequence[Post], now: float) -> None:
    for post in posts:
        connection.execute(_ADD, {**_row(game, post), "due_at": now})


def _row(game: Game, post: Post) -> dict[str, object]:
    return {
        "battle": game.id,
        "revision": game.revision,
        "kind": post.kind.value,
        "people": json.dumps(post.people),
        "gather": post.gather,
        "attempts": 0,
    }


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    def claim(self, game: int, now: float) -> Post | None:
        """Take a battle's oldest post, unless it is being sent: that keeps them in order."""
        with self._database.transaction() as connection:
            row = connection.execute(_OLDEST, {"game": game}).first()
            if not row or row.due_at > now:
                return None
            lease = {"attempts": row.attempts + 1, "due_at": now + LEASE_SECONDS, "holdup": None}
            if not connection.execute(
                _CLAIM, {"post": row.id, "tried": row.attempts, **lease}
            ).rowcount:
                return None
        people = tuple(json.loads(row.people))
        return Post(PostKind(row.kind), people, row.gather, row.revision, row.id, row.attempts + 1)

    def add(self, game: Game, posts: Sequence[Post], now: float) -> None:
        with self._database.transaction() as connection:
            enqueue(connection, game, posts, now)

    def owes(self, game: int) -> bool:
        with self._database.transaction() as connection:
            return connection.execute(_OLDEST, {"game": game}).first() is not None

    def mark_done(self, post: Post, message: int | None, in_place_of: int | None = None) -> None:
        """Only a message that will be edited or deleted is remembered."""
        with self._database.transaction() as connection:
            if in_place_of and message not in (None, in_place_of):
                same = update(POST).filter_by(gather=post.gather, message=in_place_of)
                connection.execute(same.values(message=message))
            if post.gather and message:
                connection.execute(_UPDATE, {"post": post.id, "due_at": None, "message": message})
            else:
                connection.execute(delete(POST).filter_by(id=post.id))

    def postpone(self, post: Post, until: float, holdup: Holdup) -> None:
        with self._database.transaction() as connection:
            connection.execute(_UPDATE, {"post": post.id, "due_at": until, "holdup": holdup.value})

    def held_up(self, channel: int) -> tuple[int, Holdup] | None:
        """The channel's battle whose posts are not going out, and why."""
        with self._database.transaction() as connection:
            row = connection.execute(_HELD_UP, {"at": channel}).first()
        return (row.battle, Holdup(row.holdup)) if row else None

    def hasten(self, game: int, now: float) -> None:
        """Have a postponed post tried again at once."""
        postponed = update(POST).where(*_PENDING, POST.c.holdup.is_not(None))
        with self._database.transaction() as connection:
            connection.execute(postponed.values(due_at=now), {"game": game})

    def bring_forward(self, shards: Shards, now: float) -> None:
        """Make every owed post due, for the clock that set their times was wrong."""
        ours = select(BATTLE.c.id).where(in_shards(BATTLE.c.guild, shards))
        late = update(POST).where(POST.c.due_at > now, POST.c.battle.in_(ours))
        with self._database.transaction() as connection:
            connection.execute(late.values(due_at=now))

    def prune(self) -> None:
        """Forget the messages of past turns and of ended battles, which are not edited again."""
        sent, latest = STEP.alias(), STEP.alias()
        current = (
            select(BATTLE.c.id)
            .join(
                latest, (latest.c.battle == BATTLE.c.id) & (latest.c.revision == BATTLE.c.revision)
            )
            .join(sent, (sent.c.battle == BATTLE.c.id) & (sent.c.turn == latest.c.turn))
            .where(BATTLE.c.id == POST.c.battle, sent.c.revision == POST.c.revision)
            .where(BATTLE.c.live_channel.is_not(None))
        )
        with self._database.transaction() as connection:
            connection.execute(delete(POST).where(POST.c.due_at.is_(None), ~current.exists()))

    def record(self, game: Game, post: Post, message: int) -> None:
        """Note a message that went out as a reply, in place of its step's post of that kind."""
        same = delete(POST).filter_by(battle=game.id, revision=game.revision, gather=post.gather)
        with self._database.transaction() as connection:
            connection.execute(same)
            connection.execute(_ADD, {**_row(game, post), "message": message})

    def gathered(self, game: Game, key: str) -> Sent | None:
        """The latest message that was sent under a key."""
        with self._database.transaction() as connection:
            rows = connection.execute(_GATHERED, {"game": game.id, "key": key}).all()
        return next(reversed(_by_message(rows)), None)

    def take_outdated(self, game: Game, keys: Collection[str]) -> list[Sent]:
        """Forget the messages under any other key, once no post is owed that could edit them."""
        others = {"game": game.id, "keys": list(keys), "up_to": game.revision}
        with self._database.transaction() as connection:
            rows = connection.execute(_OUTDATED, others).all()
            if not rows or connection.execute(_OLDEST, {"game": game.id}).first():
                return []
            connection.execute(delete(POST).where(POST.c.id.in_([row.id for row in rows])))
        return _by_message(rows)

    def alarms(self, shards: Shards) -> dict[int, float]:
        """When each battle that is owed a post should be tried."""
        # A battle's oldest post holds back the rest, so its time wins.
        query = (
            select(POST.c.battle, POST.c.due_at)
            .join(BATTLE, BATTLE.c.id == POST.c.battle)
            .where(POST.c.due_at >= 0, in_shards(BATTLE.c.guild, shards))
            .order_by(POST.c.id.desc())
        )
        with self._database.transaction() as connection:
            return {row.battle: row.due_at for row in connection.execute(query)}
