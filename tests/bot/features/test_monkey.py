"""Whatever people do, in whatever order, the invariants hold.

MONKEY_SEEDS=20 MONKEY_MOVES=1000 plays more and longer games.
"""

import os
import threading

import pytest

from tests.support.invariants import Invariants
from tests.support.listening import sweep_seldom
from tests.support.monkey import Monkey
from tests.support.stored import other_process
from tests.support.table import LoadedDice, open_table
from tests.support.traffic import run_briskly

SEEDS = int(os.environ.get("MONKEY_SEEDS", "1"))
MOVES = int(os.environ.get("MONKEY_MOVES", "0"))


@pytest.fixture(scope="module")
def load():
    with other_process() as loading:
        yield loading


@pytest.mark.parametrize("rules", ["starwars", "starfinder"])
@pytest.mark.parametrize("seed", range(SEEDS))
async def test_nothing_that_people_do_breaks_a_battle(
    database_url, load, monkeypatch, caplog, seed, rules
):
    run_briskly(monkeypatch)
    sweep_seldom(monkeypatch, 30)
    bystanders = threading.enumerate()
    async with open_table(database_url, LoadedDice(seed)) as table:
        invariants = Invariants(table, load, monkeypatch, caplog)
        monkey = Monkey(invariants, seed, rules)
        try:
            await monkey.play(MOVES, bystanders)
        finally:
            print(*invariants.diary, sep="\n")

    if invariants.faults:
        pytest.fail("\n\n".join(invariants.faults.values()), pytrace=False)
    assert monkey.given.keys() == monkey.commands.keys()
    assert invariants.pings and invariants.refusals
    assert max(round_ for _, round_ in monkey.rounds) > 1, "no fight was played"
