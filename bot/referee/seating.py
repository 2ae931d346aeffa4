"""Who flies what: adding and launching ships, and taking seats."""

from collections.abc import Collection, Sequence

from bot.referee import hooks
from bot.referee.commit import Committed, commit
from bot.referee.hangar import Readied
from bot.referee.viewpoint import Viewpoint, enrolled
from rules.engine.errors import Illegal
from rules.engine.ruleset import RuledPlay
from rules.engine.scenario import arrivals, seats
from rules.engine.state.log import Cause
from rules.engine.state.names import find_ship, find_ships
from rules.engine.state.ship import Ship
from rules.engine.words import spaced
from storage.records import Person

MAX_LAUNCHED = 8


def add(
    viewpoint: Viewpoint, ship: Readied, arrival: arrivals.Arrival, pilot: Person | None
) -> Committed:
    result = _bring_in(viewpoint, ship, arrival, pilot)
    return _as_crew(result, pilot, [result.viewpoint.battle.entered]) if pilot else result


def _as_crew(result: Committed, person: Person, ships: Collection[int]) -> Committed:
    for ship in result.viewpoint.battle.ships.values():
        if ship.id in ships:
            hooks.SEAT_GIVEN(result.viewpoint, ship, person)
    return result


def launch(viewpoint: Viewpoint, ship: Readied, arrival: arrivals.Arrival) -> Committed:
    if not viewpoint.is_gm:
        side, seen = arrivals.read_side(arrival.side), viewpoint.seen
        if len(viewpoint.seats()) >= MAX_LAUNCHED:
            raise Illegal(
                f"A player can fly at most {MAX_LAUNCHED} ships.", gm_cure="The GM can add more."
            )
        if not viewpoint.table.gms and side not in seen.player_sides:
            raise Illegal("In a fight against me, everyone flies on one side.")
        # A seat on a side shows that side's numbers.
        theirs = any(other.side == side for other in seen.ships.values())
        if seen.options.hide_numbers and theirs and side not in viewpoint.viewer.sides:
            raise Illegal(
                f"The {side} side's numbers are hidden.", gm_cure="Ask the GM to /gm add you to it."
            )
    viewpoint = enrolled(viewpoint)
    # A kept ship brings its crew, and a GM who launches it for them stays out of it.
    crewed = ship.crewed or (ship.kept and viewpoint.is_gm)
    return _bring_in(viewpoint, ship, arrival, None if crewed else viewpoint.me)


def _bring_in(
    viewpoint: Viewpoint, readied: Readied, arrival: arrivals.Arrival, pilot: Person | None
) -> Committed:
    if readied.kept:
        launch = hooks.LAUNCH(viewpoint, readied.kept, arrival, readied.departed, pilot)
        return commit(viewpoint, Cause.SETUP, launch.change, table=launch.table, kept=launch.save)

    def change(play: RuledPlay) -> None:
        for ship in arrivals.add(play, readied.design, arrival, by_gm=viewpoint.is_gm):
            play.change(ship, art=readied.art)
            if pilot:
                seats.board(play, ship, pilot.id, "", hooks.CHARACTER(viewpoint, pilot, ()))

    return commit(viewpoint, Cause.SETUP, change)


def board(viewpoint: Viewpoint, typed: str, seat: str = "") -> Committed:
    ship = find_ship(viewpoint.seen, typed)
    if not ship.present:
        raise Illegal(f"{ship} is {ship.status}. Board another, or /ship launch one.")
    if not (viewpoint.is_gm or ship.side in viewpoint.seen.player_sides):
        raise Illegal(
            f"{ship} is not on the players' side.",
            gm_cure="The GM can seat you there with /gm assign.",
        )
    if viewpoint.seen.options.hide_numbers and not (
        viewpoint.is_gm or ship.side in viewpoint.viewer.sides
    ):
        raise Illegal(
            f"{ship}'s numbers are hidden from your side.", gm_cure="Ask the GM to /gm assign it."
        )
    viewpoint = enrolled(viewpoint)
    return _seat(viewpoint, [ship], viewpoint.me, seat)


def join(viewpoint: Viewpoint) -> Committed:
    """Take the emptiest ship in the lobby."""
    if mine := [s for s in viewpoint.seen.ships.values() if s.aboard(viewpoint.me.id)]:
        raise Illegal(f"You are aboard {mine[0]}. Change seats with /ship board, or /ship leave.")
    open_ships = [ship for ship in viewpoint.seen.ships.values() if ship.joinable and ship.active]
    if not open_ships:
        raise Illegal("No ship here is waiting for a crew. Bring your own with /ship launch.")
    return board(viewpoint, min(open_ships, key=lambda ship: len(ship.people)).callsign)


def assign(viewpoint: Viewpoint, typed: str, player: Person | None, seat: str = "") -> Committed:
    """Give a seat to a player, in place of whoever holds it; with no player, take the ship back."""
    ships = find_ships(viewpoint.battle, typed)
    if player:
        result = _seat(viewpoint, ships, player, seat or viewpoint.rules.seats[0], evict=True)
        return _as_crew(result, player, [ship.id for ship in ships])

    def change(play: RuledPlay) -> None:
        for ship in ships:
            with play.scene():
                play.change(ship, people=(), joinable=False)
                play.headline("The GM takes over {ship}", ship=ship)

    return commit(viewpoint, Cause.TABLE, change)


def _seat(
    viewpoint: Viewpoint, ships: Sequence[Ship], person: Person, seat: str, *, evict: bool = False
) -> Committed:
    character = hooks.CHARACTER(viewpoint, person, ships)

    def change(play: RuledPlay) -> None:
        for ship in ships:
            member = seats.board(play, ship, person.id, seat, character, evict=evict)
            with play.scene(ship, member=member):
                play.headline("{who} boards {ship} as {seat}", seat=spaced(member.seat))

    return commit(viewpoint, Cause.TABLE, change)


def leave(viewpoint: Viewpoint, typed: str = "") -> Committed:
    ship = viewpoint.seat(typed).ship
    if not (member := ship.aboard(viewpoint.me.id)):
        raise Illegal(f"You are not aboard {ship}.")

    def change(play: RuledPlay) -> None:
        seats.unseat(play, ship, viewpoint.me.id)
        play.headline("{who} leaves {ship}", ship=ship, member=member)

    result = commit(viewpoint, Cause.TABLE, change)
    hooks.SEAT_LEFT(result.viewpoint, ship)
    return result
