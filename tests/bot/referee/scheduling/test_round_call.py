"""By post everyone is called once, as the round begins."""

from bot.referee import undoing
from rules.engine.state.battle import Order
from rules.engine.state.log import Cause
from storage.records import Pace, PostKind
from tests.support.club import ANN, BEN, GM
from tests.support.panels import Panel, keep_best


def calls_to(club, user):
    return len(club.pings(user, PostKind.CALL) + club.pings(user, PostKind.ROUND))


def pass_round(club):
    for user in (ANN, GM, BEN, GM):
        club.done(user)


def test_everyone_is_called_as_the_round_begins_and_not_again_in_it(club):
    club.fight(A=ANN, T1=None, B=BEN, T2=None)
    assert [calls_to(club, user) for user in (ANN, BEN, GM)] == [1, 1, 1]
    pass_round(club)
    assert [calls_to(club, user) for user in (ANN, BEN, GM)] == [2, 2, 2]


def test_a_gm_who_is_due_first_and_later_too_is_called_once(club):
    club.fight(T1=None, A=ANN, T2=None)
    assert (calls_to(club, GM), calls_to(club, ANN)) == (1, 1)


def test_live_play_has_no_round_call(club):
    club.fight(pace=Pace.LIVE, A=ANN, T1=None, B=BEN)
    assert [calls_to(club, user) for user in (ANN, BEN, GM)] == [1, 0, 0]


def test_the_call_is_the_same_whether_or_not_someone_has_chosen(club):
    club.fight(A=ANN, B=BEN, T1=None, order=Order.SHIP)
    club.done(ANN)
    club.done(BEN)
    Panel.of(club, BEN).tap("Done")
    club.done(GM)
    first, second = (n for n in club.notices if n.kind is PostKind.ROUND)
    assert second.text == first.text.replace("round 1", "round 2") and second.pinged == {BEN, GM}


def test_hidden_and_automatic_ships_call_nobody(club):
    club.start()
    club.add("A", ANN)
    club.add("T1")
    club.add("Z1", hidden=True)
    club.add("Z2", BEN, hidden=True)
    club.set("T1", "control", "automatic")
    club.begin("A", "T1", "Z1", "Z2")
    assert not [notice for notice in club.notices if notice.kind is PostKind.ROUND]


def test_the_deadline_and_the_reminder_run_from_when_one_is_due(club):
    club.fight(A=ANN, T1=None, B=BEN)
    keep_best(club, BEN)
    club.wait(20)
    club.done(ANN)
    club.wait(25)
    assert (club.pings(GM, PostKind.REMINDER), club.hours_of(Cause.TIMEOUT)) == ([32], [44])


def test_whoever_asks_to_be_called_is_pinged_when_due(club):
    club.fight(T1=None, A=ANN)
    Panel.of(club, ANN).tap("Call me instead")
    club.done(GM)
    assert calls_to(club, ANN) == 2


def test_a_turn_that_an_undo_gives_back_is_called_for(club):
    club.fight(T1=None, A=ANN, T2=None)
    club.done(GM)
    club.done(ANN)
    club.do(GM, undoing.undo)
    assert calls_to(club, ANN) == 2
