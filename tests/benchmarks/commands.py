"""Every command that is not an action, on a small input and on one ten times as large."""

import os
import sqlite3
from contextlib import closing
from io import BytesIO
from statistics import median_low
from typing import NamedTuple

from PIL import Image

from bot.jobs.subprocesses import SPARE, Subprocess
from bot.ui.declare import COMMANDS
from rules.registry import RULE_SETS
from tests.benchmarks.fights import Fight, Move
from tests.benchmarks.panels import stock_hangar
from tests.benchmarks.report import Figure
from tests.benchmarks.run import cpu_ms
from tests.support.stat_blocks import KESTREL, PETREL

_SHIPS, _STEPS, _HANGAR, _IMPORTED = 6, 100, 15, 5
_MOST_BASELINES = 2
_JSON_EXPORT = "battle export format:json"
_IN_ANOTHER_PROCESS = ("battle replay", "scenario forecast")
_ALWAYS_SHOWN = ("ship import", "battle export", _JSON_EXPORT, "gm rewind", *_IN_ANOTHER_PROCESS)
_SLOWEST_SHOWN = 6
_BLOCKS = {"starwars": (KESTREL, "Kestrel"), "starfinder": (PETREL, "Petrel")}
_BEFORE_THE_FIGHT = ("initiative call", "initiative roll", "initiative close")
_NEWCOMER = 999


class _Cost(NamedTuple):
    """CPU time, in milliseconds."""

    own: float = 0
    """In the bot's process."""
    elsewhere: float = 0


def figures(run):
    costs, baselines = {}, {}
    for key, rules in RULE_SETS.items():
        costs[key] = [_time_all(run, rules, scale) for scale in (1, 10)]
        baselines[key] = run.baseline_ms()
    worst = {}
    for _, large in costs.values():
        worst |= {name: max(cost.own, worst.get(name, 0)) for name, cost in large.items()}
    others = sorted(worst.keys() - _ALWAYS_SHOWN, key=worst.get, reverse=True)
    lines = {f"`/{name}`": [name] for name in (*_ALWAYS_SHOWN, *others[:_SLOWEST_SHOWN])}
    lines["Any other command, at most"] = others[_SLOWEST_SHOWN:]
    for line, names in lines.items():
        for key, sizes in costs.items():
            small, large = (max(size.get(name, _Cost()).own for name in names) for size in sizes)
            yield _against_the_goal(f"{line}: small, large", small, large, baselines[key], key)
    for name in _IN_ANOTHER_PROCESS:
        for key, sizes in costs.items():
            small, large = (sum(size[name]) / 1000 for size in sizes)
            measure = f"`/{name}` with its other process: small, large"
            yield Figure(measure, f"{small:.1f}, {large:.1f} s", rules=key)


def _against_the_goal(measure, small, large, baseline, rules):
    value = f"{small:.1f}, {large:.1f} ms"
    if not baseline:
        return Figure(measure, value, rules=rules)
    goal, times = f"≤ {_MOST_BASELINES} times the baseline", max(small, large) / baseline
    return Figure(measure, f"{value}, {times:.1f} times", goal, times <= _MOST_BASELINES, rules)


def _time_all(run, rules, scale):
    fight = Fight(run.referee(), rules, 0).muster(_SHIPS * scale)
    stock_hangar(fight, fight.gm, _HANGAR * scale)
    paths = [path for path in COMMANDS if not any(path in r.actions for r in RULE_SETS.values())]
    paths.append(_JSON_EXPORT)
    if not rules.hazard_sizes:
        paths.remove("gm hazard")
    times = _time(run, fight, _BEFORE_THE_FIGHT, scale)
    fight.begin().play_to(run.count(_STEPS * scale))
    if not any(ship.active and ship.people for ship in fight.viewpoint.battle.ships.values()):
        fight.say("gm rewind", to=f"step {fight.opening}")
    # The GM's screen and Run all need a turn of the GM's.
    while (battle := fight.viewpoint.battle).ships[battle.due[0]].people:
        fight.say("gm skip")
    return times | _time(run, fight, [path for path in paths if path not in times], scale)


def _time(run, fight, names, scale):
    """The database is put back after each command, so that all find the same battle."""
    cases, costs = _cases(fight, scale), {}
    file = fight.referee.store.database.engine.url.database
    with closing(sqlite3.connect(file)) as live, closing(sqlite3.connect(":memory:")) as saved:
        live.backup(saved)
        for name in names:
            *preparations, timed = cases.get(name, [Move(fight.gm, name, {})])
            taken = []
            for _ in range(1 if name in _IN_ANOTHER_PROCESS else run.count(3)):
                for move in preparations:
                    fight.make(move)
                taken.append(_cost(fight, timed))
                saved.backup(live)
                # Or the next command's commit would pay for copying the whole file into place.
                live.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            costs[name] = median_low(taken)
    return costs


