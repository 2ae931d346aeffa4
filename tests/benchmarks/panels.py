"""The cockpit, Run all, and autocomplete."""

from functools import partial
from itertools import cycle, islice
from statistics import mean

from bot.referee.commit import commit
from bot.referee.hangar import MAX_SHARED, MAX_SHIPS, Hangar
from bot.ui.completing import suggestions
from bot.ui.declare import COMMANDS
from rules.engine.scenario import arrivals, seats
from rules.engine.state.battle import GM_SIDE
from rules.engine.state.crew import Character
from rules.engine.state.log import Cause
from rules.engine.turns import initiative
from rules.registry import RULE_SETS
from tests.benchmarks.fights import Fight, Move, varied_moves
from tests.benchmarks.report import beside
from tests.benchmarks.run import cpu_ms

_FIGHTERS = {"starwars": ("fighter", "x-wing"), "starfinder": ("raider", "explorer")}
"""What the GM flies, and what the players do."""
_TYPED = ("", "s", "ship 1", "ship 17", "199", "no such ship")


def figures(run):
    for key, rules in RULE_SETS.items():
        for measure, times, one_in in (
            ("Cockpit with odds", _cockpits, 2),
            ("Run all for six fighters", partial(_runs, _six_fighters_due), 0.5),
            ("Run all for 30 ships of 60", partial(_runs, _half_of_sixty_due), 0.5),
            ("Autocomplete, 200 own and 200 shared ships", _completions, 20),
        ):
            yield beside(measure, mean(times(run, rules)), run.baseline_ms(), key, one_in=one_in)


def _cockpits(run, rules):
    times = []
    for fight, move in islice(varied_moves(run.referee(), rules), run.count(300)):
        with cpu_ms(times):
            fight.make(Move(move.user, "turn", {"ship": move.options["ship"]}))
        fight.make(move)
    return times


def _runs(set_up, run, rules):
    times, referee = [], run.referee()
    for seed in range(run.count(40)):
        fight = set_up(Fight(referee, rules, seed))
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


def _half_of_sixty_due(fight):
    def change(play):
        for ship in play.battle.ships.values():
            initiative.set_total(play, ship, 99 if ship.side == GM_SIDE else 1)
        initiative.close(play)

    commit(fight.muster(60).viewpoint, Cause.SETUP, change)
    return fight


def _completions(run, rules):
    times, fight = [], Fight(run.referee(), rules, 0).muster()
    stock_hangar(fight, fight.gm, MAX_SHIPS)
    stock_hangar(fight, fight.players[0], MAX_SHARED, shared=True)
    for typed in _TYPED * run.count(30):
        for command in (COMMANDS["ship show"], COMMANDS["ship launch"]):
            with cpu_ms(times):
                suggestions(fight.context(), command, command.options[0], typed)
    return times


def stock_hangar(fight, user, ships, *, shared=False):
    designs = islice(cycle(fight.rules.fleet().values()), ships)
    prefix, store = "Shared" if shared else "Own", fight.referee.store
    Hangar(fight.referee, fight.context(user).caller).keep(
        [design.but(name=f"{prefix} ship {n}") for n, design in enumerate(designs)]
    )
    owner = store.people.find(user).id
    for stored in store.hangars.ships_of(owner, fight.place.guild):
        if stored.owner == owner:
            store.hangars.share(stored, fight.place.guild, shared=shared)
