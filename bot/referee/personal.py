"""A person across their battles: a change of profile, and being forgotten."""

from collections.abc import Callable

from bot.referee.commit import commit
from bot.referee.referee import Caller, Referee
from bot.referee.sitting import Sitting
from rules.engine import boarding
from rules.engine.battle import Battle
from rules.engine.log import Cause
from rules.engine.play import Play
from storage.records import Game, Person, Post, PostKind, Profile


def revise(referee: Referee, caller: Caller, change: Callable[[Profile], Profile]) -> Person:
    me = referee.store.people.enrol(caller.user)
    me = me._replace(profile=change(me.profile))
    referee.store.people.save(me)
    look_again(referee, referee.store.games.played_by(me.id))
    return me


def look_again(referee: Referee, games: list[Game]) -> None:
    """Have the sweep work out afresh whom these battles wait for, and until when."""
    for game in games:
        referee.store.games.set_alarm(game, referee.clock())
    referee.wake_by(referee.clock())


def sittings(referee: Referee, me: Person) -> list[Sitting]:
    return [Sitting(referee, g, me, referee.clock()) for g in referee.store.games.played_by(me.id)]


def forget(referee: Referee, caller: Caller) -> None:
    """Their ships in others' battles pass to the GM, so that everyone else can play on."""
    me = referee.store.people.find(caller.user)
    referee.store.games.delete_solitary(me.id)
    games = [_withdraw(sitting) for sitting in sittings(referee, me)]
    referee.store.people.forget(me)
    look_again(referee, games)  # They may have been someone's deputy.


def _withdraw(sitting: Sitting) -> Game:
    gms = tuple(gm for gm in sitting.table.gms if gm != sitting.me.id)

    def change(play: Play[Battle]) -> None:
        for ship in play.battle.ships.values():
            boarding.unseat(play, ship, sitting.me.id)
        if sitting.is_gm and not gms:
            play.headline("The GM has left. A server manager can step in with /gm takeover")

    table, post = sitting.table.but(gms=gms), Post(PostKind.RESULT)
    return commit(sitting, Cause.TABLE, change, table=table, post=post).sitting.game
