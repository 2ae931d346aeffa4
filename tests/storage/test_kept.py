"""A kept ship through races and crashes."""

import os
from contextlib import closing

import pytest
from sqlalchemy import event

from bot.features.campaign import keeping
from bot.features.campaign.dock import dock_of
from bot.referee import lifecycle, seating
from bot.referee.hangar import Hangar
from bot.referee.kept_ships import InPlay
from bot.referee.referee import retrying
from bot.ui.context import Context
from rules.engine.scenario.arrivals import Arrival
from rules.engine.state.names import title
from storage.art import Bearer
from storage.errors import Conflict, Repeated
from tests.support.club import ANN, DAY, GM, HERE, Club
from tests.support.database import everything_in
from tests.support.processes import CONTEXT, in_two_processes

NAME = "A X-wing"


@pytest.fixture
def kept(club):
    """Kept whole, and then damaged in a battle that is still running."""
    club.fight(A=ANN, T1=None)
    club.do(ANN, keeping.keep, club.battle.ships["A"])
    club.set("A", "hull", 50)


def dock(club, **details):
    return dock_of(Context(club.referee, club.caller(ANN, **details)), NAME)


def record(club):
    ship = dock(club).kept
    return club.game.table.ended, ship.in_play, ship.ship.hull, len(club.store.kept.log(ship))


def readied(club):
    return Hangar(club.referee, club.caller(ANN)).ready(NAME)


def test_a_name_that_begins_with_the_callsign_does_not_repeat_it(club, kept):
    club.do(GM, lifecycle.end)
    club.start()
    club.do(ANN, seating.launch, readied(club), Arrival())
    assert title(club.battle.ships["A"]) == NAME
    club.do(GM, lifecycle.end)
    assert dock(club).kept.name == NAME


def end_and_die(url, writes):
    """The process ends without a word or a rollback, after so many writes."""
    club = Club(url)

    @event.listens_for(club.store.database.engine, "after_cursor_execute")
    def die(_connection, _cursor, statement, *_):
        nonlocal writes
        writes -= statement.startswith(("INSERT", "UPDATE", "DELETE"))
        if not writes:
            os._exit(1)

    lifecycle.end(club.seat_of(GM))


def test_a_crash_after_any_write_of_the_end_keeps_both_or_neither(club, kept):
    for writes in range(1, 30):
        child = CONTEXT.Process(target=end_and_die, args=(club.url, writes))
        child.start()
        child.join()
        if not child.exitcode:
            break
        assert record(club) == (False, True, 120, 0)
    assert writes > 8 and record(club) == (True, False, 50, 1)


def _own_channel(turnstile):
    """1 for the first process to ask, and 2 for the other."""
    try:
        turnstile.touch(exist_ok=False)
    except FileExistsError:
        return 2
    return 1


def race(start, url, turnstile):
    with closing(Club(url)) as club:
        club.place = HERE._replace(channel=_own_channel(turnstile))
        start()
        try:
            retrying(lambda: seating.launch(club.seat_of(ANN), readied(club), Arrival()))
        except InPlay:
            return 0
        return len(club.battle.ships)


def two_more_battles(club):
    club.do(GM, lifecycle.end)
    for channel in (1, 2):
        club.place = HERE._replace(channel=channel)
        club.start()


def test_two_processes_that_race_for_it_leave_it_in_one_battle(club, kept, tmp_path):
    two_more_battles(club)
    assert sorted(in_two_processes(race, club.url, tmp_path / "turnstile")) == [0, 1]


def test_a_launch_that_loaded_it_too_early_writes_nothing(club, kept):
    two_more_battles(club)
    late = club.seat_of(ANN), readied(club)
    club.place = HERE._replace(channel=1)
    club.do(ANN, seating.launch, readied(club), Arrival())
    with pytest.raises(Conflict):
        seating.launch(*late, Arrival())
    assert not club.store.games.in_channel(2).battle.ships


def test_a_repair_that_loaded_it_before_a_launch_writes_nothing(club, kept):
    two_more_battles(club)
    late = dock(club)
    club.do(ANN, seating.launch, readied(club), Arrival())
    with pytest.raises(Conflict):
        late.restore()
    assert record(club) == (False, True, 50, 1)


def test_a_repeated_tap_repairs_once(club, kept):
    club.do(GM, lifecycle.end)
    club.dice.faces = [11, 11]
    first = dock(club, request="tap")
    first.do(first.jobs[0])
    again = dock(club, request="tap")
    with pytest.raises(Repeated):
        again.do(again.jobs[0])
    assert record(club) == (True, False, 80, 2)


def test_art_moves_to_the_kept_ship_and_all_goes_with_the_server(club):
    club.fight(A=ANN, T1=None)
    bearer = Bearer(battle=club.game.id, entrant=1)
    art = club.store.art.put(bearer, club.person(ANN).id, b"image")
    club.do(GM, lifecycle.end)
    club.do(ANN, keeping.keep, club.battle.ships["A"].but(art=art, name="Kestrel"))
    [name] = club.store.kept.names(HERE.guild, club.person(ANN).id)
    copy = club.store.art.id_on(Bearer(kept=name.id))
    assert club.store.art.images([art, copy, 0]) == {art: b"image"} and copy == art
    club.store.servers.mark_removed(HERE.guild, club.now + 1)
    club.store.servers.purge(club.referee.shards, club.now + DAY)
    assert "Kestrel" not in everything_in(club.store) and not club.store.art.images([art, copy])
