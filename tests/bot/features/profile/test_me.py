from datetime import datetime

import pytest

from bot.ui.declare import COMMANDS
from rules.registry import RULE_SETS

NOW = datetime.fromisoformat("2027-07-06T16:00Z").timestamp()


@pytest.fixture
def me(table):
    table.env.bot.referee.clock = lambda: NOW
    return lambda command, **options: table.say(table.ann, f"me {command}", **options)


async def test_settings_show_the_local_time_to_check(me):
    fixed = await me("settings", timezone="GMT-5", quiet="11-7am")
    assert "UTC-05:00, where it is now Tuesday 11:00. It has no summer time" in fixed
    assert "23:00–07:00" in fixed
    assert "where it is now Tuesday 12:00.\n" in await me("settings", timezone="EST")


async def test_a_shared_abbreviation_gets_a_picker(table, me):
    asked = await me("settings", timezone="IST")
    assert "more than one time zone" in asked
    india = next(label for label in asked.options("Pick one") if "India" in label)
    assert "Tuesday 21:30" in await table.pick(table.ann, asked, "Pick one", india)


async def test_the_first_suggestion_is_the_zone_that_was_typed(table):
    for typed, zone in {"GMT-5": "UTC-5", "gmt+5": "UTC+5", "EST": "America/New_York"}.items():
        offered = await table.suggestions(table.ann, "me settings", "timezone", typed)
        assert next(iter(offered)) == zone


async def test_a_return_is_read_in_the_persons_zone(me):
    await me("settings", timezone="UTC+2")
    friday = int(datetime.fromisoformat("2027-07-09T00:00+02:00").timestamp())
    for until in ("friday", "Jul 9", f"<t:{friday}:f>"):
        assert f"until <t:{friday}:f>" in await me("away", until=until)
    assert "day from the month" in await me("away", until="01/02")
    for until in ("yesterday", "in 2 years", "<t:999999999999>"):
        assert "in the future, and within 365 days" in await me("away", until=until)


def test_only_a_bonus_can_be_negative():
    lows = {option.name: option.low for option in COMMANDS["me crew"].options}
    assert {lows[key] for key in lows if key.endswith("_ranks")} == {0}
    assert (lows["level"], lows["resolve"], lows["piloting"]) == (1, 0, -20)


def test_rule_sets_that_share_a_figure_share_its_bounds():
    skills = [skill for rules in RULE_SETS.values() for skill in rules.skills]
    assert len({(s.key, s.low, s.high) for s in skills}) == len({s.key for s in skills})
