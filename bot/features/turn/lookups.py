"""Looking things up: a ship's scope, the battle's status, and why a move is not offered."""

from dataclasses import replace

from bot.present import cards, reasons
from bot.referee.viewpoint import Viewpoint
from bot.ui.catching_up import clock_lines
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash, tap
from bot.ui.links import Link
from bot.ui.options import visible_ships
from bot.ui.paging import paged
from bot.ui.panels import CALL, COCKPIT
from bot.ui.pictures import picture
from bot.ui.reply import Reply
from bot.ui.telling import namer
from bot.ui.who import Who
from rules.engine.errors import Illegal
from rules.engine.state.names import find_ship
from rules.engine.state.ship import Ship
from rules.engine.state.views import own_view

_ROOM_FOR_REASONS = 900


def _likeliest_ship(viewpoint: Viewpoint, among: Viewpoint) -> Ship:
    """Mine, or else the one that is due."""
    seen = among.seen
    mine = [ship for ship in seen.ships.values() if any(map(ship.aboard, viewpoint.parts))]
    due = [seen.ships[callsign] for callsign in seen.due]
    for ship in (*(s for s in mine if s in due), *mine, *due, *seen.ships.values()):
        return ship
    raise Illegal("There are no ships yet. Tap Take turn, or type /turn, to bring one.")


@CALL.button("Scope", "Shows where every ship lies from yours")
@tap("scoped", Who.READER)
@slash(
    "scope",
    "Show where every ship lies, as a picture and in words",
    Who.READER,
    Option("ship", "Seen from which ship, if not yours", complete=visible_ships),
    Option("share", "Show it to the channel", OptionType.FLAG),
)
def scope(context: Context, ship: str = "", page: int = 0, *, share: bool = False) -> Reply:
    viewpoint = context.viewpoint
    audience = viewpoint.public if share else viewpoint
    seen = audience.seen
    if share and ship and find_ship(viewpoint.seen, ship).hidden:
        raise Illegal("That ship is hidden, and sharing its scope would show it.")
    centre = find_ship(seen, ship) if ship else _likeliest_ship(viewpoint, audience)
    lines = [*cards.surroundings(seen, centre), *cards.dossiers(seen, centre)]
    reply = paged(lines, page, lambda to: scope.id(viewpoint.game.id, centre.callsign, to))
    return replace(reply, picture=picture(audience, centre.callsign), public=share)


@CALL.button("Status")
@tap(Link.STATUS, Who.READER)
@slash("battle status", "Every ship, the order of play, and who is waited for", Who.READER)
def status(context: Context, page: int = 0) -> Reply:
    viewpoint = context.viewpoint
    lines = [
        cards.heading(viewpoint.seen),
        *clock_lines(viewpoint),
        *cards.status(viewpoint.seen, namer(viewpoint)),
    ]
    return paged(lines, page, lambda to: Link.STATUS.id(viewpoint.game.id, to))


@COCKPIT.button("Why not?", "Says what is in the way of each move that you cannot make")
@tap("why_not", Who.CREW)
def why_not(context: Context, ship: str, page: int) -> Reply:
    viewpoint = context.viewpoint
    seat = viewpoint.seat(ship)
    own = own_view(viewpoint.battle, seat.ship)
    lines = reasons.why_not(viewpoint.rules, *own, seat.part, gm=bool(viewpoint.table.gms))
    return paged(lines, page, lambda to: why_not.id(context.game, ship, to), _ROOM_FOR_REASONS)
