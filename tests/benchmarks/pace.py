"""How many rounds a week a posted battle makes, on the real referee and a simulated clock.

Four players and a GM live in five time zones. Each looks in three times a day, within an hour
either side of 09:00, 14:00 and 20:00, and misses a quarter of those looks. A ping brings nobody
sooner. At a look a person answers the bot's last ping to them, if they have not yet: they tap Take
turn, and then the main button of each panel until their turn is played or planned. If that ends
the round, the next round's call reaches them while they are still there, and they answer it too.
Nobody stays for a third. One row has them leave after one turn, with that call unanswered.

Initiative is rolled, so the GM's six ships split the players at a different place in each
battle. Ships have all the hull that they can, so that every battle lasts the whole time.
"""

import random
from contextlib import closing
from datetime import datetime, timedelta
from itertools import product
from statistics import mean
from zoneinfo import ZoneInfo

from bot.features.lobby import rolling
from bot.features.profile import availability
from bot.referee import seating
from rules.engine.actions.stats import MOST_POINTS
from rules.engine.scenario import overrides
from rules.engine.state.log import Cause
from rules.engine.state.ship import Control
from rules.registry import RULE_SETS
from tests.support.club import ANN, BEN, CAT, DAN, GM, HOUR, Club
from tests.support.panels import Panel
from tests.support.table import LoadedDice

ZONES = "America/Los_Angeles", "America/New_York", "Europe/Berlin", "Asia/Kolkata", "Asia/Tokyo"
PLAYERS = ANN, BEN, CAT, DAN
LOOKS_AT = 9, 14, 20
MISSED = 0.25
GOAL = 10

EVERYBODY = GM, *PLAYERS
DEFAULTS, ONE_TURN = "defaults", "defaults, one turn a look"
WAYS = {
    DEFAULTS: {},
    ONE_TURN: {"staying": False},
    "defaults, all would rather be called than fall back": {"call_me": True},
    "defaults, all wait until they are due": {"waiting": True},
    "automatic GM ships": {"control": "automatic"},
}
_MAIN_BUTTONS = "Confirm", "Whole turn", "Run all", "Suggested", "Done"


def measure(rules, battles=10, weeks=2, ways=WAYS):
    """For each way of playing: the mean, slowest and fastest battle's rounds a week."""
    figures = {}
    for name in ways:
        way = WAYS[name]
        rounds, timeouts = zip(
            *(_play(rules, seed, weeks, **way) for seed in range(battles)), strict=True
        )
        figures[name] = {
            "rounds_a_week": round(mean(rounds) / weeks, 1),
            "slowest": min(rounds) / weeks,
            "fastest": max(rounds) / weeks,
            "timeouts_a_week": round(mean(timeouts) / weeks, 1),
        }
    return figures


def _play(rules, seed, weeks, control="proposed", **habits):
    chance = random.Random(seed)
    zones = dict(zip(EVERYBODY, chance.sample(ZONES, len(ZONES)), strict=True))
    with closing(Club("sqlite://", LoadedDice(seed))) as club:
        for user, zone in zones.items():
            club.me(user, availability.set_settings, zone, "", None)
        club.start(rules, scenario="dogfight")
        for player in PLAYERS:
            club.do(player, seating.join)
        known = overrides.stats(RULE_SETS[rules])
        for ship, stat in product(club.battle.ships, ("max-hull", "hull")):
            if stat in known:
                club.set(ship, stat, MOST_POINTS)
        club.configure({"control": Control(control)})
        club.do(GM, rolling.close_initiative)
        answered = {}
        end = club.began + weeks * 7 * 24 * HOUR
        for moment, user in sorted(_looks(chance, zones, club.began, end)):
            club.wait((moment - club.now) / HOUR)
            _look_in(club, user, answered, **habits)
        club.wait((end - club.now) / HOUR)
        assert not club.battle.decided
        return club.battle.round - 1, len(club.steps(Cause.TIMEOUT))


def _looks(chance, zones, start, end):
    for user, zone in zones.items():
        day = datetime.fromtimestamp(start, ZoneInfo(zone)).replace(hour=0, minute=0)
        while day.timestamp() < end:
            for hour in LOOKS_AT:
                moment = (day + timedelta(hours=hour + chance.uniform(-1, 1))).timestamp()
                if chance.random() >= MISSED and start < moment < end:
                    yield moment, user
            day += timedelta(days=1)


def _look_in(club, user, answered, call_me=False, waiting=False, staying=True):
    unread = club.notices[answered.get(user, 0) :]
    called = any(user in notice.pinged | notice.hushed for notice in unread)
    if user not in club.awaited and (waiting or not called):
        return
    round_, panel = club.battle.round, Panel.of(club, user)
    if call_me and "Call me instead" in panel.buttons and user != GM:
        panel = panel.tap("Call me instead")
    while label := next((label for label in _MAIN_BUTTONS if label in panel.buttons), None):
        answered[user] = len(club.notices)
        panel = panel.tap(label)
        if club.battle.round != round_:
            break
    if staying and club.battle.round != round_:
        _look_in(club, user, answered, call_me, waiting, staying=False)


if __name__ == "__main__":
    for rules in RULE_SETS.values():
        print(f"{rules.title}: rounds a week (goal: at least {GOAL})")
        for way, found in measure(rules.key).items():
            print(
                f"{way:52} {found['rounds_a_week']:5} ({found['slowest']} to {found['fastest']}), "
                f"{found['timeouts_a_week']} timeouts a week"
            )
