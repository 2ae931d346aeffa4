"""What the GM can set for a boarding."""

import re
from collections.abc import Mapping

from rules.engine.actions.stats import Stat, printed_number, redesign, ship_field
from rules.engine.errors import Illegal, Malformed
from rules.engine.state.names import find_ship, fold, match, whole_number
from rules.starfinder import bays
from rules.starfinder.battle import StarfinderBattle, StarfinderPlay
from rules.starfinder.boarding import parties
from rules.starfinder.design import MAX_BAYS
from rules.starfinder.ship import StarfinderShip

_MOST_PEOPLE = 99_999


def _refit(play: StarfinderPlay, ship: StarfinderShip, old: tuple[str, ...], new: str) -> None:
    kept = [bay for bay in ship.design.bays if not any(words in bay.lower() for words in old)]
    if new and len(kept) >= MAX_BAYS:
        raise Illegal(f"{ship} has {MAX_BAYS} kinds of bay, and no room for another.")
    redesign(play, ship, bays=(*kept, new) if new else tuple(kept))


def _grade(typed: str) -> str:
    return match(typed, {grade: grade for grade in bays.TRAINING}, "value", "grade")


def _training(play: StarfinderPlay, ship: StarfinderShip, typed: str) -> None:
    grade = bays.FACILITIES.get(_grade(typed))
    _refit(play, ship, (bays.FACILITY,), f"{grade} combat {bays.FACILITY}" if grade else "")


def _pods(play: StarfinderPlay, ship: StarfinderShip, typed: str) -> None:
    count, _, robots = typed.strip().partition(" ")
    number = whole_number(count, "The number of pods", 0, 99)
    grade = robots.removesuffix("robots").strip() or "typical"
    crew = f" with {_grade(grade)} {bays.ROBOTS} combatants" if robots else ""
    _refit(play, ship, (bays.POD, bays.ROBOTS), f"{bays.POD}s ({number}){crew}" if number else "")
    loads = play.now(ship).full_loads
    play.change(ship, shots_spent={key: n for key, n in ship.shots_spent.items() if key in loads})
    guns = play.now(ship).guns
    flying = (m for m in play.battle.missiles if m.firer != ship.callsign or m.weapon in guns)
    play.update(missiles=tuple(flying))


def _boarders(play: StarfinderPlay, ship: StarfinderShip, typed: str) -> None:
    play.update(boarders=tuple(p for p in play.battle.boarders if p.target != ship.callsign))
    for entry in typed.split(",") if fold(typed) != "none" else ():
        if not (found := re.fullmatch(r"\s*(\S+)(?: +(\d+))?\s*", entry)):
            raise Malformed("Give the ship that they come from and their number, as R1 4, or none.")
        source = play.battle.ships[find_ship(play.battle, found[1], "value").callsign]
        if source.side == ship.side or any(s.hidden or not s.present for s in (source, ship)):
            raise Illegal("A boarding is between two opponents that are there and not hidden.")
        party = parties.muster(play.battle, source, ship)
        if found[2] or not party.size:
            size = whole_number(found[2] or "4", "The number of boarders", 1, _MOST_PEOPLE)
            party = parties.party_of(source, ship, size)
        parties.send(play, party)


def _typed_boarders(battle: StarfinderBattle, ship: StarfinderShip) -> str:
    return ", ".join(f"{p.ship} {p.size}" for p in battle.parties_aboard(ship)) or "none"


STATS: Mapping[str, Stat[StarfinderBattle, StarfinderShip]] = {
    "boarders": Stat(
        "The party aboard it, by its ship and number (R1 4), or none",
        _boarders,
        typed=_typed_boarders,
    ),
    "breaching-pods": Stat("Their number (2), and any robots in them (2 skilled robots)", _pods),
    "training": Stat(f"Its crew's, for boarding: {', '.join(bays.TRAINING)}", _training),
    "security": printed_number("security", "What its locks add to Boarding Resistance", 0, 99),
    "antipersonnel": printed_number("antipersonnel", "What such a weapon adds, once", 0, 99),
    "complement": printed_number("complement", "How many are aboard", 0, _MOST_PEOPLE),
    "crew-down": ship_field(
        "crew_down",
        "How many of them are out of the fight",
        lambda typed: whole_number(typed, "That", 0, _MOST_PEOPLE),
    ),
}
