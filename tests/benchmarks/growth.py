"""The same actions in a new battle, in a long one, and among many others; and a step's size."""

from itertools import islice, repeat

from rules.registry import RULE_SETS
from storage.games import StepToSave
from storage.records import Place
from tests.benchmarks.action import action_ms
from tests.benchmarks.fights import Fight, varied_moves
from tests.benchmarks.report import relative, under

_FIRST_SPARE_CHANNEL = 10**6


def figures(run):
    steps, battles = run.count(400), run.count(2000)
    for key, rules in RULE_SETS.items():
        new, old, crowded = (Fight(run.referee(), rules, 1).muster().begin() for _ in range(3))
        old.play_to(steps)
        store_copies(crowded, battles)
        plays = [_from_the_opening(fight) for fight in (new, old, crowded)]
        usual, late, among = action_ms(plays, run.count(100))
        yield relative(f"An action at step {steps:,}", late, usual, key, most=1.2)
        yield relative(f"An action with {battles:,} battles stored", among, usual, key, most=1.2)
        yield under("Stored for a step, 10 ships", _step_bytes(run, rules) / 1000, 4, "KB", key)


def _from_the_opening(fight):
    while True:
        fight.say("gm rewind", to=f"step {fight.opening}")
        fight.reseed()
        yield from zip(repeat(fight), fight.moves())


def store_copies(fight, battles):
    viewpoint = fight.viewpoint
    game, store = viewpoint.game, viewpoint.store
    step = store.history.step(game, game.revision)
    for channel in range(_FIRST_SPARE_CHANNEL, _FIRST_SPARE_CHANNEL + battles):
        copy = game._replace(id=0, place=Place(channel, channel))
        store.games.save(StepToSave(copy, step, players=viewpoint.cast))


def _step_bytes(run, rules):
    """How much the file grows: indexes, posts and half-filled pages count too."""
    referee = run.referee()

    def ask(query):
        with referee.store.database.transaction() as connection:
            return connection.exec_driver_sql(query).scalar_one()

    empty = ask("PRAGMA page_count")
    for fight, move in islice(varied_moves(referee, rules, 10, each=100), run.count(200)):
        fight.make(move)
    grown = (ask("PRAGMA page_count") - empty) * ask("PRAGMA page_size")
    return grown / ask("SELECT count(*) FROM step")
