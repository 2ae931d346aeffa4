"""Write the database that later releases must open. Run once for each release, then keep it:

python -m tests.storage.make_release_fixture
"""

import gzip
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.referee import acting, availability, saved
from bot.referee.hangar import Hangar
from rules.registry import RULE_SETS
from tests.bot.referee.club import ANN, BEN, CAT, GM, HERE, Club

RELEASES = Path(__file__).with_name("releases")
PLACES = {"starwars": HERE._replace(channel=1), "starfinder": HERE._replace(channel=2)}
_MANEUVERS = {"starwars": "fly speed|attack", "starfinder": "helm hold"}


def fill(club):
    """In each battle Ann is in mid-turn, Ben has been called, and Cat's orders are queued."""
    club.me(BEN, availability.set_settings, "Europe/Berlin", "", None)
    for rules, club.place in PLACES.items():
        design = next(iter(RULE_SETS[rules].fleet().values()))
        Hangar(club.referee, club.caller(ANN)).keep([design.but(name=f"My {rules} ship")])
        club.fight(rules, A=ANN, B=BEN, T1=None, C=CAT)
        club.do(GM, saved.save_scenario, f"My {rules} scenario", replace=False)
        club.queue(CAT, maneuver=_MANEUVERS[rules])
        club.do(ANN, acting.roll, "1d20", "", acting.Visibility.PUBLIC)
        action, _, speed = _MANEUVERS[rules].partition("|")
        club.act(ANN, action, say="Here we go", **({"to": speed} if speed else {}))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        file = Path(folder, "referee.db")
        with closing(Club(f"sqlite:///{file}")) as opened:
            fill(opened)
        kept = RELEASES / f"{version('starship-referee')}.db.gz"
        kept.write_bytes(gzip.compress(file.read_bytes(), mtime=0))
        print(kept)
