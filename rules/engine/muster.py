"""Ships entering a battle."""

import re
from collections.abc import Collection
from itertools import count

from pydantic import Field

from rules.engine import initiative
from rules.engine.battle import GM_SIDE, MAX_SHIPS, Battle
from rules.engine.design import Design
from rules.engine.errors import Illegal, Malformed
from rules.engine.model import MAX_NAME, Frozen, one_line
from rules.engine.names import match
from rules.engine.play import Play
from rules.engine.ship import Ship, Tactic
from rules.engine.words import in_words

MAX_SIDE = 16
_CALLSIGN = re.compile(r"[A-Z0-9]{1,3}")
KEPT_FOR_HIDING = re.compile(r"Z[1-9]")
"""Hidden ships get a letter of their own, or a gap or a clash would give them away."""


class Arrival(Frozen):
    """How some ships of one design enter. What is left empty follows the rules' defaults."""

    count: int = Field(default=1, ge=1)
    callsign: str = ""
    name: str = ""
    side: str = GM_SIDE
    range: str = ""
    """From every enemy."""
    arc: str = ""
    """The arc of every enemy in which they lie."""
    hidden: bool = False
    joinable: bool = False
    tactic: Tactic = Tactic.ATTACK


def read_arc(play: Play[Battle], typed: str, parameter: str = "arc") -> int | None:
    arcs = play.rules.arcs
    return arcs.index(match(typed, {arc: arc for arc in arcs}, parameter, "arc")) if typed else None


def read_side(typed: str) -> str:
    side = one_line(typed).casefold()
    if not 0 < len(side) <= MAX_SIDE:
        raise Malformed(f"A side's name has 1 to {MAX_SIDE} characters, such as blue or red.")
    return side


def add(play: Play[Battle], design: Design, arrival: Arrival) -> list[Ship]:
    rules = play.rules
    if design.rules != rules.key:
        raise Illegal(f"{design.name} is not a {rules.title} ship. See /ship list.")
    if len(play.battle.ships) + arrival.count > MAX_SHIPS:
        raise Illegal(f"A battle holds at most {MAX_SHIPS} ships. The GM can /gm remove some.")
    side = read_side(arrival.side)
    name = one_line(arrival.name)[:MAX_NAME] or design.name
    range_ = rules.read_range(arrival.range) if arrival.range else None
    arc = read_arc(play, arrival.arc)
    callsigns = _callsigns(play.battle, arrival, side)
    for callsign in callsigns:
        ship = rules.commission(play.battle, design, callsign, name, side).but(
            hidden=arrival.hidden,
            joinable=arrival.joinable,
            tactic=arrival.tactic,
            squad=callsigns[0] if len(callsigns) > 1 and not arrival.joinable else "",
        )
        _enter(play, ship, range_, arc)
    ships = [play.battle.ships[callsign] for callsign in callsigns]
    verb = "joins" if len(ships) == 1 else f"({name}) join"
    play.headline(f"{', '.join(map(str, ships))} {verb} the battle for {side}")
    _tell_where(play, ships)
    if (arrival.range or arrival.arc) and all(s.side == side for s in play.battle.ships.values()):
        play.tell(f"{ships[0]} has no enemy to be placed against yet. Use /gm place when it has.")
    return ships


def _tell_where(play: Play[Battle], ships: list[Ship]) -> None:
    """As the first enemy sees them."""
    battle = play.battle
    enemies = (s for s in battle.ships.values() if s.side != ships[0].side)
    if enemy := next((s for s in enemies if s.active and not s.hidden), None):
        bearing = play.rules.bearing(battle, enemy, ships[0])
        play.tell(f"{in_words(ships)}, from {enemy}: {bearing}.")


def roll_for_latecomers(play: Play[Battle]) -> None:
    if play.battle.round:
        initiative.roll_the_rest(play)


def _enter(play: Play[Battle], ship: Ship, range_: int | None, arc: int | None) -> None:
    battle, around = play.battle, []
    for other in battle.ships.values():
        at = play.rules.starting_position(battle, ship, other)
        if other.side != ship.side:
            at = at._replace(
                range=at.range if range_ is None else range_,
                other_arc=at.other_arc if arc is None else arc,
            )
        around.append(at)
    play.update(
        ships={**battle.ships, ship.callsign: ship},
        positions=battle.positions.adding(ship.callsign, around),
    )


def _callsigns(battle: Battle, arrival: Arrival, side: str) -> list[str]:
    asked = arrival.callsign.strip().upper()
    if asked and (asked == "ALL" or not _CALLSIGN.fullmatch(asked)):
        raise Malformed("A callsign is 1 to 3 letters or digits, such as R5, and not ALL.")
    holder = battle.ships.get(asked)
    if asked and arrival.count == 1 and not holder:
        return [asked]
    if holder and not holder.hidden:
        raise Illegal(f"The callsign {asked} is taken. Choose another, or leave it out.")
    initial = "Z" if arrival.hidden else re.sub("[^A-Y]", "S", side[0].upper()[0])
    stem = asked.rstrip("0123456789")[:2] or initial
    digits = asked[len(asked.rstrip("0123456789")) :]
    return _numbered(stem, int(digits or 1), arrival.count, battle.ships)


def _numbered(stem: str, first: int, wanted: int, taken: Collection[str]) -> list[str]:
    found: list[str] = []
    for number in count(first):
        digits = str(number % 100)
        callsign = stem[: 3 - len(digits)] + digits
        if callsign not in taken and callsign not in found:
            found.append(callsign)
        if len(found) == wanted:
            break
    return found
