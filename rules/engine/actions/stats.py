"""Declaring what `/gm set` can change."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from rules.engine.actions.play import Play
from rules.engine.errors import Illegal
from rules.engine.state.battle import B, Battle
from rules.engine.state.names import match, whole_number
from rules.engine.state.ship import S, Ship

MOST_POINTS = 999_999
_MOST_SHOTS = 99_999


@dataclass(frozen=True)
class Stat(Generic[B, S]):
    about: str
    set: Callable[[Play[B], S, str], None]
    """Reads the typed value, or raises `Malformed`."""
    private: bool = False
    """Players are not told of the change."""
    typed: Callable[[B, S], str] | None = None
    """Its present value as it would be typed, if a scenario file should keep it."""


def ship_field(
    field: str, about: str, read: Callable[[str], object], *, private: bool = False
) -> Stat[Any, Any]:
    def change(play: Play[Battle], ship: Ship, typed: str) -> None:
        play.change(ship, **{field: read(typed)})

    def typed(battle: Battle, ship: Ship) -> str:
        value = getattr(ship, field)
        return ("yes" if value else "no") if isinstance(value, bool) else str(value)

    return Stat(about, change, private, typed)


def printed_number(field: str, about: str, low: int, high: int) -> Stat[Any, Any]:
    """A number of the ship's design."""

    def change(play: Play[Battle], ship: Ship, typed: str) -> None:
        redesign(play, ship, **{field: whole_number(typed, "That", low, high)})

    return Stat(about, change)


def redesign(play: Play[Battle], ship: Ship, **changes: object) -> None:
    """Points that a lower maximum has cut from its hull come back with a higher one."""
    ship = play.now(ship)
    changed = ship.but(design=ship.design.but(**changes))
    rise = max(0, changed.max_hull - ship.max_hull) if ship.hull > 0 else 0
    changed = changed.but(hull=ship.hull + min(ship.hull_cut, rise)).within_design()
    changed = changed.but(hull_cut=ship.hull_cut + ship.hull - changed.hull)
    play.update(ships={**play.battle.ships, ship.callsign: changed})


def weapons_and_number(typed: str, labels: Mapping[str, str]) -> tuple[list[str], str]:
    """The keys of the weapons that "proton 4" or a bare "4" means, and the number."""
    name, _, number = typed.strip().rpartition(" ")
    return [match(name, labels, "weapon")] if name else list(labels), number


def _set_ammunition(play: Play[Battle], ship: Ship, typed: str) -> None:
    loads, labels = ship.full_loads, ship.weapon_labels
    if not loads:
        raise Illegal(f"None of {ship}'s weapons can run out, so it has no ammunition to set.")
    spent = dict(ship.shots_spent)
    for entry in typed.split(","):
        keys, number = weapons_and_number(entry, {key: labels[key] for key in loads})
        shots = whole_number(number, "Ammunition", 0, _MOST_SHOTS)
        spent |= {key: loads[key] - shots for key in keys}
    play.change(ship, shots_spent={key: shots for key, shots in spent.items() if shots})


def _typed_ammunition(battle: Battle, ship: Ship) -> str:
    return ", ".join(f"{key} {shots}" for key, shots in ship.ammunition.items())


AMMUNITION: Stat[Any, Any] = Stat(
    "Shots left: 4 for every launcher, or missile 4 for one",
    _set_ammunition,
    typed=_typed_ammunition,
)
