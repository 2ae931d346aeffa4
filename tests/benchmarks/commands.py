"""Every command that is not an action, in a long battle of 60 ships with a full hangar."""

import sqlite3
from contextlib import closing
from io import BytesIO
from itertools import cycle, islice

from PIL import Image

from bot.referee.hangar import Hangar
from bot.ui.declare import COMMANDS
from rules.engine.errors import Refusal
from rules.registry import RULE_SETS
from tests.benchmarks.fights import Fight, Move
from tests.benchmarks.report import Figure
from tests.benchmarks.run import cpu_ms
from tests.support.stat_blocks import KESTREL, PETREL

_SHIPS, _STEPS, _HANGAR, _IMPORTED = 60, 300, 150, 50
_LIMIT_MS = 1000
_JSON_EXPORT = "battle export format:json"
_BLOCKS = {"starwars": (KESTREL, "Kestrel"), "starfinder": (PETREL, "Petrel")}
_BEFORE_THE_FIGHT = ("initiative call", "initiative roll", "initiative close")
_NEWCOMER = 999


def figures(run):
    for key, rules in RULE_SETS.items():
        costs = _time_all(run, rules)
        slowest = sorted(costs, key=costs.get, reverse=True)[:3]
        value = ", ".join(f"`/{name}` {costs[name]:.0f} ms" for name in slowest)
        met = costs[slowest[0]] <= _LIMIT_MS
        yield Figure("The slowest other commands", value, f"≤ {_LIMIT_MS} ms", met, key)


def _time_all(run, rules):
    fight = Fight(run.referee(), rules, 0).muster(_SHIPS)
    _stock_hangar(fight)
    paths = [path for path in COMMANDS if not any(path in r.actions for r in RULE_SETS.values())]
    paths.append(_JSON_EXPORT)
    paths.remove("battle play-out")  # It needs a battle with no GM, and only writes a note.
    if not rules.hazard_sizes:
        paths.remove("gm hazard")
    times = _time(fight, _BEFORE_THE_FIGHT)
    fight.begin().play_to(run.count(_STEPS))
    if not any(ship.active and ship.people for ship in fight.viewpoint.battle.ships.values()):
        fight.say("gm rewind", to=f"step {fight.opening}")
    # The GM's screen and Run all need a turn of the GM's.
    while (battle := fight.viewpoint.battle).ships[battle.due[0]].people:
        fight.say("gm skip")
    return times | _time(fight, [path for path in paths if path not in times])


def _stock_hangar(fight):
    designs = islice(cycle(fight.rules.fleet().values()), _HANGAR)
    own = [design.but(name=f"Own ship {n}") for n, design in enumerate(designs)]
    Hangar(fight.referee, fight.context().caller).keep(own)


def _time(fight, names):
    """In the bot's own process. The database is put back, so that all find the same battle."""
    cases, costs, failures = _cases(fight), {}, []
    file = fight.referee.store.database.engine.url.database
    with closing(sqlite3.connect(file)) as live, closing(sqlite3.connect(":memory:")) as saved:
        live.backup(saved)
        for name in names:
            *preparations, timed = cases.get(name, [Move(fight.gm, name, {})])
            try:
                for move in preparations:
                    fight.make(move)
                with cpu_ms(taken := []):
                    fight.make(timed)
                costs[name] = taken[0]
            except (Refusal, TypeError, KeyError) as error:
                failures.append(f"/{name}: {error!r}")
            saved.backup(live)
            # Or the next command's commit would pay for copying the whole file into place.
            live.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    assert not failures, "\n".join(["These need a case in `_cases`:", *failures])
    return costs


def _cases(fight):
    """For the commands that need more than the GM's bare word: some moves, the last one timed."""
    rules, viewpoint = fight.rules, fight.viewpoint
    active = [ship for ship in viewpoint.battle.ships.values() if ship.active]
    ours = next(ship for ship in active if ship.people)
    ship, foe = ours.callsign, next(s for s in active if s.side != ours.side).callsign
    pilot = viewpoint.people[ours.people[0].person].discord_id
    design, own = next(iter(rules.fleet())), "Own ship 1"
    block, name = _BLOCKS[rules.key]
    blocks = "\n".join(block.replace(name, f"{name} {n}x") for n in range(_IMPORTED))

    def gm(path, /, **options):
        return Move(fight.gm, path, options)

    def player(path, /, **options):
        return Move(pilot, path, options)

    end, make_room = gm("battle end"), gm("gm remove", ship=foe)
    queue = player("orders queue", shot=foe)
    keep, kept = player("ship keep", ship=ship, name="Old Faithful"), {"ship": "Old Faithful"}
    objective = gm("scenario objective", kind="destroy", ship=foe, name="Finish it", hidden=True)
    ability = player("me action", name="Overheat", skill="computers", dc=15, effect="damage 3d6")
    scenario_file = fight.say("scenario export").document.content
    Image.effect_noise((4000, 400), 60).save(image := BytesIO(), "JPEG")
    cases = [
        [keep],
        *(
            [keep, end, player(f"ship {verb}", **kept)]
            for verb in ("repair", "log", "retire", "crew")
        ),
        [keep, gm("ship recall", **kept)],
        [gm("ship art", ship=own, file=image.getvalue())],
        [player("say", text="On me! " * 100)],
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
        [gm("roll", dice="40d10")],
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
        [player("me crew", name="Ace"), player("me skill", skill="computers", bonus=5)],
        [player("me crew", name="Ace"), ability],
        [player("me crew", name="Ace"), ability, gm("scenario allow", name="Overheat")],
        [objective, gm("scenario edit", piece="Finish it", by_round=99)],
        [gm("gm whisper", player=pilot, text="Behind you.")],
        [gm("battle unseat", player=pilot)],
        [player("me settings", timezone="Europe/Paris")],
        [player("me away", until="3 days")],
        [player("me away", until="3 days"), player("me back")],
        [player("me forget", confirm=True)],
        [gm("initiative set", ship=ship, total=12)],
    ]
    by_name = {moves[-1].command: moves for moves in cases}
    return by_name | {_JSON_EXPORT: [gm("battle export", format="json")]}
