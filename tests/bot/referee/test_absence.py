import pytest

from bot.features.gm import cogms
from bot.features.lobby import rolling
from bot.features.profile import availability, returning
from rules.engine.errors import Illegal, Malformed
from rules.engine.state.log import Cause
from storage.records import Pace, PostKind
from tests.support.club import ANN, BEN, CAT, GM


def go_away(club, user, until="", deputy=None):
    club.me(user, availability.go_away, until, deputy and club.person(deputy))


def test_nobody_waits_for_a_player_who_is_away(club):
    club.fight(T1=None, A=ANN)
    go_away(club, ANN)
    club.notices.clear()
    club.done(GM)
    assert (club.battle.round, club.hours_of(Cause.ABSENCE)) == (2, [0])
    assert not [notice for notice in club.notices if str(ANN) in notice.text], "she is not called"


def test_a_deputy_is_called_and_plays_until_the_player_is_back(club):
    club.fight(A=ANN, T1=None)
    go_away(club, ANN, deputy=CAT)
    assert club.pings(CAT, PostKind.CALL) == [0]
    assert [s.game.id for s in returning.battles_of(club.referee, club.person(CAT))] == [
        club.game.id
    ]
    club.done(CAT)
    club.done(GM)
    club.me(ANN, availability.come_back)
    assert club.awaited == {ANN}
    with pytest.raises(Illegal, match="no ship"):
        club.done(CAT)


@pytest.mark.parametrize("pace", Pace)
def test_the_turn_returns_to_its_player_when_the_absence_runs_out(club, pace):
    club.fight(pace=pace, A=ANN, T1=None)
    go_away(club, ANN, "3h", CAT)
    club.wait(4)
    assert club.pings(ANN, PostKind.CALL) == [0, 3]


def test_nobody_waits_for_a_deputy_who_is_away_too(club):
    club.fight(A=ANN, T1=None)
    go_away(club, ANN, deputy=CAT)
    go_away(club, CAT)
    assert club.due == {"T1"}


def test_a_deputy_stands_in_on_one_server_only(club):
    club.fight(pace=Pace.LIVE, A=ANN, T1=None)
    elsewhere = club.caller(ANN)._replace(place=club.place._replace(guild=1))
    availability.go_away(club.referee, elsewhere, "", club.person(CAT))
    assert not club.seat_of(CAT).seats()


def test_a_co_gm_is_asked_while_the_gm_is_away_and_the_autopilot_if_both_are(club):
    club.fight(T1=None, A=ANN)
    club.do(GM, cogms.add_gm, club.person(BEN))
    go_away(club, GM)
    assert club.awaited == {BEN}
    go_away(club, BEN)
    assert club.due == {"A"}


def test_an_absent_gm_s_initiative_call_still_gives_the_players_their_time(club):
    club.start()
    club.add("A", ANN)
    club.add("T1")
    club.do(GM, rolling.call_initiative)
    go_away(club, GM)
    assert club.battle.calling
    club.do(ANN, rolling.roll_initiative)
    assert club.battle.round == 1


def test_a_return_that_cannot_be_is_refused(club):
    for until in ("soon", "0d", "400d", "2020-01-01"):
        with pytest.raises(Malformed):
            go_away(club, ANN, until)
    with pytest.raises(Malformed, match="someone else"):
        go_away(club, ANN, deputy=ANN)


@pytest.mark.parametrize(("deputy", "runs_it"), [(CAT, True), (ANN, False)])
def test_a_gm_s_deputy_runs_a_battle_in_which_they_have_no_seat(club, deputy, runs_it):
    club.fight(pace=Pace.LIVE, T1=None, A=ANN)
    go_away(club, GM, deputy=deputy)
    assert (club.awaited == {deputy}, club.seat_of(deputy).is_gm) == (runs_it, runs_it)
    with pytest.raises(Illegal):
        club.command(deputy, "gm cogm", user=deputy)
    club.me(GM, availability.come_back)
    assert (club.awaited, club.seat_of(deputy).is_gm) == ({GM}, False)
