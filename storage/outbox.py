"""Posts that are owed. They are written with their step and marked done after sending."""

import json
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy.orm import aliased
from sqlmodel import Session, and_, bindparam, col, delete, select, update

from storage.database import Storing
from storage.records import Game, Holdup, Post, PostKind, Shards
from storage.servers import in_shards
from storage.tables import BattleRow, PostRow, StepRow

LEASE_SECONDS = 120
"""How long a claimed post is left to its sender before anyone tries again."""

_OWED = col(PostRow.due_at).is_not(None)
_HELD_UP = and_(col(PostRow.due_at) >= 0, col(PostRow.holdup).is_not(None))
_POSTS = select(PostRow).order_by(col(PostRow.id))
_SENT = _POSTS.where(col(PostRow.message).is_not(None))
# Every action runs these, and building a statement costs more than running it.
_OLDEST_OWED = _POSTS.where(
    PostRow.battle == bindparam("game"), col(PostRow.id) > bindparam("after"), _OWED
).limit(1)
_HELD_UP_IN_CHANNEL = (
    select(PostRow)
    .join(BattleRow)
    .where(BattleRow.channel == bindparam("channel"), _HELD_UP)
    .order_by(col(PostRow.battle).desc())
)
_THIS_POST = col(PostRow.id) == bindparam("post")
_CHANGE = update(PostRow).where(_THIS_POST).execution_options(dml_strategy="core_only")
_UNCLAIMED = _CHANGE.where(col(PostRow.attempts) == bindparam("tried"), _OWED)
_DELETE = delete(PostRow).where(_THIS_POST).execution_options(dml_strategy="core_only")
_THEN = aliased(StepRow)
_OF_THIS_TURN = select(BattleRow.id).where(
    BattleRow.id == PostRow.battle,
    col(BattleRow.live_channel).is_not(None),
    and_(StepRow.battle == BattleRow.id, StepRow.revision == BattleRow.revision),
    and_(_THEN.battle == BattleRow.id, _THEN.revision == PostRow.revision),
    _THEN.turn == StepRow.turn,
)


class Sent(NamedTuple):
    """A message that posts with one key have shared."""

    message: int
    key: str
    since: int
    """The revision with which it began."""
    results: list[int]
    """The revisions that it tells of. Without any, it only calls or reminds."""


def post_row(game: Game, post: Post, **state: Any) -> PostRow:
    return PostRow(
        battle=game.id,
        revision=game.revision,
        kind=post.kind.value,
        people=json.dumps(post.people),
        gather=post.gather,
        **state,
    )


