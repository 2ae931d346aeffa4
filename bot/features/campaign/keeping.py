"""Keeping a battle's ship for the battles to come."""

from bot.features.campaign import custody, wear
from bot.referee import kept_ships
from bot.referee.commit import Committed, commit
from bot.referee.viewpoint import Viewpoint
from rules.engine.errors import Ambiguous, Illegal, Malformed
from rules.engine.model import clipped_line
from rules.engine.ruleset import RuledPlay
from rules.engine.state.log import Cause
from rules.engine.state.names import find_ship, fold, title
from rules.engine.state.ship import Ship
from rules.registry import RULE_SETS
from storage.kept import Keeper, KeptShip, KeptToSave
from storage.store import Store

MAX_KEPT = 50
"""For each person on each server."""


def likely(viewpoint: Viewpoint) -> list[Ship]:
    """Mine, or else for a GM the players'."""
    crewed = [ship for ship in viewpoint.battle.ships.values() if ship.people]
    mine = [ship for ship in crewed if ship.aboard(viewpoint.me.id)]
    if ships := mine or (crewed if viewpoint.is_gm else []):
        return ships
    cure = "Name one for /ship keep." if viewpoint.is_gm else "Its crew or the GM can keep one."
    raise Illegal(f"You are aboard no ship in this battle. {cure}")


def chosen(viewpoint: Viewpoint, typed: str = "") -> Ship:
    if typed:
        return viewpoint.battle.ships[find_ship(viewpoint.seen, typed).callsign]
    ships = likely(viewpoint)
    if len(ships) > 1:
        raise Ambiguous("Which ship?", "ship", [(ship.callsign, title(ship)) for ship in ships])
    return ships[0]


def keep(viewpoint: Viewpoint, ship: Ship, name: str = "") -> tuple[Committed, KeptShip]:
    store, game = viewpoint.store, viewpoint.game
    if not (ship.aboard(viewpoint.me.id) or viewpoint.is_gm):
        raise Illegal(f"Only {ship}'s crew or the GM can keep it.")
    if ship.is_object:
        raise Illegal(f"{ship} is an object. Keep a ship.")
    if already := kept_ships.kept_as(store, game, ship):
        raise Illegal(f"{ship} is kept already, as {already.name}. /ship log has its story.")
    keepers = tuple(Keeper(member.person, member.seat) for member in ship.people)
    owner = _owner(viewpoint, ship)
    require_room(store, game.place.guild, owner)
    name, ended = _free_name(viewpoint, ship, name), viewpoint.table.ended
    blank = KeptShip(game.place.guild, ship.but(name=name), keepers, game.id, in_play=not ended)
    blank = blank.owned_by(owner)
    if ended:
        last = store.history.step(game, game.revision)
        save = custody.as_it_leaves(store, blank, game, ship, last)
    else:
        save = KeptToSave(wear.as_left_by(blank, game, ship))

    def change(play: RuledPlay) -> None:
        play.headline("{ship} is kept for the battles to come", ship=ship)

    table = viewpoint.table.linking(ship.id, name)
    return commit(
        viewpoint, Cause.TABLE, change, table=table, kept=save._replace(art=ship.art)
    ), save.kept


def _owner(viewpoint: Viewpoint, ship: Ship) -> int:
    """Of those aboard, whoever was first in the battle: nobody gains a ship by boarding it."""
    return next(filter(ship.aboard, viewpoint.table.characters), viewpoint.me.id)


def require_room(store: Store, guild: int, person: int) -> None:
    if len(store.kept.names(guild, person)) >= MAX_KEPT:
        raise Illegal(f"One can keep {MAX_KEPT} ships on a server. Make room with /ship retire.")


def require_unused(store: Store, guild: int, rules: str, name: str, command: str) -> None:
    if fold(name) in _bundled(rules) or store.kept.named(guild, name):
        raise Illegal(f"There is a ship called {name} here. Give {command} another name.")


def _bundled(rules: str) -> set[str]:
    fleet = RULE_SETS[rules].fleet()
    return {fold(name) for key, design in fleet.items() for name in (key, design.name)}


def _free_name(viewpoint: Viewpoint, ship: Ship, typed: str) -> str:
    """A ship that is called after a bundled one takes its callsign too, so that both can be had."""
    rules = viewpoint.battle.rules
    name = clipped_line(typed or (title(ship) if fold(ship.name) in _bundled(rules) else ship.name))
    if not fold(name):
        raise Malformed("A ship needs a name.")
    require_unused(viewpoint.store, viewpoint.game.place.guild, rules, name, "/ship keep")
    return name
