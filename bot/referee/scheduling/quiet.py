"""A person's time of day, and their quiet hours."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from storage.records import Profile

DAY = 24 * 60
"""In minutes, as are the times of day here."""


def local_time(moment: float, zone: str) -> datetime:
    """`zone` is a name of the tz database, or an offset such as UTC+05:30."""
    is_offset = zone.startswith(("UTC+", "UTC-"))
    clock = datetime.strptime(zone, "UTC%z").tzinfo if is_offset else ZoneInfo(zone)
    return datetime.fromtimestamp(moment, clock)


def after_quiet(moment: float, profile: Profile) -> float:
    """The moment itself, or the end of the quiet hours in which it falls."""
    if not profile.quiet:
        return moment
    begin, end = profile.quiet
    local = local_time(moment, profile.time_zone)
    minute = local.hour * 60 + local.minute
    if (minute - begin) % DAY >= (end - begin) % DAY:
        return moment
    # Adding to a local time keeps to the wall clock when daylight saving changes overnight.
    morning = local.replace(second=0, microsecond=0) + timedelta(minutes=(end - minute) % DAY)
    return morning.replace(fold=local.fold).timestamp()


def is_quiet(moment: float, profile: Profile) -> bool:
    return after_quiet(moment, profile) > moment
