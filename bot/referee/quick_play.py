"""A fight against the bot: a bundled scenario with no GM, in which the autopilot flies the rest."""

from collections.abc import Iterable
from functools import cache

from bot.referee import lifecycle
from bot.referee.commit import Committed, commit
from bot.referee.referee import Caller, Referee
from bot.referee.viewpoint import Viewpoint, enrolled, load_for_caller
from rules.engine.errors import Illegal
from rules.engine.ruleset import RuledPlay
from rules.engine.scenario import seats
from rules.engine.scenario.bundled import scenarios
from rules.engine.state.battle import Options
from rules.engine.state.log import Cause
from rules.engine.state.ship import Control, Ship
from rules.engine.turns import initiative
from rules.engine.words import spaced
from rules.registry import Rules
from storage.records import Game, Person, Seed, Table

MOST_AT_ONCE = 3
"""For one person on one server, so that nobody fills it with threads."""


@cache
def ladder(rules: Rules) -> list[str]:
    """The bundled scenarios' keys, simplest first."""

    def size(key: str) -> int:
        battle = scenarios(rules)[key].battle(rules)
        return len(battle.ships) + len(battle.pieces)

    return sorted(scenarios(rules), key=size)


def is_quick(game: Game) -> bool:
    return not game.table.gms and game.battle.options.control is Control.AUTOMATIC


def scenario_of(viewpoint: Viewpoint) -> str | None:
    """The key of the scenario that a fight against the bot began from."""
    named = (k for k, s in scenarios(viewpoint.rules).items() if s.name == viewpoint.battle.name)
    return next(named, None) if is_quick(viewpoint.game) else None


def is_over(game: Game) -> bool:
    """For its players: none of them has a ship left."""
    flying = any(ship.people and ship.active for ship in game.battle.ships.values())
    return game.table.ended or game.battle.decided or not flying


def is_busy(referee: Referee, caller: Caller) -> bool:
    """Whether this channel has a battle that a new fight must not displace."""
    game = referee.store.games.in_channel(caller.place.channel)
    return bool(game and not game.table.ended and not (is_quick(game) and is_over(game)))


def require_room(referee: Referee, caller: Caller) -> None:
    games = referee.store.games.played_by(referee.store.people.find(caller.user).id)
    here = [g for g in games if g.place.guild == caller.place.guild and is_quick(g)]
    if sum(not is_over(game) for game in here) >= MOST_AT_ONCE:
        raise Illegal(
            f"You have {MOST_AT_ONCE} fights against me under way. Finish one, or /battle end it. "
            "/me waiting lists them."
        )


def start(referee: Referee, caller: Caller, rules: Rules, key: str) -> Committed:
    """With the caller at the first ship's controls, and round 1 begun."""
    if is_busy(referee, caller):
        raise Illegal("A battle is under way here. /play opens a thread for another.")
    require_room(referee, caller)
    _end_the_last(referee, caller)
    store, scenario = referee.store, scenarios(rules)[key]
    me = store.people.enrol(caller.user)
    options = Options(hide_numbers=rules.hides_numbers, control=Control.AUTOMATIC)

    def change(play: RuledPlay) -> None:
        scenario.lay_out(play)
        _board(play, free_ships(play.battle.ships.values())[0], me, caller.place.guild)
        initiative.close(play)

    battle = rules.battle_type(rules=rules.key, name=scenario.name, options=options)
    game = Game(0, caller.place, 0, battle, Table(gms=(), seeds=(Seed.fresh(),)))
    return commit(Viewpoint(referee, game, me, referee.clock(), caller), Cause.TABLE, change)


def _end_the_last(referee: Referee, caller: Caller) -> None:
    """The request's id belongs to the step that begins the new fight."""
    game = referee.store.games.in_channel(caller.place.channel)
    if game and not game.table.ended:
        viewpoint = load_for_caller(referee, caller._replace(request=None))
        lifecycle.note(viewpoint, "The battle ends", ended=True, orders=())


def free_ships(ships: Iterable[Ship]) -> list[Ship]:
    """Those that a player could join, emptiest first."""
    return sorted((s for s in ships if s.joinable and s.active), key=lambda s: len(s.people))


def join(viewpoint: Viewpoint) -> Committed:
    """Someone whose ship is out of the fight moves to another."""
    viewpoint = enrolled(viewpoint)
    me, ships = viewpoint.me, viewpoint.seen.ships.values()
    mine = [ship for ship in ships if ship.aboard(me.id)]
    if flying := [ship for ship in mine if ship.active]:
        raise Illegal(f"You are aboard {flying[0]} already. /turn opens your cockpit.")
    if viewpoint.battle.decided or not (free := free_ships(ships)):
        raise Illegal("No ship is left to join. /play starts another fight.")

    def change(play: RuledPlay) -> None:
        _board(play, free[0], me, viewpoint.game.place.guild)

    return commit(viewpoint, Cause.TABLE, change)


def _board(play: RuledPlay, ship: Ship, person: Person, guild: int) -> None:
    """The first aboard takes the controls, and with them the NPC crew."""
    seat = "" if ship.people else play.rules.seats[0]
    member = seats.board(play, ship, person.id, seat, person.profile.playing(guild))
    play.headline(
        "A player boards {ship} as {seat}", ship=ship, member=member, seat=spaced(member.seat)
    )
