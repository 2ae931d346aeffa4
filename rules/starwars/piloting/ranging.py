"""Decreasing and increasing range, with the free ram and the escape that they can lead to."""

from collections.abc import Mapping
from typing import Any

from rules.engine.actions.action import Param, Provenance
from rules.engine.actions.standing_orders import other_ships
from rules.engine.dice.rolls import Modifier
from rules.engine.errors import Illegal
from rules.engine.state.events import Fact, Result
from rules.starwars import states, terrain
from rules.starwars.battle import StarWarsBattle, StarWarsMove, StarWarsPlay, target_param
from rules.starwars.design import Speed
from rules.starwars.piloting import formation
from rules.starwars.piloting.contests import EDGE, Contest, Rival
from rules.starwars.piloting.flying import CAN_MANEUVER, maneuver, under_way
from rules.starwars.piloting.ramming import offer_free_ram
from rules.starwars.piloting.standing_orders import note_intent, resists
from rules.starwars.scales import POINT_BLANK, SENSOR, SHORT, faster_by, range_name
from rules.starwars.ship import StarWarsShip

ALL = "all"


def _others(move: StarWarsMove) -> list[StarWarsShip]:
    """The ships that the maneuver is against. A leader stands for its wing."""
    if move["target"] == ALL:
        return [enemy for enemy in move.battle.enemies(move.ship) if not enemy.leader]
    return [move.battle.lead(move.target)]


def _what_it_amounts_to(move: StarWarsMove) -> frozenset[str]:
    return frozenset(other.callsign for other in _others(move))


def _contest(move: StarWarsMove, *, closing: bool) -> Contest:
    """The faster ship gains +5."""
    ship, rivals = move.ship, []
    for other in _others(move):
        if resists(other, ship, closing=closing):
            lead = faster_by(ship.speed, other.speed)
            rivals.append(Rival(other, Modifier("faster", EDGE * (lead < 0)), EDGE * (lead > 0)))
    return Contest.between(move.battle, ship, rivals, edge="faster")


def _stride(ship: StarWarsShip) -> int:
    return 2 if ship.speed is Speed.RAMMING else 1


def _stepped(distance: int, steps: int) -> int:
    return max(POINT_BLANK, min(SENSOR, distance + steps))


def _change(distance: int, steps: int) -> str:
    return f"{range_name(distance)} → {range_name(_stepped(distance, steps))}"


def _shift(
    play: StarWarsPlay, ship: StarWarsShip, other: StarWarsShip, steps: int
) -> dict[str, Any]:
    """Move two ships apart or together. Returns the change, and the band that they are now at."""
    before = play.battle.range(ship, other)
    formation.place(play, ship, other, after := _stepped(before, steps))
    band = range_name(after) + " range" * (after != POINT_BLANK)
    return {"change": _change(before, steps), "band": band}


def _would_escape(battle: StarWarsBattle, ship: StarWarsShip, other: StarWarsShip) -> bool:
    """Only an enemy that still fights can be escaped."""
    far = battle.range(ship, other) >= terrain.escape_range(battle)
    return far and other.fights and other.is_enemy_of(ship)


def _effect(move: StarWarsMove, *, closing: bool) -> str:
    if move["target"] == ALL:
        return "One roll, which each enemy resists for itself"
    distance, stride = move.battle.range(move.ship, move.target), _stride(move.ship)
    if not closing and _would_escape(move.battle, move.ship, move.target):
        return f"Escape from {move.target}"
    return _change(distance, -stride if closing else stride).capitalize()


def _unopposed(contest: Contest) -> str:
    """Says why there was no roll."""
    return "" if contest.rivals else " (unopposed)"


def _in_contact(move: StarWarsMove) -> Illegal | None:
    if move["target"] == ALL:
        return (
            None if _others(move) else Illegal("No enemy is in contact.", "Name one ship instead.")
        )
    if not move.battle.in_contact(move.ship, move.target):
        return Illegal(f"{move.ship} and {move.target} have lost contact.", "Name another ship.")
    if move.target.leader == move.ship.callsign:
        return Illegal(
            f"{move.target} flies in your wing.", "Name another ship, or /fly leave first."
        )
    return None


def _room_to_close(move: StarWarsMove) -> Illegal | None:
    if move.battle.range(move.ship, move.target) == POINT_BLANK:
        return Illegal(f"{move.target} is already at point blank.", "Fire, pursue or ram instead.")
    return None


