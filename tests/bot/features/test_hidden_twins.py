"""Players get the same with and without hidden ships and reserves, until one shows itself.

TWIN_GAMES=60 TWIN_MOVES=100 plays more and longer games.
"""

import os
from difflib import unified_diff
from itertools import islice, zip_longest

import pytest

from tests.support.listening import sweep_seldom
from tests.support.table import open_table
from tests.support.twins.ambusher import Ambusher
from tests.support.twins.script import World

GAMES = int(os.environ.get("TWIN_GAMES", "2"))
MOVES = int(os.environ.get("TWIN_MOVES", "8"))
SETTINGS = (
    ("live", "starwars"),
    ("post", "starfinder"),
    ("post", "starwars"),
    ("live", "starfinder"),
)
ORDERS = ("ship", "block", "side")


@pytest.fixture
def play(tmp_path_factory, monkeypatch):
    """Each world has a database of its own, and every battle the same seed for its own dice."""
    sweep_seldom(monkeypatch, 60)
    monkeypatch.setattr("secrets.token_hex", lambda *_: "5eed" * 16)

    async def playing(seed, *, ambush):
        (pace, rules), order = SETTINGS[seed % len(SETTINGS)], ORDERS[seed % len(ORDERS)]
        async with open_table(f"sqlite:///{tmp_path_factory.mktemp('world')}/referee.db") as table:
            world = World(table, seed, rules, pace, order)
            ambusher = Ambusher(world, seed, reserves=seed % 5 in (1, 2))
            if ambush:
                world.meddle = ambusher.meddle
            await world.play(MOVES)
            assert bool(ambusher.steps) is ambush
            return world.record, ambusher.sprung_at

    return playing


def first_difference(plain, ambushed, until):
    pairs = zip_longest(plain.received, ambushed.received, fillvalue=("nothing", ""))
    for place, ((told, got), (twin_told, twin_got)) in enumerate(islice(pairs, until)):
        if (told, got) != (twin_told, twin_got):
            lines = unified_diff(
                got.split("\n"), twin_got.split("\n"), told, twin_told, lineterm=""
            )
            return "\n".join([*ambushed.story_until(place), *lines])
    return None


@pytest.mark.parametrize("seed", range(GAMES))
async def test_hidden_ships_change_nothing_that_players_get(play, seed):
    plain, _ = await play(seed, ambush=False)
    if difference := first_difference(plain, *await play(seed, ambush=True)):
        pytest.fail(difference, pytrace=False)
    everything = "\n".join(got for _, got in plain.received)
    assert all(part in everything for part in (".jpg", "Wren", "<@ann>"))
