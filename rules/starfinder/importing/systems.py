"""A stat block's systems and later defenses, which may stand anywhere in it."""

import re

from rules.importing.leftovers import Leftovers
from rules.importing.printed import COUNT, count, number_in
from rules.importing.reading import Draft, Fields
from rules.starfinder.design import Size
from rules.starfinder.importing import frame

_MARK = r"\b(?:mk|mark)\.? ?(\d{1,2})\b"
_MARKED = rf"{_MARK} (?:(?:{frame.MATERIALS}) )?"
_NODES = ("mono", "duo", "tri", "tetra")
_SENSOR_GRADES = {"cut": -2, "budget": 0, "basic": 2, "advanced": 4, "ultra": 6}
_SENSORS = (
    rf"\b(?:({'|'.join(_SENSOR_GRADES)})(?:.rate)? )?"
    rf"(?:({'|'.join(frame.RANGES)})[ -]{{1,2}}range(?: sensors)?\b|(?<=rate )sensors)"
)
_ANTI_HACKING = (
    r"(?:\bmk\.? ?|\b)(\d{1,2}) anti.?hacking"
    r"|anti.?hacking(?: systems?)?[ (\[]{1,2}(?:mk\.? ?)?(\d{1,2})\b"
)
_DEFENSE_VALUE = r"\b(?:dv|defen[sc]e value):? ?(\d{1,3})"
_DEFLECTOR_BONUSES = {18: (3, 3), 13: (2, 3), 10: (2, 2), 5: (1, 2), 1: (1, 1), 0: (0, 0)}
"""To AC and TL, from each defense value up."""
_HULL_MATERIALS = ("steel", "adamantine alloy", "nanocarbon", "polycarbon", "pure adamantine")
"""Each adds one more to CT, for each size category, than the last."""
_HULL_MATERIAL = f"({'|'.join(_HULL_MATERIALS)})(?: composite| plate)?"


def read_systems(text: Leftovers, modifiers: str, size: Size, draft: Draft) -> Fields:
    text.take(rf"{_MARKED}armou?r")  # AC includes it.
    return {
        "countermeasures": text.take_number(rf"{_MARKED}(?:defen[sc]|countermeasure)") or 0,
        "anti_hacking": text.take_number(_ANTI_HACKING) or 0,
        "security": int(bool(text.take(r"biometric locks?"))),
        **_computer(text, modifiers),
        **_sensors(text, modifiers, draft),
        "deflector": _deflector(text),
        "fortified_hull": _fortified_hull(text) * frame.size_category(size),
        "fortification": _fortification(text),
    }


def _computer(text: Leftovers, modifiers: str) -> Fields:
    """Network nodes add to a computer's own, and only the modifiers give the sum."""
    named = text.take(rf"{_MARK} ({'|'.join(_NODES)})[ -]?node(?: computer)?")
    given = re.search(rf"\+(\d{{1,2}}) (?:to )?any ({COUNT}) check", modifiers.lower())
    if given and (text.take(rf"(?:{_MARK} )?network node") or not named):
        return {"computer_bonus": int(given[1]), "computer_nodes": count(given[2])}
    if named:
        return {
            "computer_bonus": int(named[1]),
            "computer_nodes": _NODES.index(named[2].lower()) + 1,
        }
    return {}


def _sensors(text: Leftovers, modifiers: str, draft: Draft) -> Fields:
    if not (sensors := text.take(_SENSORS)):
        return frame.assume_sensors(
            number_in(r"([+-]\d{1,2}) (?:to )?computers", modifiers) or 0, draft
        )
    grade, reach = (word.lower() for word in sensors.groups(""))
    return {
        "sensor_range": frame.RANGES.get(reach, frame.RANGES["short"]),
        "sensor_modifier": _SENSOR_GRADES.get(grade, 0),
    }


def _deflector(text: Leftovers) -> Fields:
    """The number in its name is its defense value. What is printed wins over the table."""
    named = text.take(r"deflector(?: shields?)?[ :]{0,2}(?:(\d{1,3})|(?=\(d))")
    remark = named[0] if named else ""
    value = (
        number_in(_DEFENSE_VALUE, remark)
        or text.take_number(_DEFENSE_VALUE)
        or int((named and named[1]) or 0)
    )
    ac, tl = next(bonuses for least, bonuses in _DEFLECTOR_BONUSES.items() if value >= least)
    return {
        "value": value,
        "ac": number_in(r"(\+\d) (?:to )?ac\b", remark) or ac,
        "tl": number_in(r"(\+\d) (?:to )?tl\b", remark) or tl,
    }


def _fortified_hull(text: Leftovers) -> int:
    either = rf"{_HULL_MATERIAL} (?:fortified )?hull|fortified hull[ :(]{{1,2}}{_HULL_MATERIAL}"
    hull = text.take(either)
    material = " ".join((hull[1] or hull[2]).lower().split()) if hull else ""
    return _HULL_MATERIALS.index(material) + 1 if material else 0


def _fortification(text: Leftovers) -> int:
    mark = text.take_number(rf"{_MARK} (?:reinforced )?bulkhead|bulkheads?[ :(]{{1,2}}{_MARK}")
    return text.take_number(r"fortification:? (\d{1,3})") or 10 * (mark or 0)