def _room_to_open(move: StarWarsMove) -> Illegal | None:
    """Past sensor range lies escape, and only an active enemy can be escaped."""
    if move["target"] == ALL or move.battle.range(move.ship, move.target) < SENSOR:
        return None
    if not _would_escape(move.battle, move.ship, move.target):
        return Illegal(
            f"{move.target} is already at sensor range.", "To escape, open from an active enemy."
        )
    return None


def _close(play: StarWarsPlay, move: StarWarsMove) -> None:
    ship, target = move.ship, move.target
    note_intent(play, ship, [target], away=False)
    contest = _contest(move, closing=True)
    if contest.lost_to(play):
        play.deed("fails to close on {target}", Result.FAILURE, brief="fails to close")
        return
    moved = _shift(play, ship, target, -_stride(ship))
    play.deed(
        "closes on {target}",
        Result.SUCCESS,
        moved["change"] + _unopposed(contest),
        band=moved["band"],
        deed="closes on {target} to {band}",
        brief="closes to {band}",
    )
    charging = ship.speed is Speed.RAMMING and move.battle.range(ship, target) == SHORT
    if charging and target.is_enemy_of(ship) and not target.is_object:
        offer_free_ram(play, ship, target)


def _open(play: StarWarsPlay, move: StarWarsMove) -> None:
    ship, others = move.ship, _others(move)
    note_intent(play, ship, others, away=True)
    contest = _contest(move, closing=False)
    keeping_up = contest.lost_to(play)
    left_behind = [other for other in others if other.callsign not in keeping_up]
    if not left_behind:
        escaping = all(_would_escape(move.battle, ship, other) for other in others)
        brief = "fails to escape" if escaping else "fails to open the range"
        play.deed(brief + " from {target}", Result.FAILURE, target=others, brief=brief)
    elif len(others) == 1:
        other = others[0] if move["target"] == ALL else move.target
        template, facts = _pull_away(play, ship, other)
        template += _unopposed(contest)
        play.headline(template, Result.SUCCESS, target=other, **facts)
    else:
        deed = "pulls away from {target}"
        play.deed(deed + _unopposed(contest), Result.SUCCESS, target=left_behind, deed=deed)
        for other in others:
            if other.callsign in keeping_up:
                play.tell(Fact.NOTE, "{target} keeps up.", target=other, routine=True)
            else:
                template, facts = _pull_away(play, ship, other)
                kind = Fact.POSITION if "change" in facts else Fact.LINK
                play.tell(kind, template + ".", target=other, **facts)


def _pull_away(
    play: StarWarsPlay, ship: StarWarsShip, other: StarWarsShip
) -> tuple[str, dict[str, Any]]:
    """Open the range, or escape. Returns a template, with its values and the event's fields."""
    wing = [member.callsign for member in play.battle.wing(other)]
    if ship.quarry in wing:
        formation.give_up_pursuit(play, ship)
    if not _would_escape(play.battle, ship, other):
        phrases = {"deed": "pulls away from {target} to {band}", "brief": "pulls away to {band}"}
        moved = _shift(play, ship, other, _stride(ship))
        return "{ship} opens from {target}: {change}", moved | phrases
    formation.place(play, ship, other, SENSOR)
    formation.change(play, ship, eluded=(*play.now(ship).eluded, *wing))
    return "{ship} escapes from {target}", {"says": states.CONTACT, "deed": "escapes from {target}"}


def _ships_or_all(move: StarWarsMove) -> Mapping[str, str]:
    return {**other_ships(move), ALL: "all enemies"}


CLOSE = maneuver(
    "fly close",
    "Close",
    "Decrease the range to a ship by one step, or two at ramming speed",
    Provenance.SOURCE,
    _close,
    params=(target_param("The ship to close on"),),
    needs=(*CAN_MANEUVER, under_way),
    lasting_limits=(_in_contact,),
    limits=(_room_to_close,),
    amounts_to=_what_it_amounts_to,
    odds=lambda move: _contest(move, closing=True).odds,
    effect=lambda move: _effect(move, closing=True),
)

OPEN = maneuver(
    "fly open",
    "Open",
    "Increase the range by one step, or two at ramming speed; from sensor range, escape",
    Provenance.SOURCE,
    _open,
    params=(Param("target", "The ship to get away from, or all", options=_ships_or_all),),
    needs=(*CAN_MANEUVER, under_way),
    lasting_limits=(_in_contact,),
    limits=(_room_to_open,),
    amounts_to=_what_it_amounts_to,
    odds=lambda move: _contest(move, closing=False).odds,
    effect=lambda move: _effect(move, closing=False),
)
