"""The referee's half of sending a post: whom it concerns, and what to do when it fails."""

from bot.referee import waiting
from bot.referee.commit import commit
from bot.referee.quiet import is_quiet
from bot.referee.referee import Referee
from bot.referee.sitting import Sitting, visit
from rules.engine.log import Cause
from storage.records import Pace, Pause, Person, Post, PostKind, Wait

_FIRST_RETRY_SECONDS = 30
_LONGEST_RETRY_SECONDS = 1800


def called(sitting: Sitting) -> list[Wait]:
    return [wait for wait in sitting.table.waits if not waiting.is_excused(sitting, wait)]


def still_awaited(sitting: Sitting, post: Post) -> list[Wait]:
    """The waits that a call or reminder was for, and that are not over yet."""
    if post.kind is PostKind.CALL:
        return [wait for wait in called(sitting) if wait.revision == post.revision]
    return [
        w for w in sitting.table.waits if w.person in post.people and w.revision <= post.revision
    ]


def to_notify(sitting: Sitting, waits: list[Wait]) -> tuple[list[Person], list[Person]]:
    """Those to ping, and those to mention without a sound because it is their night."""
    people = [
        sitting.people[p] for p in dict.fromkeys(w.person for w in waits) if p in sitting.people
    ]
    wanted = [p for p in people if p.profile.pings and p.profile.away_until <= sitting.now]
    posted = sitting.table.pace is Pace.POST
    asleep = [person for person in wanted if posted and is_quiet(sitting.now, person.profile)]
    return [person for person in wanted if person not in asleep], asleep


def retry_later(referee: Referee, post: Post) -> None:
    delay = min(_FIRST_RETRY_SECONDS * 2 ** min(post.attempts - 1, 10), _LONGEST_RETRY_SECONDS)
    referee.store.outbox.postpone(post, referee.clock() + delay)
    referee.wake_by(referee.clock() + delay)


def give_up(referee: Referee, game: int) -> None:
    """The channel is closed to the bot. Nobody can be called, so nobody's time may run."""
    sitting = visit(referee, game)
    if sitting and not (sitting.table.paused or sitting.table.ended):
        commit(sitting, Cause.TABLE, table=sitting.table.but(paused=Pause.BLOCKED))
    referee.store.outbox.abandon(game)
