"""A time to come, as people write it.

Every word must fit one of a few forms. A general date parser makes something of almost anything,
and a wrong guess here leaves a seat to the autopilot for months.
"""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from bot.features.profile.zones import read_zone
from bot.referee.scheduling.quiet import local_time
from rules.engine.errors import Malformed

_LONGEST = 60
_JUST_PAST = timedelta(days=60)
"""A date without a year that went by so lately is likelier a slip than next year's."""

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_REWORDINGS = (
    (r",|(?<=[a-z])\.(?!\d)|\b(?:un)?till?\b|\b(?:back|by|on|in|for|the|of|and|from now)\b", " "),
    (r"\b(?:about|around|this|coming)\b", " "),
    (r"\b([ap]) m\b", r"\1m"),
    (r"\ba couple\b", "2"),
    (r"\ban?\b", "1"),
    *((rf"\b{word}\b", str(count)) for count, word in enumerate(_COUNTS, 1)),
    (r"\bfirst\b", "1st"),
    (r"\b(?:tmrw?|tomorow|tommorr?ow)\b", "tomorrow"),
    (r"\btonight\b", "today night"),
    (r"\b(?:noon|midday)\b", "12pm"),
    (r"\bmidnight\b", "24:00"),
    (r"\bafter\s+weekend\b", "monday"),
    (r"(?<!next )\bweekend\b", "saturday"),
    (r"\bweds\b", "wed"),
)

_SECONDS = {"m": 60, "h": 3600, "d": 86_400, "w": 7 * 86_400, "f": 14 * 86_400}
_SPAN = re.compile(
    r"(\d{1,4}(?:\.\d{1,2})?) ?"
    r"((?:minute|min|hour|hr|day|week|wk|fortnight|month|mo|year)s?|[mhdw])(?![a-z]) ?"
)
_DISCORD_TIMESTAMP = re.compile(r"<t:(\d{1,12})(?::[a-z])?>")
_ZONE = re.compile(r"\b(?:(?:utc|gmt)(?: ?[+-][\d:]+)?|[ecmp][sd]?t|bst|ces?t|ae[sd]t)$")
_CLOCK = re.compile(
    r"(?:\bat |(?<![\d/.-])(?=\d\d?(?::\d\d|(?:\.\d\d)? ?[ap]m\b)))"
    r"(\d\d?)(?:[:.]([0-5]\d)(?::\d\d)?)? ?([ap]m)?\b"
)
_HOURS = {"morning": 8, "afternoon": 13, "evening": 18, "night": 20}
_DAYS_AHEAD = {"yesterday": -1, "today": 0, "tomorrow": 1, "day after tomorrow": 2}
_ORDINAL = r"(\d\d?)(?:st|nd|rd|th)"


def read_moment(typed: str, now: datetime) -> float:
    """When a person means, by the clock of `now`. A date alone means the start of that day."""
    text = " ".join(typed.casefold().split())
    if stamp := _DISCORD_TIMESTAMP.fullmatch(text):
        return int(stamp[1])
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(text.upper())
        return moment.replace(tzinfo=moment.tzinfo or now.tzinfo).timestamp()
    if len(text) <= _LONGEST:
        for pattern, replacement in _REWORDINGS:
            text = re.sub(pattern, replacement, text)
        text = " ".join(text.rstrip("!").split())
        with suppress(ValueError, OverflowError):
            return _after_a_span(text, now) or _day_and_time(text, now).timestamp()
    raise Malformed(
        f"I can't read “{typed}” as a time. Write 3d, 12h, friday, Jan 10 or 2027-03-14."
    )


def _after_a_span(text: str, now: datetime) -> float | None:
    if not text or _SPAN.sub("", text):
        return None
    if re.fullmatch(r"(?:\d|1[0-2]) ?m", text):
        raise Malformed(f"“{text}” may be minutes or months. Write the word out.")
    seconds, day = 0.0, now.date()
    for count, unit in _SPAN.findall(text):
        if unit.startswith(("mo", "year")):
            month = _month_after(day, int(count) * (12 if unit[0] == "y" else 1))
            day = month.replace(day=min(day.day, _last_day(month).day))
        else:
            seconds += float(count) * _SECONDS[unit[0]]
    return datetime.combine(day, now.timetz()).timestamp() + seconds


def _day_and_time(text: str, now: datetime) -> datetime:
    if zone := _ZONE.search(text):
        text, now = text[: zone.start()], local_time(now.timestamp(), read_zone(zone[0]))
    clock = _CLOCK.search(text)
    words = _CLOCK.sub(" ", text, count=1).split()
    part = next((word for word in words if word in _HOURS), "")
    day = " ".join(word for word in words if word not in (part, "at"))
    if not (clock or part):
        if day in _DAYS_AHEAD:
            return now + timedelta(days=_DAYS_AHEAD[day])
        return datetime.combine(_day(day, now.date()), time(), now.tzinfo)
    hours = _since_midnight(clock, part) if clock else timedelta(hours=_HOURS[part])
    midnight = datetime.combine(_day(day or "today", now.date()), time(), now.tzinfo)
    if midnight + hours > now:
        return midnight + hours
    if part and not clock and part != "morning":
        return midnight + timedelta(days=1)  # "Tonight", when the night has begun.
    return midnight + hours + timedelta(days=0 if day else 1)


