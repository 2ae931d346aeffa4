"""The dearest commands in the largest battle that is valid."""

import sqlite3
from contextlib import closing, suppress
from functools import partial
from itertools import product

from bot.present.reasons import why_not
from bot.ui.completing import suggestions
from bot.ui.declare import COMMANDS
from rules.engine.errors import Illegal
from rules.engine.state.views import own_view
from rules.registry import RULE_SETS
from tests.benchmarks.fights import Fight, Move
from tests.benchmarks.report import under
from tests.benchmarks.run import cpu_ms
from tests.support.largest import CREW, VARIANTS, muster_largest

_LIMIT_MS = 1000
_RUNS = 4
"""One after another, since one ship's turn may take several."""


def figures(run):
    for key, rules in RULE_SETS.items():
        variants = [times(run.referee(), rules, variant) for variant in VARIANTS[key]]
        for measure in variants[0]:
            worst = max(variant[measure] for variant in variants)
            yield under(f"The largest battle: {measure}", worst, _LIMIT_MS, "ms", key)


def times(referee, rules, variant):
    """Each command finds the same battle, with the players' ship due or else the GM's."""
    found = {}
    for seed, (first, cases) in enumerate((("A0", _players_cases), ("Y0", _gms_cases))):
        fight = Fight(referee, rules, seed, users=range(1, CREW + 2))
        people = [fight.context().person(user).id for user in fight.players]
        fight.set_up(lambda play, f=first, p=people: muster_largest(play, variant, p, f))
        file = referee.store.database.engine.url.database
        with closing(sqlite3.connect(file)) as live, closing(sqlite3.connect(":memory:")) as saved:
            live.backup(saved)
            for measure, work in cases(fight):
                taken = []
                for _ in range(_RUNS if measure == "`/gm run`" else 1):
                    with cpu_ms(taken):
                        work()
                found[measure] = max(found.get(measure, 0), *taken)
                saved.backup(live)
    return found


def _players_cases(fight):
    pilot, gunner = fight.players[:2]
    yield from _panels(fight, "A0", (pilot, gunner, fight.gm))
    yield from _shots(fight, "A0", "Y0", gunner)
    yield "`/orders queue`", _command(fight, pilot, "orders queue", ship="A0")
    yield "`/gm run`", _command(fight, fight.gm, "gm run", ship="A0")


def _gms_cases(fight):
    gunner = fight.players[1]
    yield from _panels(fight, "Y0", (fight.gm,))
    yield from _shots(fight, "Y0", "A0", fight.gm)
    yield "`/gm screen`", _command(fight, fight.gm, "gm screen")
    yield "`/gm run`", _command(fight, fight.gm, "gm run")
    yield "`/orders queue`", _command(fight, gunner, "orders queue", shot="Y0")
    yield "`/orders queue`", _command(fight, fight.gm, "orders queue", ship="Y1")
    for path, user in (("orders queue", gunner), ("fire", gunner)):
        for option in COMMANDS[path].options:
            if option.complete:
                asked = fight.context(user), COMMANDS[path], option, "y"
                yield "autocomplete", partial(suggestions, *asked)


def _panels(fight, callsign, users):
    for user in users:
        yield "`/turn`", _command(fight, user, "turn", ship=callsign)
        yield "Why not?", lambda user=user: _why_not(fight.context(user).viewpoint, callsign)


def _shots(fight, callsign, target, user):
    """In every mode, with all else named, and with the rest left to a picker."""
    modes = next(param for param in fight.rules.actions["fire"].params if param.name == "mode")
    for mode, aim in product(modes.choices, ({"target": target, "weapon": "Gun 23"}, {})):
        yield "`/fire`", _command(fight, user, "fire", ship=callsign, mode=mode, **aim)


def _why_not(viewpoint, callsign):
    seat = viewpoint.seat(callsign)
    return why_not(viewpoint.rules, *own_view(viewpoint.battle, seat.ship), seat.part)


def _command(fight, user, path, **options):
    def give():
        with suppress(Illegal):  # A refusal has its cost too.
            fight.make(Move(user, path, options))

    return give
