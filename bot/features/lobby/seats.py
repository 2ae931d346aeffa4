"""Getting into a battle: by a free seat, or with a ship of one's own."""

from dataclasses import replace

from bot.present.text import safe, small
from bot.referee import seating
from bot.referee.commit import Committed
from bot.referee.viewpoint import Viewpoint
from bot.ui import hooks
from bot.ui.context import Context
from bot.ui.declare import slash, tap
from bot.ui.links import Link
from bot.ui.options import CALLSIGN, DESIGN, NAME, SEAT, SHIP, SIDE, hangar_ships
from bot.ui.paging import is_more, menu_page
from bot.ui.panels import BOARD
from bot.ui.reply import Button, Menu, MenuEntry, Reply, Row, entries
from bot.ui.result import announce
from bot.ui.who import Who
from rules.engine.scenario.arrivals import Arrival
from rules.engine.state.battle import PLAYERS_SIDE
from rules.engine.words import in_words, spaced


def panel(
    context: Context, viewpoint: Viewpoint, seats_page: int = 0, ships_page: int = 0
) -> Reply:
    game, me = viewpoint.game.id, viewpoint.me.id
    ships = entries(hangar_ships(context, viewpoint.battle.rules))
    menus = (
        ("Take a seat…", take_seat, _free_seats(viewpoint), seats_page),
        ("Bring a ship…", bring_ship, ships, ships_page),
    )
    rows: list[Row] = [
        Menu(prompt, chosen.id(game), menu_page(offered, lambda entry: entry, page))
        for prompt, chosen, offered, page in menus
        if offered
    ]
    aboard = ((ship, ship.aboard(me)) for ship in viewpoint.seen.ships.values())
    mine = [f"{ship}'s {spaced(member.seat)}" for ship, member in aboard if member]
    name = viewpoint.me.profile.playing(viewpoint.game.place.guild).name
    lines = [
        f"You are {in_words(mine)}." if mine else "You have no ship in this battle yet.",
        small(f"You play {safe(name)}." if name else "Tap My character to paste in your skills."),
    ]
    character = Link.CHARACTER if name else Link.IMPORT_CHARACTER
    return Reply("\n".join(lines), [*rows, [Button("My character", character.id())]])


def _free_seats(viewpoint: Viewpoint) -> list[MenuEntry]:
    """On the players' ships, where a newcomer is most wanted first."""
    seen, rules, me = viewpoint.seen, viewpoint.rules, viewpoint.me.id
    crewed = [
        ship for ship in seen.ships.values() if ship.active and (ship.joinable or ship.people)
    ]
    free = [
        ((need, len(ship.people)), ship, seat)
        for ship in crewed
        for need, seat in enumerate(dict.fromkeys(rules.seats_by_need(ship)))
        if not rules.why_not_seat(seen, ship, me, seat)
    ]
    return [
        MenuEntry(f"{ship.callsign} {seat}", f"{ship} {spaced(seat)}", ship.name)
        for _, ship, seat in sorted(free, key=lambda entry: entry[0])
    ]


@BOARD.button("Pick a seat", "Lets you choose a seat, or bring a ship")
@tap(Link.SEATS, Who.ONLOOKER)
def open_panel(context: Context) -> Reply:
    return panel(context, context.viewpoint)


@tap("seat_taken", Who.ONLOOKER)
def take_seat(context: Context, value: str) -> Reply:
    viewpoint = context.viewpoint
    if is_more(value):
        return replace(panel(context, viewpoint, seats_page=int(value)), replace=True)
    return _seated(context, seating.board(viewpoint, *value.split()))


@tap("ship_brought", Who.ONLOOKER)
def bring_ship(context: Context, value: str) -> Reply:
    viewpoint = context.viewpoint
    if is_more(value):
        return replace(panel(context, viewpoint, ships_page=int(value)), replace=True)
    hangar = context.hangar(viewpoint.battle.rules)
    ship = hangar.ready(value, context.departed)
    return _seated(context, seating.launch(viewpoint, ship, Arrival(side=PLAYERS_SIDE)))


def _seated(context: Context, result: Committed) -> Reply:
    return replace(_boarded(result), redrawn=panel(context, result.viewpoint))


def _boarded(result: Committed) -> Reply:
    reply = announce(result)
    for note, button in hooks.BOARDING(result.viewpoint):
        reply = replace(reply, text=f"{reply.text}\n{note}", rows=[*reply.rows, [button]])
    return reply


@slash(
    "ship launch",
    "Bring a ship into this battle, with you as its pilot or with its kept crew",
    Who.ONLOOKER,
    DESIGN,
    CALLSIGN,
    SIDE,
    NAME,
)
def launch(context: Context, ship: str, side: str = PLAYERS_SIDE, **named: str) -> Reply:
    viewpoint = context.viewpoint
    hangar = context.hangar(viewpoint.battle.rules)
    arrival = Arrival.model_validate({"side": side, **named})
    return announce(seating.launch(viewpoint, hangar.ready(ship, context.departed), arrival))


@slash("ship board", "Take a seat on a ship in this battle", Who.ONLOOKER, SHIP, SEAT)
def board(context: Context, ship: str, seat: str = "") -> Reply:
    return _boarded(seating.board(context.viewpoint, ship, seat))
