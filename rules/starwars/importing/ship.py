"""A stat block's figures for the ship itself."""

import re
from functools import partial

from rules.importing.leftovers import with_figures
from rules.importing.printed import (
    COUNT,
    NOTHING,
    amount,
    choice,
    count,
    maximum,
    number,
    number_in,
    ungrouped,
)
from rules.importing.reading import Draft, Fields
from rules.importing.statblock import Block, title
from rules.starwars.design import ShipClass, Size, Speed
from rules.starwars.importing.layout import part
from rules.starwars.importing.weapons import read_weapons

_CLASSES = (
    dict.fromkeys(("starfighter", "fighter", "interceptor", "bomber"), ShipClass.STARFIGHTER)
    | dict.fromkeys(("transport", "freighter", "shuttle"), ShipClass.SPACE_TRANSPORT)
    | dict.fromkeys(("capital", "station", "corvette", "frigate", "cruiser"), ShipClass.CAPITAL)
)
_SIZES = {size.value: size for size in Size}
_SPEEDS = {speed.value: speed for speed in Speed} | dict.fromkeys(
    ("stop", "stationary", "immobile"), Speed.STOPPED
)
_MOST_SQUARES = {Speed.STOPPED: 0, Speed.DOCKING: 1, Speed.CRUISING: 4, Speed.ATTACK: 8}
_MOST_PASSENGERS = 999_999
_QUALITIES = {"untrained": 0, "normal": 2, "skilled": 4, "expert": 8, "ace": 12}
_ASTROMECH = re.compile(
    r"(?<!\bno )(?<!without )\b(?:astromech|r[2-7][ -](?:unit|droid|series))", re.I
)


def read_block(block: Block, draft: Draft) -> Fields:
    crew_bonus = _crew_bonus(block, draft)
    if "/" in block["max_speed"].partition("(")[0]:
        draft.note("Several maximum speeds are given, and I took the first.")
    # Play works out initiative from the size and the crew.
    draft.spare(with_figures(f"{f.label} {f.value}" for f in block.fields if f.key == "initiative"))
    draft.spare(f"the hyperdrive's rating, {x}" for x in with_figures([block["hyperdrive"]]))
    return {
        "name": draft.name(block["craft"] or title(block.heading)),
        "ship_class": draft.require(
            "class",
            "class (starfighter, transport or capital)",
            block["ship_class"],
            partial(choice, _CLASSES),
        ),
        "size": draft.require("size", "size", block["size"], partial(choice, _SIZES)),
        "crew": draft.assume("crew", "crew size", block["crew"], _headcount, 1),
        "passengers": _passengers(block["passengers"]),
        "crew_bonus": crew_bonus,
        "max_speed": draft.require("max_speed", "maximum speed", block["max_speed"], _speed),
        **_defense(block["defense"], draft),
        "shields": draft.assume("shields", "shield points", block["shields"], amount, 0),
        "hull": draft.require("hull", "hull points", block["hull"], maximum),
        "dr": _damage_reduction(block, draft),
        "hyperdrive": bool(block["hyperdrive"])
        and not re.match(NOTHING, block["hyperdrive"], re.I),
        "astromech": bool(_ASTROMECH.search(block.text)),
        "weapons": read_weapons(block, crew_bonus, draft),
    }


def _headcount(text: str) -> int | None:
    """The full crew: the larger end of "40-90" or "one or two"."""
    pattern = rf"(?<![+\w-])({COUNT})\b(?: ?(?:-|to|or) ?({COUNT})\b)?"
    if found := re.search(pattern, ungrouped(text.lower())):
        return count(found[2] or found[1])
    return amount(text) if re.match(NOTHING, text, re.I) else None


def _passengers(text: str) -> int:
    """A droid's socket is no seat."""
    people = re.sub(rf"(?:{COUNT}) (?:[\w-]+ )?(?:astromech|droid)s?", "", text.lower())
    return min(_headcount(people) or 0, _MOST_PASSENGERS)


def _crew_bonus(block: Block, draft: Draft) -> int:
    for bonus in (
        number_in(r"(\+ ?\d{1,2})\b", block["crew"]),
        choice(_QUALITIES, block["crew"]),
        part("crew", block["initiative"]),
    ):
        if bonus is not None:
            return bonus
    draft.note("No crew quality is given, so the crew adds +0 until a character takes the seat.")
    return 0


def _speed(text: str) -> Speed | None:
    if named := choice(_SPEEDS, text):
        return named
    squares = 0 if re.match(NOTHING, text, re.I) else number_in(r"\b(\d{1,2}) ?sq", text)
    if squares is None:
        return None
    return next((speed for speed, most in _MOST_SQUARES.items() if squares <= most), Speed.RAMMING)


def _defense(text: str, draft: Draft) -> Fields:
    defense = draft.require("defense", "Defense", text, number)
    if defense is not None and (speed := part("speed", text)):
        defense -= speed
        draft.note(f"Defense is {defense} without the printed {speed:+} for speed.")
    if (armor := part("armou?r", text)) is None:
        armor = 10
        draft.note(f"Defense names no armor bonus, so a ram disregards {armor:+}.")
    return {"defense": defense, "armor": armor}


def _damage_reduction(block: Block, draft: Draft) -> int:
    """The 2002 layout prints it in brackets, once for the hull and once for the shields."""
    hull, shields = (number_in(r"\bdr:? ?(\d{1,4})", block[key]) for key in ("hull", "shields"))
    if hull is None:
        return draft.assume("dr", "damage reduction", block["dr"] or str(shields or ""), amount, 0)
    if shields not in (None, 0, hull):
        draft.note(f"The hull's DR {hull} applies to every hit; the shields' {shields} is unused.")
    return hull
