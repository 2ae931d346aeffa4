"""A change of a person's profile, and what follows from it in their battles."""

from collections.abc import Callable

from bot.referee.referee import Caller, Referee, retrying
from bot.referee.viewpoint import Viewpoint
from storage.records import Game, Person, Profile


def revise(referee: Referee, caller: Caller, change: Callable[[Profile], Profile]) -> Person:
    me = referee.store.people.revise(caller.user, change)
    look_again(referee, referee.store.games.played_by(me.id))
    return me


def stop_direct_messages(referee: Referee, user: int) -> bool:
    """Discord has refused one. False if they had been stopped already."""
    if wanted := referee.store.people.find(user).profile.dm:
        referee.store.people.revise(user, lambda old: old.but(dm=False, dm_refused=True))
    return wanted


def look_again(referee: Referee, games: list[Game]) -> None:
    """Have the sweep work out afresh whom these battles wait for, and until when."""
    for game in games:
        referee.store.games.set_alarm(game, referee.clock())
    referee.wake_by(referee.clock())


def carry_into(
    referee: Referee, me: Person, game: int, work: Callable[[Viewpoint], object]
) -> None:
    """Make a step that follows from a write already made, which a conflict must not repeat."""

    def attempt() -> None:
        if found := referee.store.games.by_id(game):
            work(Viewpoint(referee, found, me, referee.clock()))

    retrying(attempt)
