"""Finding what a person means by a name: in any case, or by a unique beginning."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import TypeVar

from rules.engine.errors import Ambiguous, Malformed
from rules.engine.state.battle import Battle
from rules.engine.state.ship import Ship
from rules.engine.words import fold as fold
from rules.engine.words import spaced

E = TypeVar("E", bound=StrEnum)
_LISTED = 12
_RUN = re.compile(r"(?P<stem>[A-Z]{0,2})(?P<first>\d\d?) ?[-–] ?(?P=stem)?(?P<last>\d\d?)")


def match(typed: str, labels: Mapping[str, str], parameter: str, noun: str = "") -> str:
    """The value that was meant, among values with their labels."""
    if typed in labels:
        return typed
    wanted, noun = fold(typed), noun or fold(parameter)
    folded = [(value, fold(value), fold(label)) for value, label in labels.items()]
    found = (
        [value for value, key, _ in folded if key == wanted]
        or [
            value
            for value, key, label in folded
            if wanted in (label, label.removeprefix(f"{key} "))
        ]
        or [value for value, key, label in folded if f" {wanted}" in f" {key} {label}"]
    )
    if len(found) == 1:
        return found[0]
    if found:
        options = [(value, labels[value]) for value in found]
        fitting = _listed([label for _, label in options])
        raise Ambiguous(f"“{typed}” fits more than one {noun}: {fitting}", parameter, options)
    cure = f"Choose from: {_listed(list(labels.values()))}" if labels else "There is none."
    raise Malformed(f"No {noun} here is called “{typed}”.", cure)


def _listed(labels: list[str]) -> str:
    return ", ".join(labels[:_LISTED]) + ("…" if len(labels) > _LISTED else ".")


def labels_of(enum: type[StrEnum]) -> dict[str, str]:
    return {member.value: spaced(member.value) for member in enum}


def member_of(enum: type[E], typed: str, parameter: str) -> E:
    return enum(match(typed, labels_of(enum), parameter))


def title(ship: Ship) -> str:
    return f"{ship.callsign} {ship.name}"


def titles(ships: Iterable[Ship]) -> dict[str, str]:
    """By callsign, as the options of a parameter."""
    return {ship.callsign: title(ship) for ship in ships}


def find_ship(battle: Battle, typed: str, parameter: str = "ship") -> Ship:
    if typed in battle.ships:
        return battle.ships[typed]
    return battle.ships[match(typed, titles(battle.ships.values()), parameter, "ship")]


def find_ships(battle: Battle, typed: str, parameter: str = "ship") -> list[Ship]:
    """One ship or several: "T2, T3", "T2-T6", a side or "all"."""
    if all(callsign in battle.ships for callsign in typed.split(", ")):
        return [battle.ships[callsign] for callsign in dict.fromkeys(typed.split(", "))]
    whole = any(fold(typed) in (fold(s.name), fold(title(s))) for s in battle.ships.values())
    parts = [typed] if whole else [part for part in typed.split(",") if part.strip()] or [typed]
    found = (ship for part in parts for ship in _group(battle, part.strip(), parameter))
    return list({ship.callsign: ship for ship in found}.values())


def _group(battle: Battle, typed: str, parameter: str) -> list[Ship]:
    ships, callsigns = battle.ships, typed.upper().split()
    if callsigns and all(callsign in ships for callsign in callsigns):
        return [ships[callsign] for callsign in callsigns]
    if side := [ship for ship in ships.values() if typed.casefold() in (ship.side, "all")]:
        return side
    if run := _RUN.fullmatch(typed.upper()):
        low, high = sorted((int(run["first"]), int(run["last"])))
        keys = (f"{run['stem']}{number}" for number in range(low, high + 1))
        if found := [ships[key] for key in keys if key in ships]:
            return found
    return [find_ship(battle, typed, parameter)]


def whole_number(typed: str, what: str, low: int, high: int) -> int:
    text = typed.strip().replace("−", "-").replace(",", "")
    if not re.fullmatch(r"[+-]?\d{1,9}", text) or not low <= int(text) <= high:
        raise Malformed(f"{what} must be a whole number from {low:,} to {high:,}, not “{typed}”.")
    return int(text)


def yes_or_no(typed: str) -> bool:
    return match(typed, {"yes": "true", "no": "false"}, "value") == "yes"
