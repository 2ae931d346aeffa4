"""Which seats a ship has for players, and where a newcomer is most wanted."""

from rules.engine.errors import Illegal
from rules.engine.words import counted, spaced
from rules.starwars.battle import StarWarsBattle
from rules.starwars.design import ShipClass
from rules.starwars.scales import HOUSE
from rules.starwars.ship import CREW, GUNNER, PILOT, SHIELD_OPERATOR, STATIONS, StarWarsShip


def room(battle: StarWarsBattle, ship: StarWarsShip) -> int:
    """Its crew and passengers. Any but a starfighter has a pilot and a gunner for each gun."""
    design = ship.design
    manned = 1 if design.ship_class is ShipClass.STARFIGHTER else 1 + len(design.weapons)
    return max(design.crew, manned) + design.passengers + HOUSE(battle, "spare-seats")


def why_not(battle: StarWarsBattle, ship: StarWarsShip, person: int, seat: str) -> Illegal | None:
    if ship.is_object:
        return Illegal(f"{ship} is an object, and has no seats.", "Board a ship.")
    others = [member.seat for member in ship.people if member.person != person]
    if not ship.aboard(person) and len(others) >= (seats := room(battle, ship)):
        return Illegal(
            f"{ship} is full: it has {counted(seats, 'seat')}.",
            "Take another ship with /ship launch.",
            gm_cure="The GM can /gm set its passengers.",
        )
    if seat in (PILOT, *STATIONS) and seat in others:
        article = "an" if seat[0] in "aeiou" else "a"
        return Illegal(
            f"{ship} already has {article} {spaced(seat)}.", "Board as a gunner or as crew."
        )
    if seat == SHIELD_OPERATOR and not ship.max_shields:
        return Illegal(f"{ship} has no shields to operate.", "Take another seat.")
    return None


def by_need(ship: StarWarsShip) -> list[str]:
    """Two gunners come before the stations, and the rest of the guns before mere crew."""
    gunners, guns = sum(member.seat == GUNNER for member in ship.people), len(ship.design.weapons)
    first_guns = [GUNNER] if gunners < min(guns, 2) else []
    return [PILOT, *first_guns, *STATIONS, GUNNER if gunners < guns else CREW]
