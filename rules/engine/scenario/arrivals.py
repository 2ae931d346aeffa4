"""Ships entering a battle: their callsigns, and where they lie from those that are there."""

import re
from collections.abc import Collection, Sequence
from itertools import product
from typing import Any

from pydantic import ConfigDict, Field

from rules.engine.errors import Illegal, Malformed
from rules.engine.model import Frozen, clipped_line
from rules.engine.ruleset import RuledPlay, RuleSet
from rules.engine.state.battle import GM_SIDE, MAX_SHIPS
from rules.engine.state.design import Design
from rules.engine.state.events import Fact
from rules.engine.state.names import match
from rules.engine.state.positions import Placement, Position
from rules.engine.state.ship import NEUTRAL, Ship, Tactic
from rules.engine.state.sides import read_side as read_side
from rules.engine.state.sides import ships_side, sides_of
from rules.engine.state.views import Viewer, view

_CALLSIGN = re.compile(r"[A-Z0-9]{1,3}")
_HIDDEN_INITIAL = "Z"
_SPARE_INITIALS = "XY"
_RIVAL_INITIALS = "TVKDM"

AS_TYPED = ConfigDict(coerce_numbers_to_str=True, str_max_length=500)
"""A file may give a distance or a value with or without quotes. The longest lists every ship."""


class Arrival(Frozen):
    """How some ships of one design enter. What is left empty follows the rules' defaults."""

    model_config = AS_TYPED

    count: int = Field(default=1, ge=1)
    callsign: str = ""
    name: str = ""
    side: str = GM_SIDE
    range: str = ""
    """From every enemy, and from the players' ships that come later."""
    arc: str = ""
    """The arc of those ships in which they lie."""
    hidden: bool = False
    reserve: bool = False
    """Hidden, and idle until a trigger or the GM brings it in."""
    joinable: bool = False
    tactic: Tactic = Tactic.ATTACK


def read_arc(play: RuledPlay, typed: str, parameter: str = "arc") -> int | None:
    arcs = play.rules.arcs
    return arcs.index(match(typed, {arc: arc for arc in arcs}, parameter, "arc")) if typed else None


def placement_words(rules: RuleSet[Any, Any], placement: Placement) -> dict[str, str]:
    """Its `range` and `arc` as they are typed, where it has them."""
    words = {}
    if placement.range is not None:
        words["range"] = str(rules.range_value(placement.range))
    if placement.arc is not None:
        words["arc"] = rules.arcs[placement.arc]
    return words


def add(
    play: RuledPlay,
    design: Design,
    arrival: Arrival,
    *,
    by_gm: bool = True,
    crewed: bool = False,
    is_object: bool = False,
) -> list[Ship]:
    """Ships that arrive in the open find the battle as if it had no hidden ship.

    They are `crewed` if a player is about to board them.
    """
    rules = play.rules
    arrival = arrival.but(hidden=arrival.hidden or arrival.reserve)
    known = {key: s for key, s in play.battle.ships.items() if arrival.hidden or not s.hidden}
    if design.rules != rules.key:
        raise Illegal(f"{design.name} is not a {rules.title} ship. See /ship list.")
    if len(play.battle.ships if by_gm else known) + arrival.count > MAX_SHIPS:
        raise Illegal(
            f"A battle holds at most {MAX_SHIPS} ships.", gm_cure="The GM can /gm remove some."
        )
    side = ships_side(arrival.side, sides_of(play.battle if by_gm else view(play.battle, Viewer())))
    name = clipped_line(arrival.name) or design.name
    range_ = rules.read_range(arrival.range) if arrival.range else None
    placement = Placement(range=range_, arc=read_arc(play, arrival.arc))
    callsigns = _callsigns(
        known, arrival, _initial(known.values(), side, name, is_object=is_object)
    )
    displaced = _free_callsigns(play, callsigns)
    for callsign in callsigns:
        ship = rules.commission(play.battle, design, callsign, name, side).but(
            id=play.battle.entered + 1,
            hidden=arrival.hidden,
            reserve=arrival.reserve,
            is_object=is_object,
            joinable=arrival.joinable,
            placement=placement,
            tactic=arrival.tactic,
            squad=callsigns[0] if len(callsigns) > 1 and not arrival.joinable else "",
        )
        around = _around(play, ship, crewed=crewed or not by_gm)
        play.battle = play.battle.adding(ship, around).but(entered=ship.id)
    ships = [play.battle.ships[callsign] for callsign in callsigns]
    if is_object:
        play.headline("{ship} is here", kind=Fact.ARRIVAL, ship=ships[0])
    elif len(ships) == 1:
        play.headline(
            "{ship} joins the battle for {side}", kind=Fact.ARRIVAL, ship=ships[0], side=side
        )
    else:
        template = "{callsigns} ({name}) join the battle for {side}"
        listed = ", ".join(callsigns)
        play.headline(
            template, kind=Fact.ARRIVAL, target=ships, callsigns=listed, name=name, side=side
        )
    _tell_where(play, ships)
    if (words := placement_words(rules, placement)) and all(
        ship.side == side or not ship.fights for ship in known.values()
    ):
        where = ", ".join(f"{what} {value}" for what, value in words.items())
        template = "{target}, from the ships that are still to come: {where}."
        play.tell(Fact.POSITION, template, target=ships, where=where)
    for old, new in displaced.items():
        play.tell(
            Fact.NOTE,
            "The hidden ship that was {old} is now {ship}.",
            ship=play.battle.ships[new],
            old=old,
        )
    return ships


