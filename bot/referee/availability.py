"""When a person can be called: time zone, quiet hours and absence."""

import re
from collections.abc import Mapping
from datetime import date, datetime, time
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.referee.personal import revise
from bot.referee.referee import Caller, Referee
from rules.engine.errors import Malformed
from rules.engine.names import match
from storage.records import Person, Profile

MAX_AWAY_DAYS = 365
USUAL_QUIET = (22 * 60, 8 * 60)
_CLOCK = r"(\d{1,2})(?:[:.](\d\d))?\s?([ap]m)?"
_UNITS = {"h": 3600, "d": 86_400, "w": 7 * 86_400}


@cache
def time_zones() -> Mapping[str, str]:
    return {zone: zone.replace("/", " / ") for zone in sorted(available_timezones())}


def set_settings(
    referee: Referee, caller: Caller, zone: str, quiet: str, pings: bool | None
) -> Person:
    """The first time zone that a person gives brings the usual quiet hours with it."""

    def change(profile: Profile) -> Profile:
        if zone:
            first = profile.time_zone == "UTC" and not profile.quiet
            profile = profile.but(time_zone=match(zone, time_zones(), "timezone"))
            profile = profile.but(quiet=USUAL_QUIET) if first else profile
        if quiet:
            profile = profile.but(quiet=_quiet_hours(quiet))
        return profile if pings is None else profile.but(pings=pings)

    return revise(referee, caller, change)


def _quiet_hours(typed: str) -> tuple[int, int] | None:
    text = typed.strip().casefold()
    if text in ("off", "none", "no"):
        return None
    if span := re.fullmatch(rf"{_CLOCK}\s*(?:-|–|—|to)\s*{_CLOCK}", text):
        begin, end = _minute(*span.groups()[:3]), _minute(*span.groups()[3:])
        if begin is not None and end is not None and begin != end:
            return begin, end
    raise Malformed(f"I can't read “{typed}” as quiet hours. Write 22-8, 10:30pm-7am or off.")


def _minute(hours: str, minutes: str | None, half: str | None) -> int | None:
    hour, minute = int(hours), int(minutes or 0)
    if minute > 59 or hour > (12 if half else 24):
        return None
    return (hour % 12 + 12 * (half == "pm") if half else hour % 24) * 60 + minute


def go_away(referee: Referee, caller: Caller, until: str, deputy: Person | None) -> Person:
    if deputy and deputy.discord_id == caller.user:
        raise Malformed("Your deputy must be someone else.")

    def change(profile: Profile) -> Profile:
        guild, now = caller.place.guild, referee.clock()
        deputies = dict(profile.deputies) if profile.away_until > now else {}
        deputies.pop(guild, None)
        return profile.but(
            away_until=_return_time(until or f"{MAX_AWAY_DAYS}d", now, profile),
            deputies=deputies | ({guild: deputy.id} if deputy else {}),
        )

    return revise(referee, caller, change)


def _return_time(typed: str, now: float, profile: Profile) -> float:
    if span := re.fullmatch(r"(\d{1,4})\s*(h|d|w)(?:ours?|ays?|eeks?)?", typed.strip().casefold()):
        moment = now + int(span[1]) * _UNITS[span[2]]
    else:
        try:
            day = date.fromisoformat(typed.strip())
        except ValueError:
            raise Malformed(
                f"I can't read “{typed}” as a time. Write 3d, 12h or 2027-03-14."
            ) from None
        moment = datetime.combine(day, time(), ZoneInfo(profile.time_zone)).timestamp()
    if not now < moment <= now + MAX_AWAY_DAYS * _UNITS["d"]:
        raise Malformed(f"Your return must be in the future, and within {MAX_AWAY_DAYS} days.")
    return moment


def come_back(referee: Referee, caller: Caller) -> Person:
    return revise(referee, caller, lambda profile: profile.but(away_until=0, deputies={}))
