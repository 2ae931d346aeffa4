"""How many rounds a week a posted battle makes, on the real referee and a simulated clock.

Four players and a GM live in five time zones. Each looks in three times a day, within an hour
either side of 09:00, 14:00 and 20:00, and misses a quarter of those looks. A ping brings nobody
sooner. At a look a person plays the one turn that waits for them, as the autopilot suggests.
The rows differ in their settings, and in which of the bot's offers people take:

- Where a row names no offer, everybody ignores them all.
- "When next": a person for whom no turn waits reads the channel's latest call. If it names their
  ship as next and has a button to plan ahead, they tap it. That is still one turn a look.
- "After a turn": a person who has just played takes the offer on the panel that they played on,
  and so gives two turns in that look.

To take an offer is to tap the real message's buttons, as far as Queue suggested for a player and
Approve next turn for the GM. Where the message has no such button, nothing happens.

Initiative is rolled, so the GM's six fighters split the players at a different place in each
battle. Ships take no damage, so that every battle lasts the whole time.
"""

import random
import re
from contextlib import closing, suppress
from datetime import datetime, timedelta
from statistics import mean
from zoneinfo import ZoneInfo

from bot.features.lobby import rolling
from bot.features.profile import availability
from bot.referee import acting, gm_ships, seating
from bot.ui.context import Context
from bot.ui.declare import run_tap
from bot.ui.reply import Button
from rules.engine import autopilot
from rules.engine.errors import Illegal
from rules.engine.state.battle import Order
from rules.engine.state.log import Cause
from rules.engine.state.ship import Control
from storage.records import PostKind
from tests.support.club import ANN, BEN, CAT, DAN, GM, HOUR, Club
from tests.support.table import LoadedDice

ZONES = "America/Los_Angeles", "America/New_York", "Europe/Berlin", "Asia/Kolkata", "Asia/Tokyo"
PLAYERS = ANN, BEN, CAT, DAN
LOOKS_AT = 9, 14, 20
MISSED = 0.25
GOAL = 9

EVERYBODY = GM, *PLAYERS
WAYS = {
    "ship order, no deadlines": {"order": Order.SHIP, "timeout": "wait"},
    "defaults, every offer ignored": {},
    "defaults, all plan when next": {"when_next": EVERYBODY},
    "defaults, only the players plan when next": {"when_next": PLAYERS},
    "defaults, only the GM plans when next": {"when_next": (GM,)},
    "defaults, all plan after a turn": {"after_a_turn": EVERYBODY},
    "defaults, all plan at both times": {"when_next": EVERYBODY, "after_a_turn": EVERYBODY},
    "side order": {"order": Order.SIDE},
    "automatic GM ships": {"control": "automatic"},
}
WITH_A_GOAL = "defaults, every offer ignored", "defaults, all plan when next"
_OFFERS = "plan_ahead", "planning", "plan_suggested", "approved"
"""The names of the taps that lead to a planned turn, in the order in which they are met."""


def measure(battles=10, weeks=2):
    """For each way of playing: the mean, slowest and fastest battle's rounds a week."""
    figures = {}
    for name, way in WAYS.items():
        rounds, timeouts = zip(*(_play(seed, weeks, **way) for seed in range(battles)), strict=True)
        figures[name] = {
            "rounds_a_week": round(mean(rounds) / weeks, 1),
            "slowest": min(rounds) / weeks,
            "fastest": max(rounds) / weeks,
            "timeouts_a_week": round(mean(timeouts) / weeks, 1),
        }
    return figures


def _play(seed, weeks, order=None, timeout="autopilot", control="proposed", **habits):
    chance = random.Random(seed)
    zones = dict(zip(EVERYBODY, chance.sample(ZONES, len(ZONES)), strict=True))
    with closing(Club("sqlite://", LoadedDice(seed))) as club:
        for user, zone in zones.items():
            club.me(user, availability.set_settings, zone, "", None)
        club.start(order=order, scenario="dogfight")
        for player in PLAYERS:
            club.do(player, seating.join)
        for ship in club.battle.ships:
            club.set(ship, "dr", 999)
        club.configure({"control": Control(control)}, timeout=timeout)
        club.do(GM, rolling.close_initiative)
        end = club.began + weeks * 7 * 24 * HOUR
        for moment, user in sorted(_looks(chance, zones, club.began, end)):
            club.wait((moment - club.now) / HOUR)
            _look_in(club, user, **habits)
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


def _look_in(club, user, when_next=(), after_a_turn=()):
    """Nobody stays to play a second turn."""
    if user in club.awaited:
        if user == GM:
            club.do(GM, gm_ships.run)
        else:
            _take_turn(club, user)
        if user in after_a_turn:
            _take_offers(
                club,
                user,
                club.command(user, "turn").rows,
            )
    elif user in when_next:
        call = next(notice for notice in reversed(club.notices) if notice.kind is PostKind.CALL)
        if _callsigns_of(club, user) & set(re.findall(r"\w+", call.text)):
            _take_offers(club, user, call.rows)


def _callsigns_of(club, user):
    seats = club.seat_of(user).seats()
    return {seat.ship.callsign for seat in seats if seat.as_player or not seat.ship.people}


def _take_turn(club, user):
    round_ = club.battle.round
    while user in club.awaited and club.battle.round == round_:
        viewpoint = club.seat_of(user)
        if choice := autopilot.suggest(viewpoint.rules, viewpoint.battle, *viewpoint.seat()):
            club.do(user, acting.act, choice.action.command, choice.args)
        else:
            club.done(user)


def _take_offers(club, user, rows):
    context = Context(club.referee, club.caller(user))
    for name in _OFFERS:
        taps = (button.tap for row in rows for button in row if isinstance(button, Button))
        if tap := next((tap for tap in taps if tap.partition(":")[0] == name), None):
            with suppress(Illegal):  # There may be nothing to suggest.
                rows = run_tap(context, tap).rows
    club.deliver(club.game.id)


if __name__ == "__main__":
    print(f"Rounds a week (goal: at least {GOAL})")
    for way, found in measure().items():
        print(
            f"{way:42} {found['rounds_a_week']:5} ({found['slowest']} to {found['fastest']}), "
            f"{found['timeouts_a_week']} timeouts a week"
        )
