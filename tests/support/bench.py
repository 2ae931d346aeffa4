"""A table at which tests play the rules directly, with dice that show what they are told."""

import random

from rules.engine import autopilot
from rules.engine.actions.action import Request
from rules.engine.dice.roller import Roller
from rules.engine.errors import Ambiguous, Illegal
from rules.engine.moves.legal import bind, legal_moves
from rules.engine.moves.perform import perform
from rules.engine.scenario import arrivals, overrides, seats
from rules.engine.state.battle import Options
from rules.engine.state.crew import EVERY_PART, Character
from rules.engine.state.events import Fact, Result
from rules.engine.state.views import GM, Viewer, view, witnessed
from rules.engine.turns import initiative, order_of_play
from rules.engine.turns.step import step


class Script:
    """Dice that show the given faces in order, and fail the test if asked for more."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, sides):
        assert self.faces, f"an unexpected d{sides} was rolled"
        face = self.faces.pop(0)
        assert 1 <= face <= sides, f"a d{sides} cannot show {face}"
        return face


class Bench:
    def __init__(self, rules, seed="seed", **options):
        self.rules = rules
        options.setdefault("hide_numbers", rules.hides_numbers)
        self.battle = rules.battle_type(rules=rules.key, options=Options(**options))
        self.roller = Roller(seed)
        self.random = random.Random(seed)
        self.events = ()

    def __getitem__(self, callsign):
        return self.battle.ships[callsign]

    def step(self, change, dice=None):
        """Make a change. Given faces must be used up exactly; without them the seed rolls."""
        roller = self.roller if dice is None else Roller(loaded=Script(*dice))
        self.battle, self.events, *_ = step(self.rules, self.battle, change, roller)
        assert dice is None or not roller.loaded.faces, f"faces left over: {roller.loaded.faces}"
        return self

    def add(self, design, callsign, side, **arrival):
        design = self.rules.fleet()[design] if isinstance(design, str) else design
        entering = arrivals.Arrival(callsign=callsign, side=side, **arrival)
        return self.step(lambda play: arrivals.add(play, design, entering))

    def board(self, callsign, person, seat="", **skills):
        return self.step(
            lambda play: seats.board(play, self[callsign], person, seat, Character("", skills))
        )

    def place(self, ship, other, range="", arc="", other_arc=""):
        pair = self[ship], self[other]
        return self.step(lambda play: overrides.place(play, *pair, str(range), arc, other_arc))

    def set(self, callsign, stat, value):
        return self.step(lambda play: overrides.set_stat(play, self[callsign], stat, str(value)))

    def begin(self, *order):
        """Start round 1 with the named ships first, and the others as they were added."""
        for place, callsign in enumerate(dict.fromkeys([*order, *self.battle.ships])):
            self.set(callsign, "initiative", 100 - place)
        return self.step(initiative.close)

    def act(self, callsign, action, dice=None, part=EVERY_PART, mod=0, **args):
        args = {name: str(value) for name, value in args.items()}
        command = Request(ship=callsign, action=action, args=args, part=part, mod=mod)
        return self.step(lambda play: perform(play, command), dice)

    def done(self, callsign=None, dice=None, part=EVERY_PART):
        ship = self[callsign or self.battle.due[0]]
        return self.step(lambda play: order_of_play.done(play, self.battle, ship, part), dice)

    def autopilot(self, tactic=None):
        """The autopilot takes the turn of the first ship that is due."""
        ship = self[self.battle.due[0]]
        return self.step(lambda play: autopilot.fly(play, ship, EVERY_PART, tactic))

    def legal(self, callsign, part=EVERY_PART):
        seen = view(self.battle, Viewer.of_ship(self[callsign]))
        return legal_moves(self.rules, seen, seen.ships[callsign], part)

    def allows(self, callsign, action, part=EVERY_PART, **args):
        """Whether the rules allow it now. Arguments that name nothing fail the test."""
        seen = view(self.battle, Viewer.of_ship(self[callsign]))
        try:
            bind(self.rules, seen, Request(action, args, callsign, part))
        except Ambiguous:
            return True
        except Illegal:
            return False
        return True

    def random_step(self):
        """The first ship that is due takes any legal move but surrender, or ends its turn."""
        callsign = self.battle.due[0]
        fighting = [c for c in self.legal(callsign) if c.action.command != "helm surrender"]
        choice = self.random.choice([*fighting, None])
        if choice is None:
            return self.done(callsign)
        return self.step(lambda play: perform(play, choice.request(EVERY_PART)))

    @property
    def rolls(self):
        return [event.roll for event in self.events if event.roll]

    @property
    def shot(self):
        """The headline of the step's last attack."""
        return [event for event in self.events if event.headline and event.kind is Fact.ATTACK][-1]

    @property
    def hit(self):
        return self.shot.outcome is not Result.MISS

    def told(self, viewer=GM):
        return "\n".join(event.text for event in witnessed(self.events, viewer))
