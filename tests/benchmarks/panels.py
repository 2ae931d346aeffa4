"""The cockpit and Run all."""

from itertools import islice
from statistics import mean

from rules.engine.scenario import arrivals, seats
from rules.engine.state.crew import Character
from rules.engine.turns import initiative
from rules.registry import RULE_SETS
from tests.benchmarks.fights import Fight, Move, varied_moves
from tests.benchmarks.report import beside
from tests.benchmarks.run import cpu_ms

_FIGHTERS = {"starwars": ("fighter", "x-wing"), "starfinder": ("raider", "explorer")}
"""What the GM flies, and what the players do."""


def figures(run):
    for key, rules in RULE_SETS.items():
        for measure, times, most in (
            ("A cockpit with its plans", _cockpits, 0.5),
            ("Run all for six fighters", _runs, 2),
        ):
            yield beside(measure, mean(times(run, rules)), run.baseline_ms(), key, most=most)


def _cockpits(run, rules):
    times = []
    for fight, move in islice(varied_moves(run.referee(), rules), run.count(180)):
        with cpu_ms(times):
            fight.make(Move(move.user, "turn", {"ship": move.options["ship"]}))
        fight.make(move)
    return times


def _runs(run, rules):
    times, referee = [], run.referee()
    for seed in range(run.count(30)):
        fight = _six_fighters_due(Fight(referee, rules, seed))
        with cpu_ms(times):
            fight.say("gm run")
    return times


def _six_fighters_due(fight):
    theirs, ours = (fight.rules.fleet()[name] for name in _FIGHTERS[fight.rules.key])
    people = [fight.context().person(user).id for user in fight.players]

    def change(play):
        for ship in arrivals.add(play, theirs, arrivals.Arrival(count=6)):
            initiative.set_total(play, ship, 99)
        blue = arrivals.add(play, ours, arrivals.Arrival(count=len(people), side="blue"))
        for ship, person in zip(blue, people, strict=True):
            seats.board(play, ship, person, "", Character())
        fight.scatter(play)
        initiative.close(play)

    return fight.set_up(change)
