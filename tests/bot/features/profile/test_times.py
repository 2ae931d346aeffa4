from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.features.profile import zones
from bot.features.profile.quiet_hours import read_quiet_hours
from bot.referee.scheduling.quiet import after_quiet, local_time
from rules.engine.errors import Ambiguous, Malformed
from storage.records import Profile

NOW = datetime(2027, 1, 5, 21, 30, tzinfo=ZoneInfo("America/New_York"))
"""A Tuesday evening, when it is Wednesday in UTC."""


def hours_east(zone):
    """In January and in July."""
    moments = (NOW.timestamp(), NOW.replace(month=7).timestamp())
    return tuple(local_time(m, zone).utcoffset() / timedelta(hours=1) for m in moments)


@pytest.mark.parametrize(
    ("names", "offsets"),
    [
        ("GMT-5|UTC−5|utc - 05:00|-0500|Etc/GMT+5", (-5, -5)),
        ("UTC+2|gmt+2|+2", (2, 2)),
        ("UTC+5:30|GMT+530|utc+5.5|Mumbai|kolkata", (5.5, 5.5)),
        ("UTC-3:30", (-3.5, -3.5)),
        ("UTC|gmt|GMT+0|Etc/UTC", (0, 0)),
        ("EST|edt|ET|Eastern Standard Time|new york|US/Eastern|America/New_York", (-5, -4)),
        ("MST|MDT", (-7, -6)),
        ("PST|PDT|pacific time|Seattle", (-8, -7)),
        ("CET|CEST|Paris|Zürich|europe/berlin|Europe / Berlin", (1, 2)),
        ("BST|London", (0, 1)),
        ("AEDT|Sydney", (11, 10)),
        ("São Paulo|Buenos Aires", (-3, -3)),
    ],
)
def test_a_zone_is_read_as_people_mean_it(names, offsets):
    for name in names.split("|"):
        assert hours_east(zones.read_zone(name)) == offsets, name


def test_an_abbreviation_that_several_zones_share_is_a_question():
    with pytest.raises(Ambiguous) as question:
        zones.read_zone("CST")
    assert list(dict(question.value.options)) == ["America/Chicago", "Asia/Shanghai"]


@pytest.mark.parametrize("typed", ["UTC+15", "GMT-13", "UTC+5:75", "Tatooine", "../x", "localtime"])
def test_what_is_no_zone_is_refused(typed):
    with pytest.raises(Malformed, match="zone"):
        zones.read_zone(typed)


def test_every_suggested_zone_is_read_the_same_by_its_label():
    for value, label in zones.labels().items():
        assert zones.read_zone(label) == zones.read_zone(value)


@pytest.mark.parametrize(
    ("stored", "offset"), [("EST", -5), ("Etc/GMT-5", 5), ("GMT-0", 0), ("UTC+05:30", 5.5)]
)
def test_quiet_hours_follow_a_stored_zone(stored, offset):
    night = datetime.fromisoformat("2027-07-01T02:00Z").timestamp() - offset * 3600
    assert after_quiet(night, Profile(time_zone=stored, quiet=(0, 8 * 60))) == night + 6 * 3600


@pytest.mark.parametrize(
    ("spellings", "begin", "end"),
    [
        ("11-7am|11pm-7|11-7|23-7|11p-7a|11 p.m. to 7 a.m.|2300-0700|23h-7h|11-07:00", 23, 7),
        ("10-6|22-6", 22, 6),
        ("12-8|12-8am|0-8|24-8|midnight-8", 0, 8),
        ("1-9|1-9am|1am-9", 1, 9),
        ("9-17|9am-5|9-5pm|09-5", 9, 17),
        ("8-22|8am-10pm", 8, 22),
        ("1-3pm|1pm-3", 13, 15),
        ("9pm-10", 21, 10),
        ("11am-7am", 11, 7),
        ("10:30-6:30", 22.5, 6.5),
    ],
)
def test_quiet_hours_are_the_likeliest_reading(spellings, begin, end):
    for typed in spellings.split("|"):
        assert read_quiet_hours(typed) == (begin * 60, end * 60), typed
