"""Players get the same with and without hidden ships that never show themselves.

TWIN_SEEDS=20 TWIN_MOVES=100 plays more and longer games.
"""

import os
from difflib import unified_diff
from itertools import cycle, product, zip_longest

import pytest

from tests.support.listening import sweep_seldom
from tests.support.table import open_table
from tests.support.traffic import run_briskly
from tests.support.twins import Ambusher, World

SEEDS = int(os.environ.get("TWIN_SEEDS", "1"))
MOVES = int(os.environ.get("TWIN_MOVES", "16"))
GAMES = [
    (seed, rules, pace, order)
    for seed in range(SEEDS)
    for (rules, order), pace in zip(
        product(("starwars", "starfinder"), ("ship", "block", "side")),
        cycle(("post", "live") if seed % 2 else ("live", "post")),
    )
]


@pytest.fixture
def play(tmp_path_factory, monkeypatch):
    """Each world has a database of its own, and every battle the same seed for its own dice."""
    run_briskly(monkeypatch)
    sweep_seldom(monkeypatch, 30)
    monkeypatch.setattr("secrets.token_hex", lambda *_: "5eed" * 16)

    async def playing(seed, rules, pace, order, *, ambush):
        async with open_table(f"sqlite:///{tmp_path_factory.mktemp('world')}/referee.db") as table:
            world = World(table, seed, rules, pace, order)
            ambusher = Ambusher(world, seed)
            if ambush:
                world.meddle = ambusher.meddle
            await world.play(MOVES)
            assert bool(ambusher.steps) is ambush
            return world

    return playing


def first_difference(plain, ambushed):
    pairs = zip_longest(plain.received, ambushed.received, fillvalue=("nothing", ""))
    for place, ((told, got), (twin_told, twin_got)) in enumerate(pairs):
        if (told, got) != (twin_told, twin_got):
            lines = unified_diff(
                got.split("\n"), twin_got.split("\n"), told, twin_told, lineterm=""
            )
            return "\n".join([*ambushed.story_until(place), *lines])
    return None


@pytest.mark.parametrize(("seed", "rules", "pace", "order"), GAMES)
async def test_hidden_ships_change_nothing_that_players_get(play, seed, rules, pace, order):
    plain = await play(seed, rules, pace, order, ambush=False)
    ambushed = await play(seed, rules, pace, order, ambush=True)
    if difference := first_difference(plain, ambushed):
        pytest.fail(difference, pytrace=False)


async def test_without_hidden_ships_the_script_plays_the_same_twice(play):
    first, second = [await play(0, "starwars", "post", "block", ambush=False) for _ in range(2)]
    assert first_difference(first, second) is None
    everything = "\n".join(got for _, got in first.received)
    assert all(part in everything for part in ("Round 2", ".jpg", "One side is left", "<@ann>"))