class Outbox(Storing):
    def claim(self, game: int, now: float, beside: Post | None = None) -> Post | None:
        """Take a battle's oldest post, unless it is being sent: that keeps them in order.

        `beside` is an edit that the caller is sending. It holds back only its own message's posts.
        """
        with self.database.session() as session:
            row = _oldest_owed(session, game, after=beside.id if beside else 0)
            if not row or (row.due_at or 0) > now or (beside and row.gather == beside.gather):
                return None
            people, attempts = tuple(json.loads(row.people)), row.attempts + 1
            lease = {"attempts": attempts, "due_at": now + LEASE_SECONDS, "holdup": None}
            as_read = {"post": row.id, "tried": row.attempts}
            if not session.exec(_UNCLAIMED, params=as_read | lease).rowcount:
                return None
        return Post(PostKind(row.kind), people, row.gather, row.revision, row.id, attempts)

    def add(self, game: Game, posts: Sequence[Post], now: float) -> None:
        with self.database.session() as session:
            session.add_all(post_row(game, post, due_at=now) for post in posts)

    def owes(self, game: int) -> bool:
        with self.database.session() as session:
            return _oldest_owed(session, game) is not None

    def mark_done(self, post: Post, message: int | None, in_place_of: int | None = None) -> None:
        """Only a message that will be edited or deleted is remembered."""
        with self.database.session() as session:
            if in_place_of and message not in (None, in_place_of):
                same = update(PostRow).filter_by(gather=post.gather, message=in_place_of)
                session.exec(same.values(message=message))
            if post.gather and message:
                session.exec(_CHANGE, params={"post": post.id, "due_at": None, "message": message})
            else:
                session.exec(_DELETE, params={"post": post.id})

    def postpone(self, post: Post, until: float, holdup: Holdup) -> None:
        with self.database.session() as session:
            session.exec(_CHANGE, params={"post": post.id, "due_at": until, "holdup": holdup.value})

    def held_up(self, channel: int) -> tuple[int, Holdup] | None:
        """The channel's battle whose posts are not going out, and why."""
        with self.database.session() as session:
            row = session.exec(_HELD_UP_IN_CHANNEL, params={"channel": channel}).first()
        return (row.battle, Holdup(row.holdup or "")) if row else None

    def hasten(self, game: int, now: float) -> None:
        """Have a postponed post tried again at once."""
        with self.database.session() as session:
            session.exec(update(PostRow).filter_by(battle=game).where(_HELD_UP).values(due_at=now))

    def bring_forward(self, shards: Shards, now: float) -> None:
        """Make every owed post due, for the clock that set their times was wrong."""
        ours = select(BattleRow.id).where(in_shards(BattleRow.guild, shards))
        late = update(PostRow).where(col(PostRow.due_at) > now, col(PostRow.battle).in_(ours))
        with self.database.session() as session:
            session.exec(late.values(due_at=now))

    def prune(self) -> None:
        """Forget the messages of past turns and of ended battles, which are not edited again."""
        with self.database.session() as session:
            session.exec(delete(PostRow).where(~_OWED, ~_OF_THIS_TURN.exists()))

    def record(self, game: Game, post: Post, message: int) -> None:
        """Note a message that went out as a reply, in place of its step's post of that kind."""
        same = delete(PostRow).filter_by(battle=game.id, revision=game.revision, gather=post.gather)
        with self.database.session() as session:
            session.exec(same)
            session.add(post_row(game, post, message=message))

    def gathered(self, game: Game, key: str) -> Sent | None:
        """The latest message that was sent under a key."""
        with self.database.session() as session:
            rows = session.exec(_SENT.filter_by(battle=game.id, gather=key)).all()
        return next(reversed(_by_message(rows)), None)

    def take_outdated(self, game: Game, keys: Collection[str]) -> list[Sent]:
        """Forget the messages under any other key, once no post is owed that could edit them."""
        so_far = _SENT.where(PostRow.battle == game.id, PostRow.revision <= game.revision)
        with self.database.session() as session:
            rows = [row for row in session.exec(so_far) if row.gather not in keys]
            if not rows or _oldest_owed(session, game.id):
                return []
            session.exec(delete(PostRow).where(col(PostRow.id).in_(row.id for row in rows)))
        return _by_message(rows)

    def alarms(self, shards: Shards) -> dict[int, float]:
        """When each battle that is owed a post should be tried."""
        # A battle's oldest post holds back the rest, so its time wins.
        query = (
            select(PostRow.battle, PostRow.due_at)
            .join(BattleRow)
            .where(col(PostRow.due_at) >= 0, in_shards(BattleRow.guild, shards))
            .order_by(col(PostRow.id).desc())
        )
        with self.database.session() as session:
            return {game: due_at or 0 for game, due_at in session.exec(query)}


def _oldest_owed(session: Session, game: int, after: int = 0) -> PostRow | None:
    return session.exec(_OLDEST_OWED, params={"game": game, "after": after}).first()


def _by_message(rows: Sequence[PostRow]) -> list[Sent]:
    found: dict[int, Sent] = {}
    for row in rows:
        message = row.message or 0
        sent = found.setdefault(message, Sent(message, row.gather, row.revision, []))
        if row.kind == PostKind.RESULT:
            sent.results.append(row.revision)
    return list(found.values())
