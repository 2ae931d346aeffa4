"""Keeping a battle's ship for the battles to come, by a command or from the victory card."""

from dataclasses import replace

from bot.features.campaign import custody, wear
from bot.features.campaign.repairs import open_panel
from bot.present.text import safe, small
from bot.referee import kept_ships
from bot.referee.commit import commit
from bot.referee.viewpoint import Viewpoint
from bot.ui import hooks
from bot.ui.context import Context
from bot.ui.declare import Option, slash, tap
from bot.ui.options import SHIP
from bot.ui.paging import IN_A_ROW, in_rows
from bot.ui.panels import VICTORY_CARD
from bot.ui.reply import Button, Reply
from bot.ui.result import following
from bot.ui.telling import namer
from bot.ui.who import Who
from rules.engine.errors import Ambiguous, Illegal, Malformed
from rules.engine.model import clipped_line
from rules.engine.ruleset import RuledPlay
from rules.engine.state.log import Cause
from rules.engine.state.names import find_ship, fold, title
from rules.engine.state.ship import Ship
from rules.engine.words import in_words, spaced
from rules.registry import RULE_SETS
from storage.kept import Keeper, KeptShip, KeptToSave
from storage.store import Store

MAX_KEPT = 50
"""For each person on each server."""


def _likely(viewpoint: Viewpoint) -> list[Ship]:
    """Mine, or else for a GM the players'."""
    crewed = [ship for ship in viewpoint.battle.ships.values() if ship.people]
    mine = [ship for ship in crewed if ship.aboard(viewpoint.me.id)]
    if ships := mine or (crewed if viewpoint.is_gm else []):
        return ships
    cure = "Name one for /ship keep." if viewpoint.is_gm else "Its crew or the GM can keep one."
    raise Illegal(f"You are aboard no ship in this battle. {cure}")


def keep(viewpoint: Viewpoint, ship: Ship, name: str = "") -> Reply:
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
    result = commit(viewpoint, Cause.TABLE, change, table=table, kept=save._replace(art=ship.art))
    who = namer(viewpoint)
    crew = [f"{safe(m.name) or who(m.person)} ({spaced(m.seat)})" for m in ship.people]
    lines = [
        f"**{safe(name)} is kept**" + (f", with {in_words(crew)}." if crew else "."),
        f"{who(owner)} owns it. Its crew and its damage go from battle to battle.",
        small("/ship launch flies it again, /ship repair mends it, /ship log tells its story."),
    ]
    secret = save.kept.is_secret or result.secret
    return following(result, Reply("\n".join(lines), public=not secret))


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


@slash(
    "ship keep",
    "Keep a ship of this battle, with its crew and damage, for the battles to come",
    Who.VETERAN,
    replace(SHIP, about="Which ship, if not yours", required=False),
    Option("name", "What to call it from now on"),
)
def keep_named(context: Context, ship: str = "", name: str = "") -> Reply:
    viewpoint = context.viewpoint
    if ship:
        callsign = find_ship(viewpoint.seen, ship).callsign
        return keep(viewpoint, viewpoint.battle.ships[callsign], name)
    if len(ships := _likely(viewpoint)) > 1:
        raise Ambiguous("Which ship?", "ship", [(each.callsign, title(each)) for each in ships])
    return keep(viewpoint, ships[0], name)


@hooks.VICTORY_CARD.add
def keep_buttons(viewpoint: Viewpoint) -> list[Button]:
    """For the end of a battle: to keep a ship, and to repair each that is kept."""
    game, crewed = viewpoint.game, [s for s in viewpoint.public.seen.ships.values() if s.people]
    found = [kept_ships.kept_as(viewpoint.store, game, ship) for ship in crewed]
    buttons = [keep_mine.button(game.id)] if None in found else []
    repairs = (Button(f"Repair {kept.name}", open_panel.id(kept.id)) for kept in found if kept)
    return [*buttons, *repairs][:2]


@VICTORY_CARD.button(
    "Keep this ship", "Keeps it, with its crew and damage, for the battles to come"
)
@tap("keep_ship", Who.VETERAN)
def keep_mine(context: Context) -> Reply:
    viewpoint = context.viewpoint
    ship, *others = ships = _likely(viewpoint)
    if not others:
        return keep(viewpoint, ship)
    buttons = [Button(f"{s.callsign} {s.name}", keep_this.id(context.game, s.id)) for s in ships]
    return Reply("Which ship?", in_rows(buttons[: IN_A_ROW**2]))


@tap("keep_that_ship", Who.VETERAN)
def keep_this(context: Context, ship: int) -> Reply:
    viewpoint = context.viewpoint
    for found in viewpoint.battle.ships.values():
        if found.id == ship:
            return keep(viewpoint, found)
    return Reply("That ship is no longer in the battle.")
