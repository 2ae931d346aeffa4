"""Ships and pieces that were added after the state to which a battle goes back. They stay."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.engine.errors import Illegal
from rules.engine.ruleset import RuleSet
from rules.engine.scenario.arrivals import numbered_from
from rules.engine.state.battle import MAX_SHIPS, Battle
from rules.engine.state.pieces import HiddenTerrain, Piece, Special
from rules.engine.state.ship import Ship


def with_latecomers(
    rules: RuleSet[Any, Any],
    then: Battle,
    now: Battle,
    arrived_in: Mapping[int, Battle],
    pieces: Sequence[Piece],
) -> Battle:
    """`arrived_in` has the state from which each ship that stays is taken, by the ship's id."""
    if len(then.ships) + len(arrived_in) > MAX_SHIPS:
        raise Illegal(
            f"With the ships added since, that would make more than {MAX_SHIPS}.",
            gm_cure="Use /gm remove on some of them first.",
        )
    callsigns = _callsigns(then, now, arrived_in)
    battle, present = _renamed(then, callsigns), _renamed(now, callsigns)
    carriers = {}
    for number, source in arrived_in.items():
        source, key = _renamed(source, callsigns), callsigns[number]
        carriers[key] = source.ships[key].carrier or present.ships[key].carrier
        source = source.without(*(k for k in source.ships if k != key and k not in battle.ships))
        ship, known = (
            _as_it_came(source.ships[key], present.ships[key]),
            source.positions.around(key),
        )
        around = [
            known.get(other.callsign) or rules.starting_position(battle, ship, other)
            for other in battle.ships.values()
        ]
        battle = battle.adding(ship, around)
    battle = _docked(battle, present, carriers)
    wanted = {piece.id for piece in pieces}
    for piece in (each for each in present.pieces if each.id in wanted):
        battle = _without_rivals(battle, piece).with_piece(piece.unplayed())
    return battle


def _docked(battle: Battle, now: Battle, carriers: Mapping[str, str]) -> Battle:
    """Once all have come, since a carrier may have been added after the ships aboard it."""
    for callsign, aboard in carriers.items():
        ship, carrier = battle.ships[callsign], battle.ships.get(aboard)
        if carrier and not (carrier.carrier or battle.carried_by(ship)):
            docked = ship.but(carrier=carrier.callsign, hidden=ship.hidden or carrier.hidden)
            carrier = carrier.but(has_hangar=now.ships.get(aboard, carrier).has_hangar)
            battle = battle.but(ships={**battle.ships, callsign: docked, carrier.callsign: carrier})
    return battle


def _callsigns(then: Battle, now: Battle, staying: Mapping[int, Battle]) -> dict[int, str]:
    """By ship id. Where one has passed to another ship, a hidden or a removed ship gives way."""
    earlier = {ship.id: ship for ship in then.ships.values()}
    ships = {s.id: s for s in now.ships.values() if s.id in earlier or s.id in staying}
    ships |= {number: ship for number, ship in earlier.items() if number not in ships}
    callsigns: dict[int, str] = {}
    for hidden in (False, True):
        group = [ship for ship in ships.values() if ship.hidden is hidden]
        wanted = {ship.callsign for ship in group}
        for ship in group:
            taken = set(callsigns.values())
            spare = numbered_from(ship.callsign, 1, taken | wanted)[0]
            callsigns[ship.id] = spare if ship.callsign in taken else ship.callsign
    return callsigns


def _renamed(battle: Battle, callsigns: Mapping[int, str]) -> Battle:
    """And without the ships that get none."""
    renames = {key: callsigns.get(ship.id, "") for key, ship in battle.ships.items()}
    changes = {old: new for old, new in renames.items() if old != new}
    return battle.relinked(changes) if changes else battle


def _as_it_came(first: Ship, now: Ship) -> Ship:
    """A ship that has been hidden since is not given away."""
    return first.but(
        **{name: getattr(now, name) for name in now.SETTINGS},
        initiative=now.initiative,
        hidden=first.hidden or now.hidden,
        reserve=first.reserve or now.reserve,
    )


def _without_rivals(battle: Battle, piece: Piece) -> Battle:
    """There is one hidden terrain at most, and one action of a name."""
    if isinstance(piece, HiddenTerrain):
        return battle.but(hidden_terrain=())
    if isinstance(piece, Special):
        others = (each for each in battle.specials if not each.is_called(piece.name))
        return battle.but(specials=tuple(others))
    return battle