def _cost(fight, move):
    """A command's job is run to its end, with each result made into a reply."""
    if move.command in _IN_ANOTHER_PROCESS:
        SPARE.put(None)
    own, before = [], os.times()
    with cpu_ms(own):
        if job := fight.make(move).job:
            with closing(Subprocess(job.work, job.seconds)) as process:
                list(map(job.show, process))
            SPARE.put(None)  # A process's time is reported only when it has ended.
    after = os.times()
    spent = after.children_user + after.children_system
    return _Cost(own[0], 1000 * (spent - before.children_user - before.children_system))


def _cases(fight, scale):
    """For the commands that need more than the GM's bare word: some moves, the last one timed."""
    rules, viewpoint = fight.rules, fight.viewpoint
    active = [ship for ship in viewpoint.battle.ships.values() if ship.active]
    ours = next(ship for ship in active if ship.people)
    ship, foe = ours.callsign, next(s for s in active if s.side != ours.side).callsign
    pilot = viewpoint.people[ours.people[0].person].discord_id
    design, own = next(iter(rules.fleet())), "Own ship 1"
    block, name = _BLOCKS[rules.key]
    blocks = "\n".join(block.replace(name, f"{name} {n}x") for n in range(_IMPORTED * scale))

    def gm(path, /, **options):
        return Move(fight.gm, path, options)

    def player(path, /, **options):
        return Move(pilot, path, options)

    end, make_room = gm("battle end"), gm("gm remove", ship=foe)
    queue = player("orders queue", shot=foe)
    keep, kept = player("ship keep", ship=ship, name="Old Faithful"), {"ship": "Old Faithful"}
    objective = gm("scenario objective", kind="destroy", ship=foe, name="Finish it", hidden=True)
    scenario_file = fight.say("scenario export").document.content
    Image.effect_noise((400 * scale, 400), 60).save(image := BytesIO(), "JPEG")
    cases = [
        [keep],
        *([keep, end, player(f"ship {verb}", **kept)] for verb in ("repair", "log", "retire")),
        [keep, gm("ship recall", **kept)],
        [gm("ship art", ship=own, file=image.getvalue())],
        [player("say", text="On me! " * 10 * scale)],
        [gm("gm narrate", text="The sky burns.", image=image.getvalue())],
        [end, player("play", rules=rules.key)],
        [objective],
        [gm("gm save-scenario", name="Again"), gm("scenario delete", name="Again")],
        *([objective, gm(f"scenario {verb}", name="Finish it")] for verb in ("remove", "reveal")),
        [make_room, gm("scenario object", name="Probe")],
        [gm("scenario terrain", kind="nebula")],
        [gm("scenario trigger", when="round 99", then="narrate", text="Dawn")],
        [gm("scenario action", name="Jam", skill="computers", dc=15)],
        [gm("scenario briefing", text="Hold the line.")],
        [end, gm("scenario import", file=scenario_file)],
        [end, gm("battle start", rules=rules.key, scenario="dogfight")],
        [end, gm("battle reopen")],
        [gm("battle pause"), gm("battle resume")],
        [gm("battle settings", pace="post")],
        [Move(_NEWCOMER, "battle recap", {})],
        [player("turn")],
        [gm("roll", dice=f"{4 * scale}d10")],
        [player("orders queue")],
        [player("orders show")],
        [queue, player("orders clear")],
        [gm("gm rewind", to=f"step {viewpoint.store.history.end_of_setup(viewpoint.game) + 1}")],
        [gm("gm assign", ship=foe, player=_NEWCOMER)],
        [gm("gm cogm", user=_NEWCOMER)],
        [gm("gm save-scenario", name="Again")],
        [make_room, gm("gm add", ship=design)],
        [make_room],
        [gm("gm place", ship=ship, other=foe, range=rules.ranges[1])],
        [gm("gm set", ship=ship, stat="hull", value="5")],
        [gm("gm damage", ship=ship, amount=20)],
        [gm("gm effect", ship=ship, name="Jammed", value=-2)],
        [gm("gm hazard", size=next(iter(rules.hazard_sizes), ""))],
        [gm("gm set", ship=foe, stat="hidden", value="yes"), gm("gm reveal", ship=foe)],
        [gm("ship import", file=blocks.encode())],
        *([gm(f"ship {verb}", ship=own)] for verb in ("new", "edit", "show", "export")),
        *([gm(f"ship {verb}", ship=own)] for verb in ("share", "delete")),
        [make_room, player("ship launch", ship=design)],
        [player("ship leave"), player("ship board", ship=ship)],
        [player("ship leave")],
        [player("me crew", name="Ace", piloting=9)],
        [player("me settings", timezone="Europe/Paris")],
        [player("me away", until="3 days")],
        [player("me away", until="3 days"), player("me back")],
        [player("me forget", confirm=True)],
        [gm("initiative set", ship=ship, total=12)],
    ]
    by_name = {moves[-1].command: moves for moves in cases}
    return by_name | {_JSON_EXPORT: [gm("battle export", format="json")]}
