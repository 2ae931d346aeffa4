"""The published weapons, which supply whatever a ship's own entry leaves out."""

import re
import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from rules.engine.dice.formula import parse
from rules.engine.model import clipped_line
from rules.engine.state.figures import SPECIAL
from rules.engine.words import spaced
from rules.importing.printed import DICE, damage
from rules.importing.reading import Draft, Fields
from rules.starfinder.design import (
    MAX_PROPERTIES,
    Mount,
    Property,
    Radiation,
    WeaponClass,
    property_words,
)
from rules.starfinder.importing.frame import MATERIALS, RANGES
from rules.starfinder.weapons.properties import unapplied

_PROPERTIES = {spaced(p): p for p in Property}
_SEPARATOR = re.compile(r"[,;&]|\b(?:plus|and|with)\b|\+(?= ?[a-z]{2})")
_AFTER_DICE = re.compile(r"^(?: (?:damage|dmg|each|apiece)\b)+")
"""Words that only say what the dice are for."""
_VALUES = {
    "range": re.compile(r"(?:range )?(\d{1,3}) hex(?:es)?"),
    "speed": re.compile(r"speed:? (\d{1,3})"),
    "limited_fire": re.compile(r"limited(?: fire)?:? (\d{1,3})"),
    "point": re.compile(r"point:? \+?(\d{1,3})"),
}


class _Listing(NamedTuple):
    name: str
    weapon_class: WeaponClass
    details: str


def fit_weapon(name: str, mount: Mount, details: str, draft: Draft) -> Fields | None:
    """A weapon from its name and the words in its brackets, which win over the catalog.

    None for one that is not listed and has no damage.
    """
    plain, links = re.subn(r"\b(?:fire.)?linked\b", "", name.lower())
    material = re.search(rf"\b(?:{MATERIALS}) ", plain)
    made_of = material[0] if material else ""
    listing = _look_up(plain.replace(made_of, "", 1), draft)
    weapon: Fields = {
        "name": clipped_line(name.strip(": ")).capitalize() or "Weapon",
        "mount": mount,
    }
    if listing:
        title = clipped_line(f"{'linked ' if links else ''}{made_of}{listing.name}")
        weapon |= _listed_traits(listing)
        weapon["name"] = re.sub(r"\b[Ee]mp\b", "EMP", title.capitalize())
        if links and weapon["damage"] != SPECIAL:
            single = parse(weapon["damage"])
            doubled = tuple((2 * count, sides) for count, sides in single.dice)
            weapon["damage"] = str(single._replace(dice=doubled, bonus=2 * single.bonus))
    weapon = _overlay(weapon, _traits(details))

    if "damage" not in weapon and not weapon["properties"]:
        return None
    if "range" not in weapon:
        draft.note(f"{weapon['name']}: I don't know this weapon, and assumed short range.")
    elif not listing:
        draft.note(f"{weapon['name']}: I don't know this weapon, so it has only what is given.")
    others = weapon["other_properties"]
    if left := [*unapplied(others[:MAX_PROPERTIES]), *others[MAX_PROPERTIES:]]:
        draft.note_all(f"{weapon['name']}: left to the GM", left)
    weapon["other_properties"] = others[:MAX_PROPERTIES]
    defaults = {"damage": SPECIAL, "range": RANGES["short"]}
    return defaults | weapon | {"linked": links > 0, "tracking": bool(weapon.get("speed"))}


@cache
def _listed_traits(listing: _Listing) -> Mapping[str, Any]:
    return _traits(listing.details) | {"weapon_class": listing.weapon_class}


def _traits(details: str) -> Fields:
    """Read "2d6, 5 hexes, point (+10)" and the like."""
    traits: Fields = {"properties": [], "other_properties": []}
    # A line break may have stood for a comma, and a cost may follow a dash.
    text = re.sub(r" - \d+\b|[()\[\]]", " ", details.lower())
    text = re.sub(r"(?<!range) (?=\d{1,3} hex)", ",", text)
    for piece in _SEPARATOR.split(text):
        piece = " ".join(piece.split())
        if "damage" not in traits and re.match(f"{DICE}|{SPECIAL}", piece) and damage(piece):
            traits["damage"] = damage(piece)
            piece = _AFTER_DICE.sub("", re.sub(f"{DICE}|{SPECIAL}", "", piece, count=1)).strip()
        _add_trait(traits, piece)
    return traits


def _add_trait(traits: Fields, piece: str) -> None:
    for key, pattern in _VALUES.items():
        if found := pattern.fullmatch(piece):
            # A ramming weapon is printed with a range of 0, and reaches the next hex.
            traits[key] = max(1, int(found[1])) if key == "range" else int(found[1])
            return
    if (level := piece.removeprefix("irradiate ")) != piece and level in tuple(Radiation):
        traits["irradiate"] = level
    elif (distance := piece.removesuffix(" range")) in RANGES:
        traits["range"] = RANGES[distance]
    elif known := _PROPERTIES.get(spaced(piece)):
        traits["properties"].append(known)
    elif piece:
        traits["other_properties"].append(property_words(clipped_line(piece)))


def _overlay(weapon: Fields, printed: Fields) -> Fields:
    """Printed values replace listed ones, and properties add up."""
    merged = weapon | printed
    others: dict[str, str] = {}
    for other in (*weapon.get("other_properties", []), *printed["other_properties"]):
        name = re.split(r" (?=\d)", other)[0]
        # Foundry names "point" or "orbital" without the value that the catalog has.
        if name != other or not (name in others or name in merged):
            others[name] = other
    core = {*weapon.get("properties", []), *printed["properties"]}
    return merged | {
        "properties": [known for known in Property if known in core],
        "other_properties": list(others.values()),
    }


def _look_up(name: str, draft: Draft) -> _Listing | None:
    listings = _listings()
    for spelling in (name, " ".join(reversed(name.split(",")))):
        if listing := listings.get(_key(spelling)):
            return listing
    for close in get_close_matches(_key(name), listings, n=1, cutoff=0.9):
        draft.note(f"I took “{clipped_line(name)}” to be the {listings[close].name}.")
        return listings[close]
    return None


def _key(name: str) -> str:
    """The same for any spacing, hyphens or plural."""
    return re.sub(r"[\W_]|s\b", "", re.sub(r"ies\b", "y", clipped_line(name)))


@cache
def _listings() -> dict[str, _Listing]:
    classes = tomllib.loads((files("rules.starfinder") / "data/weapons.toml").read_text("utf-8"))
    return {
        _key(name): _Listing(name, WeaponClass(weapon_class), details)
        for weapon_class, weapons in classes.items()
        for name, details in weapons.items()
    }
