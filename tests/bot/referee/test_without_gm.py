"""A battle that has no GM goes on without one."""

import pytest

from bot.features.lobby import rolling
from bot.features.profile import forgetting
from bot.referee import lifecycle, seating
from bot.referee.commit import commit
from bot.ui import asking
from rules.engine.errors import Illegal
from rules.engine.state.battle import Answer
from rules.engine.state.log import Cause
from storage.records import Pace, PostKind
from tests.support.club import ANN, CAT, GM, HOUR


@pytest.fixture
def unrun(club):
    club.fight(A=ANN, T1=None)
    club.me(GM, forgetting.forget)


def test_a_player_ends_it(club, unrun):
    club.command(ANN, "battle end")
    assert club.game.table.ended


def test_an_onlooker_ends_it_only_after_an_idle_hour(club, unrun):
    club.now += HOUR
    with pytest.raises(Illegal, match="idle for an hour"):
        club.command(CAT, "battle end")
    club.now += 1
    club.command(CAT, "battle end")
    assert club.game.table.ended


def test_someone_who_boards_uninvited_cannot_end_it(club):
    club.fight("starfinder", A=ANN, T1=None)
    club.me(GM, forgetting.forget)
    club.do(CAT, seating.board, "A")
    with pytest.raises(Illegal, match="started this fight"):
        club.command(CAT, "battle end")


def test_the_autopilot_takes_the_turn_that_the_gm_left_paused(club):
    club.fight(pace=Pace.LIVE, T1=None, A=ANN)
    club.do(GM, lifecycle.pause)
    club.me(GM, forgetting.forget)
    assert club.awaited == {ANN}


def test_the_first_player_begins_a_fight_that_was_left_in_its_lobby(club):
    club.start(pace=Pace.LIVE)
    club.add("A", ANN)
    club.add("T1")
    club.me(GM, forgetting.forget)
    assert club.awaited == {ANN}

    club.do(ANN, rolling.close_initiative)
    assert club.battle.round == 1 and club.awaited == {ANN}


def test_a_question_is_not_put_to_nobody(club):
    club.fight(pace=Pace.LIVE, A=ANN, T1=None)
    club.do(GM, lambda viewpoint: commit(viewpoint, Cause.OVERRIDE, _ask_t1))
    club.me(GM, forgetting.forget)
    assert club.awaited == {ANN}


def _ask_t1(play):
    play.ask(play.battle.ships["T1"], "hazard", "Does {ship} swerve?", (Answer(label="No"),))


def test_a_fight_that_was_decided_gets_its_card(club):
    club.fight(A=ANN, T1=None)
    club.set("T1", "status", "destroyed")
    forgetting.forget(club.referee, club.caller(GM))
    assert club.game.table.ended
    owed = []
    while post := club.store.outbox.claim(club.game.id, club.now):
        owed.append(post.kind)
        club.store.outbox.mark_done(post, None)
    assert owed.count(PostKind.CARD) == 1


def test_advice_to_ask_the_gm_is_kept_for_tables_that_have_one(club):
    refusal = Illegal("A is full.", "Take another ship.", gm_cure="The GM can enlarge it.")
    club.fight(A=ANN, T1=None)
    assert asking.fitted(refusal, club.referee, club.caller(ANN)) is refusal
    club.me(GM, forgetting.forget)
    fitted = asking.fitted(refusal, club.referee, club.caller(ANN))
    assert str(fitted) == "A is full. Take another ship."
