import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import event

from bot.features.gm import overriding
from bot.features.lobby import starting
from bot.features.turn import acting
from bot.referee.referee import retrying
from rules.engine.errors import Illegal
from rules.engine.scenario import overrides
from rules.engine.state.log import Cause
from rules.registry import RULE_SETS
from storage import database
from storage.errors import Repeated, Unavailable
from tests.support.club import ANN, GM, Club
from tests.support.crashes import kill_during_play
from tests.support.processes import in_two_processes


def test_a_killed_process_loses_and_doubles_nothing(database_url):
    found = kill_during_play(database_url, 5)
    assert found["announced"] >= 5
    assert (found["lost"], found["doubled"], found["dice_unaccounted"]) == (0, 0, 0)


def deal_25_points(start, url):
    def scratch(play, ship):
        overrides.damage(play, ship, 1, "", direct=True)

    def deal(number):
        request = f"{os.getpid()} {number}"
        retrying(lambda: overriding.override(club.seat_of(GM, request=request), "T1", scratch))

    with closing(Club(url)) as club, ThreadPoolExecutor(25) as threads:
        start()
        list(threads.map(deal, range(25)))


def test_fifty_actions_at_once_from_two_processes_leave_one_history(club):
    club.fight(A=ANN, T1=None)
    before = club.game
    in_two_processes(deal_25_points, club.url)
    revisions = range(before.revision, club.game.revision + 1)
    hulls = [club.store.history.battle_after(club.game, r).ships["T1"].hull for r in revisions]
    assert hulls == list(range(120, 69, -1))


def start_a_battle(start, url):
    with closing(Club(url)) as club:
        start()
        try:
            retrying(lambda: starting.start(club.referee, club.caller(GM), RULE_SETS["starwars"]))
        except Illegal:
            return "refused"
        return "started"


def test_of_two_battles_started_at_once_in_a_channel_one_is_refused(club):
    assert sorted(in_two_processes(start_a_battle, club.url)) == ["refused", "started"]


def test_a_repeated_request_changes_nothing(club):
    def turn():
        acting.act(club.seat_of(ANN, request="42"), "fly turn", {"direction": "left"})

    club.fight(A=ANN, T1=None)
    club.dice.faces = [20]
    turn()
    once = club.game
    with pytest.raises(Repeated):
        turn()
    assert (club.game, len(club.steps(Cause.ACTION))) == (once, 1)


def test_a_locked_database_says_so_and_leaves_no_half_made_step(club, monkeypatch):
    club.fight(A=ANN, T1=None)
    before = club.game, club.steps()
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    with closing(Club(club.url)) as hasty, club.store.database.transaction() as rival:
        sqlite = club.store.database.is_sqlite
        rival.exec_driver_sql("BEGIN IMMEDIATE" if sqlite else "LOCK TABLE post")
        with pytest.raises(Unavailable, match="lock"):
            hasty.done(ANN)
    assert (club.game, club.steps()) == before
    club.done(ANN)
    assert club.due == {"T1"}


def test_a_full_database_says_so_and_leaves_no_half_made_step(club):
    club.fight(A=ANN, T1=None)
    with club.store.database.transaction() as connection:
        connection.exec_driver_sql(
            "PRAGMA max_page_count=1"
            if club.store.database.is_sqlite
            else """CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql
                AS 'BEGIN RAISE disk_full; END';
                CREATE TRIGGER no_room BEFORE INSERT ON post EXECUTE FUNCTION refuse()"""
        )
    before = club.game
    with pytest.raises(Unavailable, match="full"):
        club.do(ANN, acting.done, "", "No page has room for this. " * 500)
    assert (club.game, len(club.steps())) == (before, before.revision)


def test_a_step_and_its_turn_call_are_one_transaction(club):
    def fail_at_the_post(_connection, _cursor, statement, *_):
        if statement.startswith("INSERT INTO post"):
            raise OSError

    club.fight(A=ANN, T1=None)
    before = club.game
    event.listen(club.store.database.engine, "before_cursor_execute", fail_at_the_post)
    with pytest.raises(OSError):
        club.done(ANN)
    assert club.game == before
