"""Keeping a battle's ship for the battles to come."""

from bot.referee.campaign import custody, logbook, wear
from bot.referee.commit import Committed, commit
from bot.referee.viewpoint import Viewpoint
from rules.engine.errors import Ambiguous, Illegal, Malformed
from rules.engine.model import MAX_NAME, one_line
from rules.engine.ruleset import RuledPlay
from rules.engine.state.log import Cause
from rules.engine.state.names import find_ship, fold, title
from rules.engine.state.ship import Ship
from storage.kept import KeptShip, KeptToSave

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
    if already := custody.kept_as(store, game, ship):
        raise Illegal(f"{ship} is kept already, as {already.name}. /ship log has its story.")
    if len(store.kept.names(game.place.guild, viewpoint.me.id)) >= MAX_KEPT:
        raise Illegal(f"You can keep {MAX_KEPT} ships on a server. Make room with /ship retire.")
    name, ended = _free_name(viewpoint, ship, name), viewpoint.table.ended
    blank = KeptShip(game.place.guild, ship.but(name=name), (), game.id, in_play=not ended)
    kept = wear.as_left_by(blank, game, ship)
    save = KeptToSave(kept, art=ship.art)
    if ended:
        last = store.history.step(game, game.revision)
        entry, tallies = logbook.of_battle(store, game, ship, last.at)
        save = save._replace(entry=entry, tallies=tallies)

    def change(play: RuledPlay) -> None:
        play.headline("{ship} is kept for the battles to come", ship=ship)

    table = viewpoint.table.linking(ship.id, name)
    return commit(viewpoint, Cause.TABLE, change, table=table, kept=save), kept


def _free_name(viewpoint: Viewpoint, ship: Ship, typed: str) -> str:
    """A ship that is called after a bundled one takes its callsign too, so that both can be had."""
    fleet = viewpoint.rules.fleet()
    bundled = {fold(name) for key, design in fleet.items() for name in (key, design.name)}
    name = one_line(typed or (title(ship) if fold(ship.name) in bundled else ship.name))[:MAX_NAME]
    if not fold(name):
        raise Malformed("A ship needs a name.")
    if fold(name) in bundled or viewpoint.store.kept.named(viewpoint.game.place.guild, name):
        raise Illegal(f"There is a ship called {name} here. Give /ship keep another name.")
    return name
