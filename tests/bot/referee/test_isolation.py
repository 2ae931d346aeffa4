"""A battle that is damaged, stuck or out of bounds is mended or refused, and stops no other."""

import pytest
from sqlalchemy import func, select, update

from bot.features.lobby import rolling
from bot.features.profile import forgetting
from bot.features.turn import acting
from bot.referee import lifecycle
from rules.engine.errors import Illegal
from rules.engine.scenario import overrides
from rules.engine.state.log import Cause
from storage.drafts import CHARACTERS_KEPT
from storage.errors import Unavailable
from storage.records import Pace
from storage.tables import BattleRow, DraftRow, PostRow, StepRow
from tests.support.club import ANN, DAY, GM, HOUR


def execute(club, statement):
    with club.store.database.transaction() as connection:
        result = connection.execute(statement)
        return result.scalar() if result.returns_rows else None


def test_a_ship_that_returns_without_initiative_rolls_for_it(club):
    club.start(pace=Pace.LIVE)
    club.add("T1")
    club.add("T2", side="blue")
    club.set("T1", "status", "escaped")
    club.do(GM, rolling.close_initiative)
    club.set("T1", "status", "active")
    assert club.battle.ships["T1"].initiative is not None
    club.override("T2", overrides.remove)
    assert club.due == {"T1"}


@pytest.fixture(params=["snapshot", "every snapshot", "events", "table"])
def damaged(request, club):
    """The battle here is damaged, and the bot has been down. Another battle is sound."""
    here = club.place
    for club.place in (here._replace(channel=1), here):
        club.fight(A=ANN, T1=None)
        club.set("T1", "hull", 50)
    game = club.game
    steps = update(StepRow).filter_by(battle=game.id)
    damage = {
        "snapshot": steps.filter_by(revision=game.revision).values(snapshot=b"junk"),
        "every snapshot": steps.values(snapshot=b"junk"),
        "events": steps.values(events=b"junk"),
        "table": update(BattleRow).filter_by(id=game.id).values(table_state="{"),
    }
    execute(club, damage[request.param])
    club.now += DAY
    club.restart()
    club.sweep()
    return request.param


def test_a_damaged_battle_says_so_and_holds_up_no_other(club, damaged):
    club.wait(25)
    assert "damaged" in club.story()
    if damaged == "snapshot":
        assert club.battle.ships["T1"].max_hull == 120
    club.place = club.place._replace(channel=1)
    assert club.hours_of(Cause.TIMEOUT) == [48]


def test_it_can_be_ended_and_its_players_forgotten(club, damaged):
    club.me(ANN, forgetting.forget)
    club.do(GM, lifecycle.end)
    club.start()
    assert (club.game.revision, club.store.people.find(ANN).id) == (1, -1)


def test_a_state_that_would_not_load_is_refused_before_it_is_saved(club):
    def overload(play, ship):
        play.change(ship, shields=ship.shields.but(forward=1_000_000))

    club.fight("starfinder", A=ANN, T1=None)
    before = club.game
    with pytest.raises(Illegal, match="forward” can be at most 999999"):
        club.override("A", overload)
    assert club.game == before


def test_a_person_s_drafts_are_bounded_in_size(club):
    ann = club.person(ANN).id
    drafts = [club.store.drafts.keep(ann, ["é" * 1_000_000], club.now) for _ in range(20)]
    assert execute(club, select(func.sum(func.length(DraftRow.content)))) <= CHARACTERS_KEPT
    assert club.store.drafts.read(ann, drafts[-1]) and club.store.drafts.read(ann, drafts[-2])


def test_sent_posts_are_forgotten_once_their_turn_is_over(club):
    club.fight(pace=Pace.LIVE, A=ANN, T1=None)
    for user in (ANN, GM) * 5:
        club.done(user)
    club.wait(2)
    assert execute(club, select(func.count()).select_from(PostRow)) == 1


def test_nobody_is_timed_out_whose_command_the_database_refused(club, monkeypatch):
    def full(_entry):
        raise Unavailable("database or disk is full")

    club.fight(A=ANN, T1=None)
    club.wait(23)
    with monkeypatch.context() as patch, pytest.raises(Unavailable):
        patch.setattr(club.store.games, "save", full)
        acting.done(club.seat_of(ANN))
    club.sweep()
    club.wait(30)
    assert club.hours_of(Cause.TIMEOUT) == [47]


@pytest.mark.parametrize("restarted", [False, True])
def test_a_clock_that_ran_fast_leaves_no_deadline_late(club, restarted):
    club.fight(A=ANN, T1=None)
    club.wait(4)
    for jump in (30 * DAY, -30 * DAY + HOUR):
        club.now += jump
        club.restart() if restarted else None
        club.sweep()
    club.wait(30)
    assert club.hours_of(Cause.TIMEOUT)[0] == 25
