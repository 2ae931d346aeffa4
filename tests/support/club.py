"""People at the real referee, with a clock that tests turn and no Discord."""

from datetime import UTC, datetime
from typing import NamedTuple

from bot.chat.posts import compose
from bot.features.gm import overriding
from bot.features.lobby import rolling, starting
from bot.features.turn import acting, planning
from bot.referee import lifecycle, seating
from bot.referee.hangar import Readied
from bot.referee.referee import Caller, Referee
from bot.referee.scheduling import automatic, delivery
from bot.referee.scheduling.sweep import Sweeper
from bot.referee.viewpoint import load_for_caller, load_unattended
from bot.ui.context import Context
from bot.ui.declare import COMMANDS
from rules.engine.scenario import overrides
from rules.engine.scenario.arrivals import Arrival
from rules.engine.turns.initiative import set_total
from rules.registry import RULE_SETS
from storage.records import Pace, Place, PostKind
from storage.store import Store

HOUR, DAY = 3600, 86_400
MONDAY_NOON = datetime(2027, 1, 4, 12, tzinfo=UTC).timestamp()
GM, ANN, BEN, CAT, DAN = (700_000_000_000_000_000 + 1111 * n for n in range(1, 6))
HERE = Place(guild=800_000_000_000_000_000, channel=900_000_000_000_000_000)


class Notice(NamedTuple):
    """A post that went out."""

    hour: float
    kind: PostKind
    text: str
    pinged: set[int]
    hushed: set[int]
    rows: list


class Club:
    composed = PostKind.CALL, PostKind.ROUND, PostKind.REMINDER
    """The other posts draw pictures, which takes time."""

    def __init__(self, url, dice=None, place=HERE, now=MONDAY_NOON):
        self.url, self.dice, self.place = url, dice, place
        self.began = self.now = now
        self.notices = []
        self.store = Store(url)
        self.restart()

    def restart(self):
        self.referee = Referee(self.store, lambda: self.now, self.dice)
        self.sweeper = Sweeper(self.referee)

    def close(self):
        self.store.database.close()

    # Looking

    def caller(self, user, **details):
        return Caller(user, self.place, **details)

    def seat_of(self, user, **details):
        return load_for_caller(self.referee, self.caller(user, **details), ended_too=True)

    def person(self, user):
        return self.store.people.enrol(user)

    @property
    def game(self):
        return self.store.games.in_channel(self.place.channel)

    @property
    def battle(self):
        return self.game.battle

    @property
    def due(self):
        return set(self.battle.due)

    @property
    def awaited(self):
        viewpoint = load_unattended(self.referee, self.game.id)
        return {viewpoint.people[wait.person].discord_id for wait in viewpoint.table.waits}

    def steps(self, *causes):
        return [s for s in self.store.history.steps(self.game) if not causes or s.cause in causes]

    def story(self, *causes):
        return "\n".join(e.text for step in self.steps(*causes) for e in step.events)

    def hours_of(self, cause):
        return [(step.at - self.began) / HOUR for step in self.steps(cause)]

    def pings(self, user, kind):
        return [n.hour for n in self.notices if n.kind is kind and user in n.pinged]

    # Doing

    def do(self, user, use_case, *args, **options):
        """Run a use case, and then whatever the courier would."""
        result = use_case(self.seat_of(user), *args, **options)
        self.deliver(self.game.id)
        return result

    def command(self, user, path, /, **options):
        """Give a command, with its permission checked."""
        reply = COMMANDS[path].run(Context(self.referee, self.caller(user)), **options)
        self.deliver(self.game.id)
        return reply

    def me(self, user, use_case, *args):
        use_case(self.referee, self.caller(user), *args)
        self.sweep()

    def act(self, user, action, say="", ship="", **args):
        return self.do(user, acting.act, action, args, ship=ship, say=say)

    def done(self, user, ship=""):
        return self.do(user, acting.done, ship)

    def queue(self, user, ship="", **slots):
        return self.do(
            user, lambda viewpoint: planning.queue(viewpoint, viewpoint.seat(ship), slots)
        )

    def configure(self, options=None, **clock):
        return self.do(GM, lifecycle.configure, clock, options or {})

    def override(self, ship, change, *args, **options):
        return self.do(GM, overriding.override, ship, lambda p, s: change(p, s, *args, **options))

    def set(self, ship, stat, value):
        return self.override(ship, overrides.set_stat, stat, str(value))

    # Setting up

    def start(self, rules="starwars", pace=Pace.POST, **options):
        starting.start(self.referee, self.caller(GM), RULE_SETS[rules], pace=pace, **options)
        self.sweep()

    def add(self, callsign, pilot=None, design="", **arrival):
        fleet = RULE_SETS[self.battle.rules].fleet()
        ship = fleet[design] if design else fleet.get("x-wing") or fleet["raider"]
        arrival = Arrival(callsign=callsign, **{"side": "blue" if pilot else "red", **arrival})
        return self.do(GM, seating.add, Readied(ship), arrival, pilot and self.person(pilot))

    def begin(self, *order):
        for place, callsign in enumerate(order):
            self.override(callsign, set_total, 90 - place)
        self.do(GM, rolling.close_initiative)

    def fight(self, rules="starwars", pace=Pace.POST, order=None, **pilots):
        """Start round 1 with ships in the order given, each with its pilot or None for the GM."""
        self.start(rules, pace, order=order)
        for callsign, pilot in pilots.items():
            self.add(callsign, pilot, range="short" if rules == "starwars" else "4")
        self.begin(*pilots)

    # Time

    def wait(self, hours):
        """Let time pass with the bot up, stopping only where the database has an alarm."""
        end, shards = self.now + hours * HOUR, self.referee.shards
        while self.now < end:
            alarms = self.store.games.alarms(shards, end).values()
            self.now = max(min(alarms, default=end), self.now + 1)
            self.store.settings.put("beat:0", str(self.now))
            self.sweep()

    def sweep(self):
        for game in self.sweeper.due_games():
            self.deliver(game)

    def deliver(self, game):
        while True:
            while post := self.store.outbox.claim(game, self.now):
                delivery.mark_sent(self.referee, game, post, self._send(game, post))
            if not automatic.advance(load_unattended(self.referee, game)):
                return

    def _send(self, game, post):
        if post.kind not in self.composed:
            return None
        outgoing = compose(load_unattended(self.referee, game), post)
        if not outgoing.reply:
            return None
        replies = [
            reply for reply in (outgoing.reply, *outgoing.reply.postscripts) if not outgoing.edits
        ]
        pinged, hushed = (
            {user for reply in replies if reply.silent is silent for user in reply.users}
            for silent in (False, True)
        )
        hour = (self.now - self.began) / HOUR
        text, rows = outgoing.reply.text, outgoing.reply.rows
        self.notices.append(Notice(hour, post.kind, text, pinged, hushed, rows))
        return outgoing.edits or post.id
