"""Seeded battles at a real referee, and the commands that play them."""

import random
from io import BytesIO
from itertools import combinations, count, islice
from typing import NamedTuple
from uuid import uuid4

from PIL import Image

import bot.features  # noqa: F401  Importing them declares them.
from bot.features.lobby import starting
from bot.jobs.queue import open_elsewhere
from bot.referee.commit import commit
from bot.referee.referee import Caller
from bot.ui.asking import run_command
from bot.ui.context import Context
from bot.ui.declare import COMMANDS
from bot.ui.errands import NotRun, Opening
from rules.engine import autopilot
from rules.engine.moves.legal import legal_moves
from rules.engine.moves.legal_move import decode
from rules.engine.scenario import arrivals, overrides, seats
from rules.engine.state.crew import EVERY_PART, Character
from rules.engine.state.log import Cause
from rules.engine.state.views import Viewer, view
from rules.engine.turns import initiative
from rules.engine.turns.step import settle
from storage.records import Place, Seed

PLAYERS = 4
_WHIMS = 0.2
"""The share of moves that are picked at random, to reach what the autopilot never does."""


class Move(NamedTuple):
    user: int
    command: str
    options: dict

    @property
    def is_action(self):
        return self.command != "done"


class Fight:
    """One channel's battle. The same seed gives the same ships, dice and moves."""

    def __init__(self, referee, rules, seed, place=None, users=None):
        self.referee, self.rules, self.seed = referee, rules, seed
        self.chance = random.Random(seed)
        self.place = place or Place(seed + 1, seed + 1)
        self.gm, *self.players = users or [10 * seed + n + 1 for n in range(PLAYERS + 1)]

    def context(self, user=None):
        return Context(self.referee, Caller(user or self.gm, self.place, uuid4().hex, True))

    @property
    def viewpoint(self):
        return self.context().viewpoint

    def set_up(self, change):
        """Start a battle with this fight's dice, and make a change to it."""
        starting.start(self.referee, self.context().caller, self.rules)
        self.reseed()
        commit(self.viewpoint, Cause.SETUP, change)
        return self

    def reseed(self):
        """Put dice and whims back to where they began."""
        viewpoint, self.chance = self.viewpoint, random.Random(self.seed)
        dice = {"seeds": (Seed(secret=str(self.seed)),), "drawn": 0, "drawn_secretly": 0}
        commit(viewpoint, Cause.TABLE, table=viewpoint.table.but(**dice))

    def muster(self, ships=8):
        """Mixed ships on two sides, scattered, with players on the first of the blue ones."""
        people = [self.context().person(user).id for user in self.players]

        def change(play):
            for number in range(ships):
                design = self.chance.choice(list(self.rules.fleet().values()))
                arrival = arrivals.Arrival(side=("blue", "red")[number % 2])
                (ship,) = arrivals.add(play, design, arrival)
                if ship.side == "blue" and people:
                    seats.board(play, ship, people.pop(0), "", Character(f"Hero {number}"))
            self.scatter(play)

        return self.set_up(change)

    def scatter(self, play):
        for ship, other in combinations(play.battle.ships.values(), 2):
            if ship.side != other.side:
                range_ = self.chance.choice(self.rules.ranges[:-1])
                overrides.place(
                    play, ship, other, range_, *self.chance.choices(self.rules.arcs, k=2)
                )

    def decorate(self):
        """Each player uploads an image for their ship, and no two are alike."""
        viewpoint = self.viewpoint
        for ship in (ship for ship in viewpoint.battle.ships.values() if ship.people):
            blotches = random.Random(f"{self.seed} {ship.id}").randbytes(3 * 48 * 48)
            image = Image.frombytes("RGB", (48, 48), blotches).resize((384, 384))
            image.save(file := BytesIO(), "JPEG")
            user = viewpoint.people[ship.people[0].person].discord_id
            self.make(Move(user, "ship art", {"ship": ship.callsign, "file": file.getvalue()}))
        return self

    def begin(self):
        """Begin, and skip ahead, so that there is damage, pursuit and missiles in flight."""

        def change(play):
            options = play.battle.options.but(ask_before_last_blow=False)
            play.battle = play.battle.but(options=options)
            initiative.close(play)
            settle(play)
            for _ in range(self.chance.randrange(16)):
                if len(play.battle.sides_left) > 1:
                    autopilot.fly(play, play.battle.ships[play.battle.due[0]], EVERY_PART)
                    settle(play)

        commit(self.viewpoint, Cause.SETUP, change)
        return self

    def moves(self):
        """Until the battle is decided. Each must be made before the next is asked for."""
        while not (viewpoint := self.viewpoint).battle.decided:
            battle = viewpoint.battle
            ship = battle.ships[battle.due[0]]
            part = ship.people[0].person if ship.people else EVERY_PART
            choice = autopilot.suggest(self.rules, battle, ship, part)
            if choice and self.chance.random() < _WHIMS:
                seen = view(battle, Viewer.of_ship(ship))
                legal = legal_moves(self.rules, seen, seen.ships[ship.callsign], part)
                choice = self.chance.choice(legal or [choice])
            command, args = decode(self.rules, choice.code) if choice else ("done", {})
            user = viewpoint.people[part].discord_id if ship.people else self.gm
            yield Move(user, command, {**args, "ship": ship.callsign})

    def make(self, move):
        """Run a command's handler: load, roll, commit, words and picture."""
        context = self.context(move.user)
        while True:
            try:
                return run_command(context, COMMANDS[move.command], move.options)
            except NotRun as stopped:
                context.errands.note(stopped.errand, _outcome(stopped.errand))

    def say(self, command, /, **options):
        return self.make(Move(self.gm, command, options))

    def play_to(self, revision):
        """Lengthen the log. A battle that is decided is rewound and fought again."""
        while (left := revision - self.viewpoint.game.revision) > 0:
            for move in islice(self.moves(), left):
                self.make(move)
            if self.viewpoint.battle.decided:
                self.say("gm rewind", to=f"step {self.opening}")
        return self

    @property
    def opening(self):
        """The revision at which play began."""
        return self.referee.store.history.end_of_setup(self.viewpoint.game) + 1


def _outcome(errand):
    """Nobody leaves these servers."""
    return open_elsewhere(errand.work, *errand.args) if isinstance(errand, Opening) else set()


def varied_moves(referee, rules, ships=8, each=30, seeds=None, *, art=False):
    """Fights and their moves without end: so many from one battle, then on to the next."""
    for seed in seeds or count():
        fight = Fight(referee, rules, seed).muster(ships)
        (fight.decorate() if art else fight).begin()
        for move in islice(fight.moves(), each):
            yield fight, move
