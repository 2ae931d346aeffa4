"""A fight against the bot: a bundled scenario with no GM, in which the autopilot flies the rest."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bot.referee import hooks, kept_ships, lifecycle
from bot.referee.commit import Committed, commit
from bot.referee.hangar import Readied
from bot.referee.referee import Caller, Referee
from bot.referee.scheduling import no_gm
from bot.referee.viewpoint import Viewpoint, enrolled, load_unattended
from rules.engine.errors import Illegal
from rules.engine.ruleset import RuledPlay
from rules.engine.scenario import joining
from rules.engine.scenario.arrivals import Arrival
from rules.engine.scenario.bundled import scenarios
from rules.engine.state.battle import PLAYERS_SIDE, Battle
from rules.engine.state.log import Cause
from rules.engine.state.ship import Control, Ship
from rules.engine.turns import initiative
from rules.registry import Rules
from storage.records import Game, Person, Seed, Table

MOST_AT_ONCE = 3
"""That one person has started on one server, so that nobody fills it with threads."""


class Party(NamedTuple):
    """What the host brings to a new fight."""

    friends: Sequence[Person] = ()
    ship: Readied | None = None
    """A kept ship, to fly in place of the scenario's first."""


@cache
def _as_written(rules: Rules, key: str) -> Battle:
    return scenarios(rules)[key].battle(rules)


@cache
def ladder(rules: Rules) -> list[str]:
    """The bundled scenarios' keys, simplest first."""

    def size(key: str) -> int:
        battle = _as_written(rules, key)
        return len(battle.ships) + len(battle.pieces)

    return sorted(scenarios(rules), key=size)


def is_quick(game: Game) -> bool:
    return not game.table.gms and game.battle.options.control is Control.AUTOMATIC


def scenario_of(viewpoint: Viewpoint) -> str | None:
    """The key of the scenario that a fight against the bot began from."""
    named = (k for k, s in scenarios(viewpoint.rules).items() if s.name == viewpoint.battle.name)
    return next(named, None) if is_quick(viewpoint.game) else None


def is_over(game: Game) -> bool:
    return game.table.ended or game.battle.decided


def _gives_way(game: Game, person: int) -> bool:
    """To that person's new fight: it is over, or their own with nobody aboard."""
    deserted = lifecycle.starter(game.table) == person and not no_gm.is_crewed(game.battle)
    return game.table.ended or (is_quick(game) and (game.battle.decided or deserted))


def is_busy(referee: Referee, caller: Caller) -> bool:
    """Whether this channel has a battle that a new fight must not displace."""
    game = referee.store.games.in_channel(caller.place.channel)
    return bool(game and not _gives_way(game, referee.store.people.find(caller.user).id))


def require_room(referee: Referee, caller: Caller) -> None:
    """A fight counts against whoever started it until it is over, whether or not they stay."""
    me = referee.store.people.find(caller.user).id
    started = [
        game
        for game in referee.store.games.played_by(me)
        if game.place.guild == caller.place.guild and is_quick(game) and not is_over(game)
        if lifecycle.starter(game.table) == me
        if not (game.place == caller.place and _gives_way(game, me))
    ]
    if len(started) >= MOST_AT_ONCE:
        raise Illegal(
            f"You have {MOST_AT_ONCE} fights against me under way. Finish one, or /battle end it. "
            "/me waiting lists them."
        )


def start(referee: Referee, caller: Caller, rules: Rules, key: str, party: Party) -> Committed:
    """With the caller at the first ship's controls, and the fight begun."""
    if is_busy(referee, caller):
        raise Illegal("A battle is under way here. /play opens a thread for another.")
    require_room(referee, caller)
    written, guild = _as_written(rules, key), caller.place.guild
    me = referee.store.people.enrol(caller.user)
    battle = written.but(options=written.options.but(control=Control.AUTOMATIC))
    table = Table(gms=(), seeds=(Seed.fresh(),), characters={me.id: me.profile.playing(guild)})
    viewpoint = Viewpoint(
        referee, Game(0, caller.place, 0, battle, table), me, referee.clock(), caller
    )
    launch = _launch(viewpoint, party.ship)

    def change(play: RuledPlay) -> None:
        if launch:
            launch.change(play)
        for person in (me, *party.friends):
            aboard = any(ship.aboard(person.id) for ship in play.battle.ships.values())
            if not aboard and joining.has_room(play.rules, play.battle, written):
                joining.join(play, person.id, person.profile.playing(guild), written)
        initiative.close(play)

    _end_the_last(referee, caller)
    return commit(
        viewpoint, Cause.TABLE, change, table=launch and launch.table, kept=launch and launch.save
    )


def _launch(viewpoint: Viewpoint, ship: Readied | None) -> hooks.Launch | None:
    if not (ship and ship.kept):
        return None
    arrival = Arrival(side=PLAYERS_SIDE)
    return hooks.LAUNCH(viewpoint, ship.kept, arrival, ship.departed, viewpoint.me)


def _end_the_last(referee: Referee, caller: Caller) -> None:
    """On nobody's behalf, so that its card is owed."""
    last = load_unattended(referee, referee.store.games.id_in(caller.place.channel))
    if last and not last.table.ended:
        lifecycle.end(last)


def friends_in(last: Viewpoint) -> list[Person]:
    """Who goes on with me from a fight that I was in."""
    others = (p for p in last.table.characters if p in last.cast and p != last.me.id)
    together = last.me.id in last.cast
    return [last.people[p] for p in others if together and p in last.people and not last.is_away(p)]


def kept_in(last: Viewpoint) -> str:
    """The name of the kept ship that I was aboard, if any."""
    mine = (ship for ship in last.battle.ships.values() if ship.aboard(last.me.id))
    found = (kept_ships.kept_as(last.store, last.game, ship) for ship in mine)
    return next((kept.name for kept in found if kept), "")


def next_seat(viewpoint: Viewpoint) -> Ship | None:
    """The ship that Join would lead to, short of a new one."""
    found = joining.free_seat(viewpoint.rules, viewpoint.public.seen)
    return found[0] if found else None


def has_castaways(viewpoint: Viewpoint) -> bool:
    """With no GM, whether someone who has lost their ship could join another."""
    ships = () if viewpoint.table.gms else viewpoint.public.seen.ships.values()
    lost = {member.person for ship in ships if not ship.active for member in ship.people}
    flying = {member.person for ship in ships if ship.active for member in ship.people}
    return bool(lost - flying and next_seat(viewpoint))


def join(viewpoint: Viewpoint) -> Committed:
    """Someone whose ship is out of the fight moves to another. Only a newcomer gets a new one."""
    viewpoint = enrolled(viewpoint)
    me, rules = viewpoint.me, viewpoint.rules
    if flying := [s for s in viewpoint.seen.ships.values() if s.aboard(me.id) and s.active]:
        raise Illegal(f"You are aboard {flying[0]} already. /turn opens your cockpit.")
    key = None if me.id in viewpoint.table.characters else scenario_of(viewpoint)
    written = _as_written(rules, key) if key else None
    if viewpoint.battle.decided or not joining.has_room(rules, viewpoint.battle, written):
        raise Illegal("No ship is left to join. /play starts another fight.")

    def change(play: RuledPlay) -> None:
        joining.join(play, me.id, me.profile.playing(viewpoint.game.place.guild), written)

    return commit(viewpoint, Cause.TABLE, change)
