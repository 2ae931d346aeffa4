from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.features.profile.moments import read_moment
from rules.engine.errors import Malformed

NOW = datetime(2027, 1, 5, 21, 30, tzinfo=ZoneInfo("America/New_York"))
"""A Tuesday evening, when it is Wednesday in UTC."""


@pytest.mark.parametrize(
    ("spellings", "local"),
    [
        ("tomorrow|1d|24h|in 1 day|24 hours|a day|tmrw", "2027-01-06 21:30"),
        ("Jan 10|10th of January|sunday|2027-01-10|20270110|2027/01/10", "2027-01-10 00:00"),
        ("the 10th|10th|Sunday the 10th|sun 10|Sun., Jan. 10th|10-Jan-27", "2027-01-10 00:00"),
        ("the 3rd|3rd of next month|Wednesday 3rd|feb3|3 February 2027", "2027-02-03 00:00"),
        ("Friday|fri|next friday|this Friday|until friday|Friday 8", "2027-01-08 00:00"),
        ("Friday next week|Friday the 15th|15/1|1/15|15.1.", "2027-01-15 00:00"),
        ("next week|after the weekend|Monday", "2027-01-11 00:00"),
        ("the weekend|this weekend|sat", "2027-01-09 00:00"),
        ("Tuesday", "2027-01-12 00:00"),
        ("end of the month|end of January|the 31st", "2027-01-31 00:00"),
        ("end of next month|the end of Feb", "2027-02-28 00:00"),
        ("next month|the 1st|first of February|start of feb", "2027-02-01 00:00"),
        ("in 2 weeks|2w|two weeks|a fortnight|a couple of weeks", "2027-01-19 21:30"),
        ("1 month|a month from now", "2027-02-05 21:30"),
        ("1.5 days|1d 12h|1 day and 12 hours", "2027-01-07 09:30"),
        ("March|March 2027", "2027-03-01 00:00"),
        ("Jan 2 2028", "2028-01-02 00:00"),
        ("25/10|10/25|25.10.2027|25.10", "2027-10-25 00:00"),
        ("7/7|July 7", "2027-07-07 00:00"),
        ("11pm|23:00|tonight at 11|11 p.m.|90m|1h30m|90 minutes", "2027-01-05 23:00"),
        ("tonight|midnight|midnight tonight|this evening", "2027-01-06 00:00"),
        ("9am|tomorrow at 9|2027-01-06T14:00Z|Jan 6 2pm UTC|6am PST", "2027-01-06 09:00"),
        ("tomorrow morning|the morning", "2027-01-06 08:00"),
        ("friday at 5|5pm on the 8th|Fri 17:00|friday afternoon at 5", "2027-01-08 17:00"),
        ("<t:1800000000:R>|<t:1800000000>|<t:1800000000:F>", "2027-01-15 03:00"),
    ],
)
def test_a_moment_is_read_by_the_persons_own_clock(spellings, local):
    meant = datetime.fromisoformat(local).replace(tzinfo=NOW.tzinfo).timestamp()
    for typed in spellings.split("|"):
        assert read_moment(typed, NOW) == meant, typed


@pytest.mark.parametrize(
    ("spellings", "why"),
    [
        ("01/02|1.2.2027|3-4-27|friday 2/4 9am|10.30|10-15", "day from the month"),
        ("Jan 2|January|Dec 30|25/12", "just passed"),
        ("Friday the 10th|friday 10|Mon Jan 10", "is a Sunday"),
        ("3m", "minutes or months"),
        (f"soon|5|Feb 30|{'9' * 30} days|{'1 d ' * 25}| |²|the 32nd|13pm", "can't read"),
        ("last friday|2 days ago|2-3 days|10th-12th|next weekend", "can't read"),
        ("end of the week|2nd week of March|mid January|a week from friday", "can't read"),
    ],
)
def test_what_is_doubtful_is_refused_with_the_reason(spellings, why):
    for typed in spellings.split("|"):
        with pytest.raises(Malformed, match=why):
            read_moment(typed, NOW)


def test_a_day_without_its_month_is_never_far_off():
    for now in (NOW + timedelta(days=days) for days in range(0, 365, 11)):
        for typed in ("the 1st", "the 12th", "the 28th", "end of the month", "next week", "fri"):
            assert -1 < (read_moment(typed, now) - now.timestamp()) / 86_400 < 32, (typed, now)
