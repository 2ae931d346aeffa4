"""Write the database that later releases must open. Run once for each release, then keep it:

python -m tests.tools.release_fixture

It is named for the version in pyproject.toml, and never replaces a release's files.
"""

import gzip
import json
import tomllib
from contextlib import closing, suppress
from operator import call
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.features.characters import roster
from bot.features.history.exporting import export_
from bot.features.profile import availability
from bot.features.scenario import saved
from bot.features.turn import acting
from bot.referee import gm_ships, lifecycle, undoing
from bot.referee.hangar import Hangar
from bot.ui.context import Context
from rules.engine.errors import Refusal
from rules.engine.moves.legal import legal_moves
from rules.engine.scenario import overrides
from rules.engine.state.crew import EVERY_PART
from rules.registry import RULE_SETS
from storage.records import Pace
from tests.support.club import ANN, BEN, CAT, DAN, GM, HERE, Club
from tests.tools.release_campaign import play_campaigns

ROOT = Path(__file__).parents[2]
RELEASES = ROOT / "tests" / "storage" / "releases"
PLACES = {"starwars": HERE._replace(channel=1), "starfinder": HERE._replace(channel=2)}
LONG_FIGHTS = {"starwars": HERE._replace(channel=3), "starfinder": HERE._replace(channel=4)}
READERS = {"gm": GM, "player": DAN}
PILOTING = 37
_MANEUVERS = {"starwars": "fly speed|attack", "starfinder": "helm hold"}
_CREWED = {"starwars": "freighter", "starfinder": "destroyer"}


def fill(club):
    """In each battle Ann is in mid-turn, Ben has been called, and Cat's orders are queued."""
    club.me(BEN, availability.set_settings, "Europe/Berlin", "", None)
    for rules, club.place in PLACES.items():
        design = next(iter(RULE_SETS[rules].fleet().values()))
        Hangar(club.referee, club.caller(ANN)).keep([design.but(name=f"My {rules} ship")])
        club.fight(rules, A=ANN, B=BEN, T1=None, C=CAT)
        club.do(GM, saved.save_scenario, f"My {rules} scenario", call, replace=False)
        club.queue(CAT, maneuver=_MANEUVERS[rules])
        club.do(ANN, acting.roll, "1d20", "", acting.Visibility.PUBLIC)
        action, _, speed = _MANEUVERS[rules].partition("|")
        club.act(ANN, action, say="Here we go", **({"to": speed} if speed else {}))


def fight_at_length(club, rules):
    """Dan has R1, a callsign that a GM ship had first. The Star Wars battle has ended."""
    club.me(DAN, roster.set_character, "Dara", {"piloting": PILOTING, "level": 12})
    club.start(rules, Pace.LIVE)
    for callsign in ("R1", "T1"):
        club.add(callsign, design=_CREWED[rules])
    club.add("Z1", hidden=True)
    club.begin("R1", "T1", "Z1")
    club.override("R1", overrides.remove)
    club.add("R1", DAN, _CREWED[rules])
    for callsign in ("R1", "T1"):
        club.set(callsign, "max-hull", 9000)
        club.set(callsign, "hull", 9000)
    club.override("T1", overrides.effect, "ion storm", -2, "attacks", 50)
    club.do(GM, acting.roll, "1d20", f"Does <@{DAN}> notice?", acting.Visibility.PUBLIC)
    club.do(DAN, acting.roll, "1d20", "A hunch", acting.Visibility.ME_AND_GM)
    pick = Random(1).choice
    for number in range(70):
        with suppress(Refusal):
            if number == 30:
                club.do(GM, undoing.rewind, "2")
            elif number % 17 == 16:
                club.do(GM, undoing.undo)
            else:
                _play_at_random(club, pick)
    if rules == "starwars":
        club.do(GM, lifecycle.end)


def _play_at_random(club, pick):
    ship = club.battle.ships[club.battle.due[0]]
    moves = legal_moves(RULE_SETS[club.battle.rules], club.battle, ship, EVERY_PART)
    moves = [m for m in moves if not m.caution and not (ship.hidden and m.action.reveals)]
    who = DAN if ship.people else GM
    if choice := pick([*moves, None]):
        club.act(who, choice.action.command, ship=ship.callsign, **choice.args)
    elif ship.hidden or ship.people:
        club.done(who, ship.callsign)
    else:
        club.do(GM, gm_ships.run, ship.callsign)


def exports(club):
    """The JSON export of the club's battle, as each reader gets it."""
    return {
        name: json.loads(export_(Context(club.referee, club.caller(user)), "json").document.content)
        for name, user in READERS.items()
    }


def _keep(suffix, content):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    with (RELEASES / f"{version}.{suffix}.gz").open("xb") as kept:
        kept.write(gzip.compress(content, mtime=0))
    print(kept.name)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        file, exported = Path(folder, "referee.db"), {}
        with closing(Club(f"sqlite:///{file}")) as opened:
            fill(opened)
            for key, opened.place in LONG_FIGHTS.items():
                fight_at_length(opened, key)
                exported[key] = exports(opened)
            play_campaigns(opened)
        _keep("db", file.read_bytes())
        _keep("json", json.dumps(exported).encode())
