"""Time zones, as people name them."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import timedelta, timezone
from functools import cache
from zoneinfo import available_timezones

from rules.engine.errors import Ambiguous, Malformed
from rules.engine.state.names import fold, match

_ALSO_CALLED = {
    "UTC": "GMT, Z",
    "America/New_York": "EST, EDT, ET, Eastern, Boston, Washington, Miami, Atlanta",
    "America/Chicago": "CST, CDT, CT, Central, Dallas, Houston",
    "America/Denver": "MST, MDT, MT, Mountain",
    "America/Los_Angeles": "PST, PDT, PT, Pacific, San Francisco, Seattle",
    "America/Anchorage": "AKST, AKDT, Alaska",
    "Pacific/Honolulu": "HST, Hawaii",
    "America/Halifax": "AST, ADT, Atlantic",
    "America/St_Johns": "NST, NDT, Newfoundland",
    "America/Sao_Paulo": "BRT, Rio de Janeiro",
    "America/Argentina/Buenos_Aires": "ART, Buenos Aires",
    "Europe/London": "BST, UK, British",
    "Europe/Dublin": "IST, Ireland",
    "Europe/Lisbon": "WET, WEST, Western European",
    "Europe/Berlin": "CET, CEST, MET, Central European, Munich",
    "Europe/Athens": "EET, EEST, Eastern European",
    "Europe/Moscow": "MSK",
    "Africa/Lagos": "WAT",
    "Africa/Maputo": "CAT",
    "Africa/Nairobi": "EAT",
    "Africa/Johannesburg": "SAST, Cape Town",
    "Asia/Jerusalem": "IST, IDT",
    "Asia/Riyadh": "AST",
    "Asia/Dubai": "GST",
    "Asia/Karachi": "PKT",
    "Asia/Kolkata": "IST, India, Delhi, Mumbai",
    "Asia/Bangkok": "ICT",
    "Asia/Jakarta": "WIB",
    "Asia/Singapore": "SGT",
    "Asia/Manila": "PHT",
    "Asia/Hong_Kong": "HKT",
    "Asia/Shanghai": "CST, China, Beijing",
    "Asia/Seoul": "KST",
    "Asia/Tokyo": "JST",
    "Australia/Perth": "AWST",
    "Australia/Adelaide": "ACST, ACDT",
    "Australia/Sydney": "AEST, AEDT, AET",
    "Australia/Brisbane": "AEST",
    "Pacific/Auckland": "NZST, NZDT, NZT, New Zealand, Wellington",
}
"""People write EST all year, so a name stands for a place, with that place's summer time."""

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(\d\d?)(?::?([0-5]\d)|(\.5|\.75))?")
_WESTMOST, _EASTMOST = -12, 14


@cache
def labels() -> Mapping[str, str]:
    """What can be picked, the likeliest first.

    The tz database's Etc/GMT-5 lies east of Greenwich, and its EST has no summer time. Such names
    are left out in favour of places and plain offsets.
    """
    known = {zone: f"{_spaced(zone)} ({names})" for zone, names in _ALSO_CALLED.items()}
    offsets = {
        f"UTC{hours:+}": f"UTC{hours:+} (GMT{hours:+})"
        for hours in range(_WESTMOST, _EASTMOST + 1)
        if hours
    }
    places = {
        zone: _spaced(zone)
        for zone in _database()
        if zone not in known and not zone.startswith(("Etc/", "GMT")) and not _called(zone)
    }
    return known | offsets | places


def read_zone(typed: str) -> str:
    """The name to store: one of the tz database, or an offset such as UTC+05:30."""
    text = _plain(typed)
    if (offset := _offset(text)) is not None:
        return str(offset)
    name = re.sub(r"(?: standard| daylight| summer)? time$", "", text)
    zones = _called(name) or [zone for zone in _database() if zone.casefold() == text]
    if len(zones) > 1:
        raise Ambiguous(
            f"“{typed}” is the name of more than one time zone. Which is yours?",
            "timezone",
            [(zone, labels()[zone]) for zone in zones],
        )
    try:
        zone = zones[0] if zones else match(text, labels(), "timezone", "zone")
    except Malformed:
        raise Malformed(
            f"I know no time zone called “{typed}”. Write a large city that keeps your time, "
            "such as Berlin, or an abbreviation or offset, such as EST or UTC+5:30."
        ) from None
    return str(_offset(_plain(zone)) or zone)


def _plain(typed: str) -> str:
    """In lower case, with no accents, and one kind of minus sign."""
    letters = unicodedata.normalize("NFKD", re.sub("[−–—]", "-", typed))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).casefold().split())


def _spaced(zone: str) -> str:
    return zone.replace("/", " / ").replace("_", " ")


def _called(name: str) -> list[str]:
    return [zone for zone, names in _ALSO_CALLED.items() if fold(name) in fold(names).split(", ")]


@cache
def _database() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def _offset(text: str) -> timezone | None:
    if not (found := _OFFSET.fullmatch(text)):
        return None
    sign, whole, minutes, fraction = found.groups("0")
    hours = int(f"{sign}1") * (int(whole) + int(minutes) / 60 + float(fraction))
    if not _WESTMOST <= hours <= _EASTMOST:
        raise Malformed(f"Time zones run from UTC{_WESTMOST} to UTC+{_EASTMOST}.")
    return timezone(timedelta(hours=hours))
