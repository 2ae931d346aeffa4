"""The referee's half of sending a post: whom it concerns, and what to do when it fails."""

from collections.abc import Sequence

from bot.referee.commit import BOARD, call_key
from bot.referee.referee import Referee
from bot.referee.scheduling import clocks, round_call, waiting
from bot.referee.scheduling.quiet import is_quiet
from bot.referee.viewpoint import Viewpoint, load_unattended
from rules.engine.state.battle import Battle
from rules.engine.state.crew import NPC
from storage.outbox import Sent
from storage.records import Game, Holdup, Pace, Person, Post, PostKind, Wait

FORMER_BOARD = "former-board"
MOST_PINGS = 100
"""Discord's limit for a message."""
_FIRST_RETRY_SECONDS = 30
_LONGEST_RETRY_SECONDS = 1800
_LONGEST_RETRY_WHEN_BLOCKED = 6 * 3600
"""Discord counts refused requests against a bot. Any command there brings a retry at once."""


def called(viewpoint: Viewpoint) -> list[Wait]:
    return [wait for wait in viewpoint.table.waits if not waiting.is_excused(viewpoint, wait)]


def still_awaited(viewpoint: Viewpoint, post: Post) -> list[Wait]:
    """The waits that a call or reminder was for, and that are not over yet."""
    if post.kind is PostKind.ROUND:
        return round_call.announced(viewpoint.table, post.revision)
    if post.kind is PostKind.CALL:
        return [wait for wait in called(viewpoint) if wait.revision == post.revision]
    return [
        w for w in viewpoint.table.waits if w.person in post.people and w.revision <= post.revision
    ]


def is_unseen(viewpoint: Viewpoint, wait: Wait) -> bool:
    """It is a player's, aboard a ship that is hidden from this viewpoint."""
    return wait.part != NPC and wait.ship not in viewpoint.seen.ships


def in_the_open(viewpoint: Viewpoint, waits: Sequence[Wait]) -> list[Wait]:
    """The waits whose people the channel may be told."""
    return [wait for wait in waits if not is_unseen(viewpoint.public, wait)]


def at_hand(viewpoint: Viewpoint, waits: Sequence[Wait]) -> list[Person]:
    """The people of these waits, but for those who are away."""
    people, numbers = viewpoint.people, dict.fromkeys(wait.person for wait in waits)
    return [people[p] for p in numbers if p in people and not viewpoint.is_away(p)]


def is_asleep(viewpoint: Viewpoint, person: Person) -> bool:
    """Whoever plays live is awake, whatever the hour."""
    return viewpoint.table.pace is Pace.POST and is_quiet(viewpoint.now, person.profile)


def to_notify(viewpoint: Viewpoint, waits: list[Wait]) -> tuple[list[int], list[int]]:
    """The Discord ids to ping in the channel, and those to mention silently because it is night."""
    people = at_hand(viewpoint, in_the_open(viewpoint, waits))
    wanted = [person for person in people if person.profile.pings and not person.profile.dm]
    asleep = [person.discord_id for person in wanted if is_asleep(viewpoint, person)]
    return [person.discord_id for person in wanted if person.discord_id not in asleep], asleep


def mentioned(viewpoint: Viewpoint, waits: list[Wait]) -> list[int]:
    """The Discord ids of all who are notified, aloud or not."""
    awake, asleep = to_notify(viewpoint, waits)
    return [*awake, *asleep][:MOST_PINGS]


def as_if_sent(viewpoint: Viewpoint, post: Post) -> Viewpoint:
    """With the clocks as they will be once a post that was held up has gone out."""
    held_up = post.attempts > 1
    return clocks.stopped_since(viewpoint, _owed_since(viewpoint, post)) if held_up else viewpoint


def _owed_since(viewpoint: Viewpoint, post: Post) -> float:
    return viewpoint.store.history.step(viewpoint.game, post.revision).at


def mark_sent(
    referee: Referee, game: int, post: Post, message: int | None, in_place_of: int | None = None
) -> None:
    """Nobody's time has run while a post was held up."""
    if post.attempts > 1 and (viewpoint := load_unattended(referee, game)):
        clocks.give_back(viewpoint, _owed_since(viewpoint, post))
    referee.store.outbox.mark_done(post, message, in_place_of)


def reminder_key(battle: Battle) -> str:
    return f"reminder:{battle.turn}"


def answered(viewpoint: Viewpoint) -> list[Sent]:
    """The calls and reminders whose turn is over. Each is given out once."""
    battle = viewpoint.battle
    keys = call_key(battle), reminder_key(battle), round_call.key(viewpoint)
    current = keys if viewpoint.table.waits else ()
    return viewpoint.store.outbox.take_outdated(viewpoint.game, (BOARD, *current))


def retry_later(referee: Referee, post: Post, holdup: Holdup) -> None:
    longest = _LONGEST_RETRY_SECONDS if holdup is Holdup.OUTAGE else _LONGEST_RETRY_WHEN_BLOCKED
    moment = referee.clock() + min(_FIRST_RETRY_SECONDS * 2 ** min(post.attempts - 1, 10), longest)
    referee.store.outbox.postpone(post, moment, holdup)
    referee.wake_by(moment)


def owe_reply(referee: Referee, game: Game, *, board: bool) -> None:
    """A step's public reply was lost, so the outbox takes over its work."""
    posts = [Post(PostKind.BOARD, gather=BOARD) if board else Post(PostKind.RESULT)]
    if board and game.battle.calling:
        posts.append(Post(PostKind.CALL, gather=call_key(game.battle)))
    referee.store.outbox.add(game, posts, referee.clock())
    referee.wake_by(referee.clock())


def note_board(referee: Referee, game: Game, message: int) -> None:
    """Only the latest board is kept up, so an earlier one is left to be closed."""
    outbox = referee.store.outbox
    if earlier := outbox.gathered(game, BOARD):
        outbox.record(game, Post(PostKind.BOARD, gather=FORMER_BOARD), earlier.message)
    outbox.record(game, Post(PostKind.BOARD, gather=BOARD), message)
