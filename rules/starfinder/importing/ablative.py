"""Ablative armor, which is printed by its points, by its quadrants, or by its grade and mark."""

import re
from collections.abc import Sequence

from rules.importing.printed import BRACKETS, NOTHING, number_in
from rules.importing.reading import Draft, Fields
from rules.starfinder.design import Arc
from rules.starfinder.importing import frame

_POINTS_BY_MARK = {
    "basic": (8, 16, 24, 32, 40),
    "light": (52, 64, 76, 88, 100),
    "medium": (120, 140, 160, 180, 200),
    "heavy": (240, 280, 320, 360, 400),
    "superior": (460, 520),
}
_LIGHTEST = _POINTS_BY_MARK["basic"][0]
"""A smaller number is a mark."""
_PRINTED_ORDER = (Arc.FORWARD, Arc.PORT, Arc.STARBOARD, Arc.AFT)

_GRADE = f"(?:{'|'.join(_POINTS_BY_MARK)})"
_MARK = r"(?:(?:mk|mark)\.? ?)"
_UNIT = r"(?:temp(?:orary|\.)? )?(?:t?hp|(?:hull |hit )?points)"
_NAME = rf"(?:{_MARK}\d )?(?:{_GRADE} )?ablative(?: (?:armou?r|plating|plates))?(?: {_UNIT})?"
_EACH = r"(?:(?:in |on |to )?each|per|/)(?: ?(?:quadrant|arc|side|facing))|each"
_QUADRANT = rf"\b(?:{frame.QUADRANT_WORDS}):? ?\d{{1,6}}"

LABEL = rf"{_NAME}(?:[ :-]{{1,3}}{_NAME})?(?:,(?= {_GRADE}(?: \d| \(|[,;]|$)))?"
VALUE = rf"(?={_GRADE}\b|{_MARK}?\d|\(|{_QUADRANT}|{NOTHING}|[,;]|$)"
FIGURES = (
    rf"\A(?:{NOTHING}|(?:{_GRADE}\b,?\s?)?(?:{_MARK}?\d{{1,6}}(?:\s?/\s?\d{{1,6}}){{0,3}})?"
    rf"(?![\dd])(?:\s?{_UNIT})?(?:\s?(?:{_EACH}))?(?:\s?{BRACKETS})*+"
    rf"(?:[\s,;:/-]{{1,3}}{_QUADRANT}|{_QUADRANT}){{0,4}})"
)
"""As much of what follows the label as is about the armor."""


def read_ablative_armor(entries: Sequence[tuple[str, str]], draft: Draft) -> Fields:
    """From labels and their values. A block may name it among its systems and print it too."""
    printed = [
        f"{label} {figures[0]}".lower()
        for label, value in entries
        if (figures := re.match(FIGURES, value, re.I)) and not re.match(NOTHING, value, re.I)
    ]
    if not printed:
        return {}
    text = max(printed, key=lambda text: (bool(_quadrants(text)), bool(points(text))))
    total = draft.assume("ablative_armor", "ablative armor points", text, points, 0)
    draft.unused(other for other in printed if points(other) not in (None, total))
    return frame.fit_quadrants("ablative armor", total, _quadrants(text), draft) if total else {}


def points(text: str) -> int | None:
    """The total. What is printed wins over the table."""
    rest = re.sub(rf"{_QUADRANT}|\d+(?: ?/ ?\d+){{3}}|\d+ ?(?:{_UNIT} )?(?:{_EACH})", "", text)
    numbers = [int(n) for n in re.findall(r"(?<![\d+])(?<![ (]-)\d{1,6}(?!\d| ?(?:/|bp))", rest)]
    grade = re.search(_GRADE, text)
    by_mark = dict(enumerate(_POINTS_BY_MARK[grade[0]] if grade else (), 1))
    totals = (
        *(number for number in numbers if number >= _LIGHTEST),
        sum(_quadrants(text).values()),
        *map(by_mark.get, numbers),
    )
    return next(filter(None, totals), None)


def _quadrants(text: str) -> dict[Arc, int]:
    if row := re.search(r"(\d{1,6}) ?/ ?(\d{1,6}) ?/ ?(\d{1,6}) ?/ ?(\d{1,6})", text):
        return dict(zip(_PRINTED_ORDER, map(int, row.groups()), strict=True))
    if each := number_in(rf"(\d{{1,6}}) ?(?:{_UNIT} )?(?:{_EACH})", text):
        return dict.fromkeys(Arc, each)
    return frame.quadrants(text)
