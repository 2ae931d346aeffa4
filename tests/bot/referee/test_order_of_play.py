import pytest

from bot.features.gm import overriding
from bot.features.turn import acting
from bot.referee.referee import retrying
from rules.engine.errors import Illegal
from rules.engine.state.battle import Order
from storage.errors import Conflict
from storage.records import Pace
from tests.support.club import ANN, BEN, CAT, GM, HOUR

LINE = {"A": ANN, "B": BEN, "T1": None, "C": CAT, "T2": None}


@pytest.mark.parametrize("rules", ["starwars", "starfinder"])
@pytest.mark.parametrize(
    ("pace", "order", "due"),
    [(Pace.LIVE, None, "A"), (Pace.POST, None, "AB"), (Pace.POST, Order.SIDE, "ABC")],
)
def test_who_is_due_together(club, rules, pace, order, due):
    club.fight(rules, pace, order, **LINE)
    assert club.due == set(due)
    assert club.notices[-1].pinged == {LINE[ship] for ship in due}


def test_a_block_acts_in_any_order_and_its_call_is_edited_without_a_ping(club):
    club.fight(**LINE)
    club.done(BEN)
    edited = club.notices[-1]
    assert (str(ANN) in edited.text, str(BEN) in edited.text, edited.pinged) == (True, False, set())
    club.done(ANN)
    assert club.due == {"T1"}


def test_one_setting_changes_the_pace_in_mid_round_and_nobody_gains_or_loses_a_turn(club):
    club.fight(pace=Pace.LIVE, **LINE)
    club.wait(30)
    club.configure(pace="post")
    assert club.due == {"A", "B"}
    assert f"All due <t:{int(club.now + 24 * HOUR)}:R>" in club.notices[-1].text
    club.wait(23)
    club.done(ANN)
    club.configure(pace="live")
    club.wait(100)
    for user, ship in ((BEN, "B"), (GM, "T1"), (CAT, "C"), (GM, "T2")):
        assert (club.battle.round, club.due) == (1, {ship})
        club.done(user)
    assert (club.battle.round, club.due) == (2, {"A"})


def test_widening_the_order_calls_nobody_twice(club):
    club.fight(**LINE)
    club.configure({"order": Order.SIDE})
    assert club.due == {"A", "B", "C"}
    assert [sum(user in n.pinged for n in club.notices) for user in (ANN, BEN, CAT)] == [1, 1, 1]


def test_the_later_of_two_shots_at_once_is_refused_and_costs_nothing(club):
    club.fight(**LINE)
    club.set("T1", "shields", 0)
    club.set("T1", "hull", 1)
    shot = "fire", {"target": "T1", "weapon": "laser"}
    late = club.seat_of(BEN)
    club.dice.faces = [19, *[10] * 6]
    club.do(ANN, acting.act, *shot)
    before = club.game
    with pytest.raises(Conflict):
        acting.act(late, *shot)
    with pytest.raises(Illegal, match="T1 is destroyed"):
        retrying(lambda: acting.act(club.seat_of(BEN), *shot))
    assert club.game == before
    assert not club.battle.ships["B"].moves_made


def test_by_post_a_turn_ends_itself_when_nothing_is_left(club):
    club.fight(A=ANN, T1=None)
    club.dice.faces = [20, 1]
    club.act(ANN, "fly turn", direction="left")
    club.dice.faces = [20]
    club.act(ANN, "fly turn", direction="right")
    assert club.due == {"T1"}


def test_by_post_a_turn_ends_itself_after_its_last_answer(club):
    club.fight(A=ANN, T1=None)
    club.do(GM, overriding.hazard, "A", "rock", "small")
    club.dice.faces = [20, 20, 20]
    club.act(ANN, "fly turn", direction="left")
    club.act(ANN, "fly turn", direction="right")
    assert club.due == {"A"}
    club.do(ANN, acting.answer, club.battle.questions[0].id, 0)
    assert club.due == {"T1"}