def _free_callsigns(play: RuledPlay, callsigns: list[str]) -> dict[str, str]:
    """Rename the hidden ships that hold these. Returns their new callsigns by their old."""
    held = [callsign for callsign in callsigns if callsign in play.battle.ships]
    spare = _numbered(_HIDDEN_INITIAL, 1, len(held), {*play.battle.ships, *callsigns})
    renamed = dict(zip(held, spare, strict=True))
    for old, new in renamed.items():
        play.battle = play.battle.relinked({old: new})
    return renamed


def _tell_where(play: RuledPlay, ships: list[Ship]) -> None:
    """As the first enemy sees them."""
    battle = play.battle
    enemies = (s for s in battle.ships.values() if s.side != ships[0].side)
    if enemy := next((s for s in enemies if s.fights and not s.hidden), None):
        bearing = play.rules.bearing(battle, enemy, ships[0])
        play.tell(
            Fact.POSITION,
            "{target}, from {ship}: {bearing}.",
            ship=enemy,
            target=ships,
            bearing=bearing,
        )


def _initial(ships: Collection[Ship], side: str, name: str, *, is_object: bool) -> str:
    """The side's, or an object's own, unless another side's callsigns begin with it."""
    theirs = {ship.callsign[0] for ship in ships if ship.side != side}
    wanted = name if is_object else re.sub("[^A-Y]", "S", side[0].upper()[0])
    letters = re.findall("[A-Y]", f"{wanted}{_RIVAL_INITIALS}".upper())
    return str(next((letter for letter in letters if letter not in theirs), letters[0]))


def _callsigns(taken: Collection[str], arrival: Arrival, initial: str) -> list[str]:
    asked = arrival.callsign.strip().upper()
    if asked and (asked == "ALL" or not _CALLSIGN.fullmatch(asked)):
        raise Malformed("A callsign is 1 to 3 letters or digits, such as R5, and not ALL.")
    if asked in taken:
        raise Illegal(f"The callsign {asked} is taken. Choose another, or leave it out.")
    if asked and arrival.count == 1:
        return [asked]
    return numbered_from(
        asked, arrival.count, taken, _HIDDEN_INITIAL if arrival.hidden else initial
    )


def numbered_from(
    first: str, count: int, taken: Collection[str] = (), initial: str = ""
) -> list[str]:
    letters = first.rstrip("0123456789")
    return _numbered(
        letters[:2] or initial or _RIVAL_INITIALS[0], int(first[len(letters) :] or 1), count, taken
    )


def _numbered(stem: str, first: int, wanted: int, taken: Collection[str]) -> list[str]:
    """The stem's hundred numbers from `first` on, and then those of other letters."""
    found: list[str] = []
    for letters, count in product((stem, *_SPARE_INITIALS), range(first, first + 100)):
        if len(found) == wanted:
            break
        number = str(count % 100)
        if (key := letters[: 3 - len(number)] + number) not in taken and key not in found:
            found.append(key)
    return found


def _around(play: RuledPlay, ship: Ship, *, crewed: bool) -> list[Position]:
    """The newcomer's own placement comes first, then the other's, then the rules' default.

    A wing lies where its leader does.
    """
    battle, positions = play.battle, {}
    players = battle.listening_sides | ({ship.side} if crewed or ship.joinable else set())
    allies = [s for s in battle.ships.values() if s.side == ship.side and s.fights and not s.hidden]
    for other in battle.ships.values():
        at = play.rules.starting_position(battle, ship, other)
        if other.is_object and allies and not ship.is_object:
            at = battle.positions.between(allies[0].callsign, other.callsign)
        elif other.side != ship.side:
            if _holds_for(play, other, ship) and (
                other.is_object or players & {ship.side, other.side}
            ):
                at = other.placement.ahead_of(at)
                if ship.side in players and not battle.round:
                    at = _as_the_side_has_it(play, allies, other, at)
            if other.side != NEUTRAL:
                at = ship.placement.ahead_of(at.reversed()).reversed()
        positions[other.callsign] = at
    for leader in battle.ships.values():
        for wingman in battle.flying_with(leader):
            positions[wingman.callsign] = positions[leader.callsign]
    return list(positions.values())


def _holds_for(play: RuledPlay, placed: Ship, newcomer: Ship) -> bool:
    """Once the fight has begun, only what still lies in wait is where it was put."""
    in_place = not play.battle.round or placed.lurking or placed.is_object
    return in_place and newcomer.fights


def _as_the_side_has_it(
    play: RuledPlay, allies: Sequence[Ship], other: Ship, at: Position
) -> Position:
    """The GM may have moved the other since. What was moved for the whole side holds too."""
    battle, moves = play.battle, []
    for ally in allies:
        usual = other.placement.ahead_of(play.rules.starting_position(battle, ally, other))
        usual = ally.placement.ahead_of(usual.reversed()).reversed()
        now = battle.positions.between(ally.callsign, other.callsign)
        if now == usual:
            return at
        moves.append(
            {(f, new) for f, new, old in zip(at._fields, now, usual, strict=True) if new != old}
        )
    return at._replace(**dict(set.intersection(*moves))) if moves else at
