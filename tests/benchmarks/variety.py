"""How varied the bundled scenarios are, with the autopilot on both sides."""

from collections import Counter, defaultdict
from functools import partial
from itertools import chain
from statistics import fmean, median
from typing import NamedTuple

from rules.engine import autopilot
from rules.engine.actions.action import Section
from rules.engine.autopilot.choosing import routine
from rules.engine.scenario.bundled import scenarios
from rules.engine.state.crew import EVERY_PART
from rules.engine.turns import initiative
from rules.engine.words import spaced
from rules.forecast.fights import MOST_ROUNDS
from rules.registry import RULE_SETS
from tests.benchmarks.report import Figure, over, under
from tests.support.bench import Bench


class Goals(NamedTuple):
    plain: tuple[str, str]
    """The two maneuvers that a dull fight is made of."""
    rounds: int | None = None
    pursued: int | None = None
    """The percentage of fights in which some ship gets on another's tail."""


_RANGING, _IDLING = ("fly close", "fly open"), ("helm evade", "helm hold")
_A_HABIT = 0.6
GOALS = {
    "starwars": {
        "duel": Goals(_RANGING, 5, 60),
        "dogfight": Goals(_RANGING, 6, 90),
        "patrol": Goals(_RANGING),
    },
    "starfinder": {"contact": Goals(_IDLING, 6), "dogfight": Goals(_IDLING)},
}


class Record:
    """What was done in some fights of one scenario."""

    def __init__(self, rules, key, seeds):
        self.rules, self.maneuvers = rules, Counter()
        self.rounds, self.pursued, self.repeats = [], [], []
        self.scarce_shots = 0
        self.seats = defaultdict(list)
        """For each seat that a player could take, what it did in each turn."""
        for seed in seeds:
            self._fight(Bench(rules, f"{key} {seed}").step(scenarios(rules)[key].lay_out))

    def _fight(self, table):
        table.step(initiative.close)
        pursued = False
        while not table.battle.decided and table.battle.round <= MOST_ROUNDS:
            ship = table[table.battle.due[0]]
            table.step(partial(self._take_turn, ship=ship))
            headlines = (event for event in table.events if event.headline)
            pursued |= any((e.action, e.outcome) == ("fly pursue", "success") for e in headlines)
        self.pursued.append(pursued)
        self.rounds.append(table.battle.shown_round)

    def _take_turn(self, play, ship):
        autopilot.fly(play, ship, EVERY_PART)
        battle, moves = play.battle, play.now(ship).moves_made
        if last := routine(self.rules, battle, ship.last_turn):
            self.repeats.append(routine(self.rules, battle, moves) == last)
        for move in moves:
            self.maneuvers[move.action] += self.rules.actions[move.action].menu is Section.MANEUVERS
            self.scarce_shots += move.args.get("weapon") in ship.full_loads
        for member in ship.crew if ship.joinable else ():
            own = (move for move in moves if move.member == member.key)
            self.seats[ship.design.name, member.seat].append({_named(move) for move in own})

    def commonest(self):
        """By seat: the action that it takes in most of its turns, and their share."""
        for seat, turns in self.seats.items():
            for action, count in Counter(chain.from_iterable(turns)).most_common(1):
                yield seat, action, count / len(turns)

    def share(self, commands):
        return sum(self.maneuvers[command] for command in commands) / self.maneuvers.total()


def _named(move):
    """Divert's systems count apart."""
    return f"divert {move.args['system']}" if move.action == "crew divert" else move.action


def figures(run):
    for key, goals in GOALS.items():
        rules, habits = RULE_SETS[key], defaultdict(list)
        for name in scenarios(rules):
            record = Record(rules, name, range(run.count(60 if name in goals else 20)))
            if name in goals:
                yield from _figures(name.title(), record, goals[name], key)
            for (_, seat), action, share in record.commonest():
                habits[seat].append((share, action, name))
        yield from (_habit(seat, found, key) for seat, found in habits.items())


def _habit(seat, found, key):
    (most, action, name), over_it = max(found), sum(share > _A_HABIT for share, *_ in found)
    value = f"{most:.0%} ({action} in {name}); over in {over_it} of {len(found)}"
    goal = f"≤ {_A_HABIT:.0%} of its turns"
    return Figure(f"The {spaced(seat)}'s commonest action", value, goal, not over_it, key)


def _figures(name, record, goal, key):
    plain = 100 * record.share(goal.plain)
    yield under(f"{name}: the two plainest maneuvers' share", plain, 50, "%", key)
    yield under(f"{name}: turns that repeat the last", 100 * fmean(record.repeats), 25, "%", key)
    if goal.rounds:
        yield under(f"{name}: median length", median(record.rounds), goal.rounds, "rounds", key)
    if goal.pursued:
        pursued = 100 * fmean(record.pursued)
        yield over(f"{name}: fights with a pursuit won", pursued, goal.pursued, "%", key)
        shots = record.scarce_shots / len(record.rounds)
        yield Figure(f"{name}: torpedoes in a fight", f"{shots:.1f}", "some", shots > 0, key)
