from datetime import datetime

import pytest

from bot.features.profile import availability
from bot.referee.scheduling.quiet import after_quiet
from rules.engine.errors import Malformed
from storage.records import Profile
from tests.support.club import ANN

NIGHT = 22 * 60, 8 * 60


@pytest.mark.parametrize(
    ("quiet", "moment", "moved"),
    [
        (NIGHT, "2027-01-04T21:59+01:00", "2027-01-04T21:59+01:00"),
        (NIGHT, "2027-01-04T22:00+01:00", "2027-01-05T08:00+01:00"),
        (NIGHT, "2027-01-05T07:59:59+01:00", "2027-01-05T08:00+01:00"),
        (NIGHT, "2027-01-05T08:00+01:00", "2027-01-05T08:00+01:00"),
        ((9 * 60, 17 * 60), "2027-01-05T12:00+01:00", "2027-01-05T17:00+01:00"),
        # The clocks go forward on 28 March, and back on 31 October.
        (NIGHT, "2027-03-27T23:00+01:00", "2027-03-28T08:00+02:00"),
        (NIGHT, "2027-10-30T23:00+02:00", "2027-10-31T08:00+01:00"),
        ((0, 150), "2027-03-28T01:00+01:00", "2027-03-28T03:30+02:00"),
        ((0, 150), "2027-10-31T02:10+01:00", "2027-10-31T02:30+01:00"),
    ],
)
def test_a_moment_moves_to_the_end_of_quiet_hours_by_the_wall_clock(quiet, moment, moved):
    profile = Profile(time_zone="Europe/Berlin", quiet=quiet)
    start, end = (datetime.fromisoformat(text).timestamp() for text in (moment, moved))
    assert after_quiet(start, profile) == end


def test_quiet_hours_are_read_as_people_write_them(club):
    def read(typed):
        return availability.set_settings(
            club.referee, club.caller(ANN), "", typed, None
        ).profile.quiet

    assert [read(typed) for typed in ("22-8", "10:30pm to 7am", "12am–6.15", "off")] == [
        NIGHT,
        (22 * 60 + 30, 7 * 60),
        (0, 6 * 60 + 15),
        None,
    ]
    for typed in ("8-8", "25-3", "13pm-2", "night"):
        with pytest.raises(Malformed, match="22-8"):
            read(typed)
