"""The figures that stat blocks and Foundry actors give in the same way, or leave to be derived."""

import re
from fractions import Fraction
from functools import partial

from rules.engine.model import clipped_line
from rules.importing.printed import choice, number_in
from rules.importing.reading import Draft, Fields
from rules.starfinder.design import MAX_BAYS, TIERS, Arc, Maneuverability, Mount, Shields, Size

SIZE_MODIFIER = dict(zip(Size, (2, 1, 0, -1, -2, -4, -8, -8), strict=True))
HANDLING = dict(zip(Maneuverability, (-2, -1, 0, 1, 2), strict=True))
RANGES = {"short": 5, "medium": 10, "mid": 10, "long": 20}
MOUNT_WORDS = {
    Mount.FORWARD: "forward|front|fore|fwd|spinal|f",
    Mount.STARBOARD: "starboard|stbd|s",
    Mount.AFT: "aft|rear|a",
    Mount.PORT: "port|p",
    Mount.TURRET: "turrets?|t",
}
QUADRANT_WORDS = "|".join(MOUNT_WORDS[Mount(arc)] for arc in Arc)
MATERIALS = "abysium|adamantine(?: alloy)?|djezet|horacalcum|inubrix|noqual|siccatite"

_SIZES = {size.value: size for size in Size}
_MANEUVERABILITIES = {rating.value: rating for rating in Maneuverability}
_BY_TURN = dict(enumerate(reversed(Maneuverability)))


def read_tier(text: str, draft: Draft) -> Fraction:
    return draft.assume("tier", "tier", text, _tier, Fraction(1))


def read_size(text: str, draft: Draft) -> Size:
    return draft.assume("size", "size", text, partial(choice, _SIZES), Size.MEDIUM)


def read_maneuverability(text: str, draft: Draft) -> Maneuverability:
    key = "maneuverability"
    return draft.assume(key, key, text, _maneuverability, Maneuverability.AVERAGE)


def assume_sensors(modifier: int, draft: Draft) -> Fields:
    draft.note(f"I found no sensors, and assumed short range at {modifier:+}.")
    return {"sensor_range": RANGES["short"], "sensor_modifier": modifier}


def critical_threshold(hp: int) -> int:
    return max(1, hp // 5)


def size_category(size: Size) -> int:
    return list(Size).index(size) + 1


def quadrants(text: str) -> dict[Arc, int]:
    """Read "forward 10, port 5" and the like."""
    return {
        arc: points
        for arc in Arc
        if (points := number_in(rf"\b(?:{MOUNT_WORDS[Mount(arc)]}):?\s?(\d{{1,7}})", text))
        is not None
    }


def fit_quadrants(what: str, total: int, split: dict[Arc, int], draft: Draft) -> Fields:
    """The quadrants as given, if they add up to the total."""
    if sum(split.values()) == total:
        return {arc.value: points for arc, points in split.items()}
    problem = (
        f"its quadrants add up to {sum(split.values())}" if split else "no quadrants are given"
    )
    draft.note(f"I shared the {what}'s {total} points evenly, because {problem}.")
    return dict(Shields.shared(total))


def fit_bays(names: list[str], draft: Draft) -> list[str]:
    draft.note_all(f"I kept {MAX_BAYS} kinds of expansion bay, and left out", names[MAX_BAYS:])
    return [clipped_line(name.lower()) for name in names[:MAX_BAYS]]


def _tier(text: str) -> Fraction | None:
    """Foundry stores 1/3 as 0.333."""
    if not (found := re.match(r"(\d{0,2}\.\d{1,20})|\d{1,3}(?: ?/ ?\d)?", text)):
        return None
    written = str(Fraction(found[1]).limit_denominator(4)) if found[1] else found[0]
    return TIERS.get(written.replace(" ", ""))


def _maneuverability(text: str) -> Maneuverability | None:
    turn = number_in(r"turn (\d)", text)
    return choice(_MANEUVERABILITIES, text) or (None if turn is None else _BY_TURN.get(turn))
