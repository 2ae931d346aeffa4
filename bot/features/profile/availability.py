"""When a person can be called: time zone, quiet hours and absence."""

from bot.features.profile.moments import read_moment
from bot.features.profile.quiet_hours import read_quiet_hours
from bot.features.profile.zones import read_zone
from bot.referee.profiles import revise
from bot.referee.referee import Caller, Referee
from bot.referee.scheduling.quiet import local_time
from rules.engine.errors import Malformed
from storage.records import Person, Profile

MAX_AWAY_DAYS = 365
USUAL_QUIET = (22 * 60, 8 * 60)


def set_settings(
    referee: Referee,
    caller: Caller,
    zone: str,
    quiet: str,
    pings: bool | None,
    dm: bool | None = None,
) -> Person:
    """The first time zone that a person gives brings the usual quiet hours with it."""

    def change(profile: Profile) -> Profile:
        if zone:
            first = profile.time_zone == "UTC" and not profile.quiet
            profile = profile.but(time_zone=read_zone(zone))
            profile = profile.but(quiet=USUAL_QUIET) if first else profile
        if quiet:
            profile = profile.but(quiet=read_quiet_hours(quiet))
        if dm is not None:
            profile = profile.but(dm=dm, dm_refused=False)
        return profile if pings is None else profile.but(pings=pings)

    return revise(referee, caller, change)


def go_away(
    referee: Referee, caller: Caller, until: str, deputy: Person | None, autopilot: bool = False
) -> Person:
    """Someone who is away already changes only what they name."""
    if deputy and deputy.discord_id == caller.user:
        raise Malformed("Your deputy must be someone else.")
    if deputy and autopilot:
        raise Malformed("Name a deputy or ask for the autopilot, but not both.")

    def change(profile: Profile) -> Profile:
        (guild, channel), now = caller.place, referee.clock()
        if leaving := profile.away_until <= now:
            profile = _present(profile).but(away_since=now)
        if leaving or until or not (deputy or autopilot):
            profile = profile.but(
                away_until=_return_time(until, now, profile), open_ended=not until
            )
        deputies, named_in = dict(profile.deputies), dict(profile.named_in)
        if deputy:
            deputies[guild], named_in[guild] = deputy.id, channel
        elif autopilot:
            deputies.pop(guild, None)
            named_in.pop(guild, None)
        return profile.but(deputies=deputies, named_in=named_in)

    return revise(referee, caller, change)


def _return_time(typed: str, now: float, profile: Profile) -> float:
    latest = now + MAX_AWAY_DAYS * 86_400
    moment = read_moment(typed, local_time(now, profile.time_zone)) if typed else latest
    if not now < moment <= latest:
        raise Malformed(f"Your return must be in the future, and within {MAX_AWAY_DAYS} days.")
    return moment


def come_back(referee: Referee, caller: Caller) -> Person:
    return revise(referee, caller, _present)


def _present(profile: Profile) -> Profile:
    return profile.but(away_since=0, away_until=0, open_ended=False, deputies={}, named_in={})
