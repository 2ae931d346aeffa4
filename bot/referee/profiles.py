"""A person across their battles: a change of profile, and being forgotten."""

from collections.abc import Callable

from bot.referee.commit import commit
from bot.referee.referee import Caller, Referee, retrying
from bot.referee.viewpoint import Viewpoint
from rules.engine.ruleset import RuledPlay
from rules.engine.scenario import seats
from rules.engine.state.log import Cause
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


def viewpoints(referee: Referee, me: Person, ended_since: float = 0) -> list[Viewpoint]:
    """Of my running battles, and with a time, of those that have ended since."""
    games = referee.store.games
    ended = games.ended_since(me.id, ended_since) if ended_since else []
    return [Viewpoint(referee, g, me, referee.clock()) for g in (*games.played_by(me.id), *ended)]


def carry_into(
    referee: Referee, me: Person, game: int, work: Callable[[Viewpoint], object]
) -> None:
    """Make a step that follows from a write already made, which a conflict must not repeat."""

    def attempt() -> None:
        if found := referee.store.games.by_id(game):
            work(Viewpoint(referee, found, me, referee.clock()))

    retrying(attempt)


def forget(referee: Referee, caller: Caller) -> list[Game]:
    """Their ships in others' battles pass to the GM, so that everyone else can play on."""
    store, me = referee.store, referee.store.people.find(caller.user)
    store.games.delete_solitary(me.id)
    running = store.games.played_by(me.id)
    for game in store.games.played_by(me.id, ended_too=True):
        carry_into(referee, me, game.id, _withdraw)
    games = store.games.played_by(me.id)
    store.people.forget(me)
    look_again(referee, games)  # They may have been someone's deputy.
    # One that has ended by their going still owes its card.
    return running


def _withdraw(viewpoint: Viewpoint) -> None:
    table, me = viewpoint.table, viewpoint.me.id
    gms = tuple(gm for gm in table.gms if gm != me)

    def change(play: RuledPlay) -> None:
        for ship in play.battle.ships.values():
            seats.unseat(play, ship, me)
        if table.gms and not gms:
            play.headline("The GM has left. A server manager can step in with /gm takeover")

    table_without_me = table.but(
        gms=gms,
        characters={person: played for person, played in table.characters.items() if person != me},
        carried_out=tuple(entry for entry in table.carried_out if entry[1].part != me),
    )
    commit(viewpoint, Cause.TABLE, change, table=table_without_me)
