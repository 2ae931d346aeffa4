"""A person's quiet hours."""

from datetime import timedelta

from bot.referee.scheduling.zones import local_time
from storage.records import Profile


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


DAY = 24 * 60
"""In minutes, as are the times of day here."""
