"""People taking and leaving their seats."""

from rules.engine.errors import Illegal
from rules.engine.ruleset import RuledPlay
from rules.engine.state.battle import Battle
from rules.engine.state.crew import Character, Member
from rules.engine.state.names import match
from rules.engine.state.ship import Ship
from rules.engine.words import spaced

MAX_PEOPLE = 12


def free_seat(play: RuledPlay, ship: Ship, person: int) -> str:
    rules = play.rules
    seats = rules.seats_by_need(ship)
    allowed = (s for s in seats if not rules.why_not_seat(play.battle, ship, person, s))
    return next(allowed, seats[0])


def board(
    play: RuledPlay,
    ship: Ship,
    person: int,
    seat: str,
    character: Character,
    *,
    evict: bool = False,
) -> Member:
    """Seat a person, or move them. To `evict` is to put them in place of the seat's holder."""
    ship = play.now(ship)
    if ship.is_object:
        raise Illegal(f"{ship} is an object, which has no seats. Board a ship.")
    seats = {seat: spaced(seat) for seat in play.rules.seats}
    seat = match(seat, seats, "seat") if seat else free_seat(play, ship, person)
    own = ship.aboard(person)
    if own and own.seat != seat and _has_acted(play.battle, ship, own) and not evict:
        raise Illegal(f"You have acted in this turn of {ship}'s. Change seats once it is over.")
    others = tuple(member for member in ship.people if member.person != person)
    if evict and play.rules.why_not_seat(play.battle, ship, person, seat):
        others = tuple(member for member in others if member.seat != seat)
        ship = play.change(ship, people=others)
    if len(others) >= MAX_PEOPLE:
        raise Illegal(f"A ship holds at most {MAX_PEOPLE} players. Launch another.")
    if refusal := play.rules.why_not_seat(play.battle, ship, person, seat):
        raise refusal
    member = Member(seat=seat, person=person, **character._asdict())
    play.change(ship, people=(*others, member))
    retrain(play, person, character)
    return member


def _has_acted(battle: Battle, ship: Ship, member: Member) -> bool:
    return ship.callsign in battle.due and any(m.member == member.key for m in ship.moves_made)


def unseat(play: RuledPlay, ship: Ship, person: int) -> None:
    play.change(ship, people=tuple(m for m in play.now(ship).people if m.person != person))


def retrain(play: RuledPlay, person: int, character: Character) -> None:
    """Give a person's seats their character's present name and figures."""
    play.battle = play.battle.with_characters({person: character})
