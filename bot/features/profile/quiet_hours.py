"""Quiet hours, as people write them."""

import re
from itertools import product

from bot.referee.scheduling.quiet import DAY
from rules.engine.errors import Malformed

_NOON, _EVENING, _LONGEST_NIGHT = 12 * 60, 18 * 60, 14 * 60
_CLOCK = r"(\d\d?)(?:[:.h]?([0-5]\d))? ?(?:([ap])\.?(?:m\.?)?|h)?"
_SPAN = re.compile(rf"(?:from )?{_CLOCK} ?(?:[-−–—]|to|until|till) ?{_CLOCK}")


def read_quiet_hours(typed: str) -> tuple[int, int] | None:
    """The minutes at which they begin and end, or None to have none."""
    text = " ".join(typed.casefold().split()).replace("midnight", "12am").replace("noon", "12pm")
    if text in ("off", "none", "no"):
        return None
    if (found := _SPAN.fullmatch(text)) and (spans := _spans(*found.groups(""))):
        return min(spans, key=lambda span: (not _is_a_night(*span), _length(*span), span))
    raise Malformed(f"I can't read “{typed}” as quiet hours. Write 22-8, 10:30pm-7am or off.")


def _spans(*clocks: str) -> list[tuple[int, int]]:
    """All that two clock times may mean. 11-7 is on a 12-hour clock; 8-22 and 1-9 are as read."""
    begins, ends = _readings(*clocks[:3]), _readings(*clocks[3:])
    if begins and ends and not (clocks[2] or clocks[5]):
        on_24_hour_clock = any(not 1 <= int(hour) <= 12 for hour in clocks[::3])
        if on_24_hour_clock or begins[0] <= ends[0]:
            begins, ends = begins[:1], ends[:1]
    return [(begin, end) for begin, end in product(begins, ends) if begin != end]


def _readings(hours: str, minutes: str, half: str) -> list[int]:
    """The times of day that a clock time may be, with the 24-hour clock's first."""
    hour, minute = int(hours), int(minutes or 0)
    if hour > (12 if half else 24):
        return []
    if half:
        return [hour % 12 * 60 + minute + _NOON * (half == "p")]
    written = (hour * 60 + minute) % DAY
    return [written] if hour > 12 or hours[0] == "0" else [written, (written + _NOON) % DAY]


def _length(begin: int, end: int) -> int:
    return (end - begin) % DAY


def _is_a_night(begin: int, end: int) -> bool:
    return begin >= _EVENING and end <= _NOON and _length(begin, end) <= _LONGEST_NIGHT