def _since_midnight(clock: re.Match[str], part: str) -> timedelta:
    hour, minute, half = int(clock[1]), int(clock[2] or 0), clock[3]
    if hour > (12 if half else 24):
        raise ValueError(clock[0])
    if part == "night" and half != "pm" and (hour == 12 or hour < 5):
        hour = hour % 12 + 24
    elif half:
        hour = hour % 12 + 12 * (half == "pm")
    elif hour < 12 and (part != "morning" if part else not clock[2] and 0 < hour < 7):
        hour += 12
    return timedelta(hours=hour, minutes=minute)


def _day(text: str, today: date) -> date:
    """A weekday that is given beside a date must agree with it."""
    words = text.split()
    named = next((word for word in words if _position(word, _WEEKDAYS)), "")
    rest = " ".join(word for word in words if word != named)
    if not named:
        return _date(rest, today)
    ahead = _position(named, _WEEKDAYS) - 1 - today.weekday()
    if rest in ("", "next"):
        return today + timedelta(days=ahead % 7 or 7)
    if rest == "next week":
        return today + timedelta(days=ahead + 7)
    day = _date(f"{rest}th" if rest.isdecimal() else rest, today)
    if day.weekday() != _position(named, _WEEKDAYS) - 1:
        raise Malformed(f"{_written(day)} is a {day:%A}. Give the date or the weekday alone.")
    return day


def _date(text: str, today: date) -> date:
    if text in _DAYS_AHEAD:
        return today + timedelta(days=_DAYS_AHEAD[text])
    if text == "next week":
        return today + timedelta(days=7 - today.weekday())
    if text == "end month":
        return max(_last_day(today), today + timedelta(days=1))
    if text.startswith("end "):
        return _last_day(_first_of_month(text.removeprefix("end "), today, ending=True))
    if found := re.fullmatch(rf"{_ORDINAL}( next month)?", text):
        day = int(found[1])
        return _month_after(today, 1 if found[2] or day < today.day else 0).replace(day=day)
    if found := re.fullmatch(r"(\d{4})[/.-](\d\d?)[/.-](\d\d?)", text):
        return date(*map(int, found.groups()))
    if found := re.fullmatch(r"(\d\d?) ?([/.-]) ?(\d\d?)(?: ?\2 ?(\d{4}|\d\d)?)?", text):
        return _in_figures(found, today)
    plain = " ".join(re.findall(r"\d+|[^\d\s/.-]+", re.sub(_ORDINAL, r"\1", text)))
    if found := re.fullmatch(r"(?:(\d\d?) ([a-z]+)|([a-z]+) (\d\d?))(?: (\d{4}|\d\d))?", plain):
        month = _position(found[2] or found[3], _MONTHS)
        return _coming(int(found[1] or found[4]), month, found[5], today)
    return _first_of_month(text.removeprefix("start ").removeprefix("beginning "), today)


def _first_of_month(text: str, today: date, *, ending: bool = False) -> date:
    if text == "next month":
        return _month_after(today, 1)
    name, _, year = text.partition(" ")
    month = _position(name, _MONTHS)
    if ending and month == today.month and not year:
        return today.replace(day=1)
    return _coming(1, month, year, today)


def _in_figures(found: re.Match[str], today: date) -> date:
    first, second = int(found[1]), int(found[3])
    either_way = first != second and max(first, second) <= 12
    # 10.30 is also a time of day, and 10-15 a span of days.
    alone = found.end(3) == found.end()
    a_time = found[2] == "." and first < 24 and len(found[3]) == 2
    if either_way or (alone and (a_time or (found[2] == "-" and first < second))):
        raise Malformed(
            f"I can't tell the day from the month in “{found[0]}”. Write Mar 4 or 2027-03-04."
        )
    return _coming(max(first, second), min(first, second), found[4], today)


def _coming(day: int, month: int, year: str | None, today: date) -> date:
    if year:
        return date(int(year) + 2000 * (len(year) == 2), month, day)
    ahead = date(today.year + ((month, day) < (today.month, today.day)), month, day)
    if timedelta(days=365) - (ahead - today) < _JUST_PAST:
        raise Malformed(f"That day has just passed. If you mean {_written(ahead)}, add the year.")
    return ahead


def _position(word: str, names: tuple[str, ...]) -> int:
    """Which name the word is, or is short for, from 1. It is 0 for none, which no date accepts."""
    return next((n for n, name in enumerate(names, 1) if word[2:] and name.startswith(word)), 0)


def _month_after(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, 1)


def _last_day(day: date) -> date:
    return day.replace(day=monthrange(day.year, day.month)[1])


def _written(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
