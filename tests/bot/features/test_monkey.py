"""Whatever people do, in whatever order, the invariants hold.

MONKEY_SEEDS=20 MONKEY_MOVES=1000 plays more and longer games, from MONKEY_FIRST_SEED on.
"""

import os
import threading

import pytest

from bot.ui.declare import COMMANDS, TAPS
from rules.registry import RULE_SETS
from tests.support.images import encoded
from tests.support.listening import sweep_seldom
from tests.support.monkey.invariants import Invariants
from tests.support.monkey.moves import SWEEP_HOURS, Monkey
from tests.support.monkey.stored import other_process
from tests.support.table import LoadedDice, open_table
from tests.support.work import still

pytestmark = [pytest.mark.threaded, pytest.mark.painted]

SEEDS = int(os.environ.get("MONKEY_SEEDS", "1"))
FIRST_SEED = int(os.environ.get("MONKEY_FIRST_SEED", "0"))
MOVES = int(os.environ.get("MONKEY_MOVES", "30"))
IS_LONG = "MONKEY_MOVES" in os.environ


@pytest.fixture(scope="module")
def load():
    with other_process() as loading:
        yield loading


def share_of(rules):
    """Its own actions. The other commands are dealt out, unless the games are long."""
    actions = {path for each in RULE_SETS.values() for path in each.actions}
    others = sorted(COMMANDS.keys() - actions)
    dealt = others[list(RULE_SETS).index(rules) :: len(RULE_SETS)]
    return {*RULE_SETS[rules].actions, *(others if IS_LONG else dealt)} & COMMANDS.keys()


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + SEEDS))
async def test_nothing_that_people_do_breaks_a_battle(
    database_url, load, monkeypatch, caplog, seed, rules
):
    sweep_seldom(monkeypatch, 60 * SWEEP_HOURS)
    if not IS_LONG:
        monkeypatch.setattr("bot.features.history.replay.play_back", still)
        monkeypatch.setattr("bot.ui.pictures.draw", lambda *_: encoded())
    bystanders = threading.enumerate()
    async with open_table(database_url, LoadedDice(seed)) as table:
        invariants = Invariants(table, load, monkeypatch, caplog)
        monkey = Monkey(invariants, seed, rules)
        try:
            await monkey.play(MOVES, share_of(rules), bystanders)
        finally:
            print(*invariants.diary, sep="\n")
            print("Never tapped:", *sorted(TAPS.keys() - monkey.hands.tapped.keys()))

    if invariants.faults:
        pytest.fail("\n\n".join(invariants.faults.values()), pytrace=False)
    assert monkey.hands.given.keys() >= share_of(rules)
    assert invariants.pings and invariants.refusals
    assert max(round_ for _, round_ in monkey.rounds) > 1, "no fight was played"
