import pytest

from bot.features.gm import overriding
from bot.referee import gm_ships, lifecycle, seating, undoing
from rules.engine.errors import Illegal, Malformed
from rules.engine.scenario import overrides
from rules.engine.state.ship import Control
from storage.records import Pace
from tests.support.club import ANN, BEN, GM


def state(club):
    """A battle but for its count of turns, which only rises."""
    return club.battle.but(turn=0)


@pytest.fixture
def duel(club):
    club.fight(pace=Pace.LIVE, A=ANN, T1=None)
    return club


def test_a_player_takes_back_their_own_step_if_it_rolled_nothing(duel):
    before = state(duel)
    duel.done(ANN)
    with pytest.raises(Illegal, match="not your action"):
        duel.do(BEN, undoing.undo)
    duel.do(ANN, undoing.undo)
    assert (state(duel), duel.awaited) == (before, {ANN})
    duel.act(ANN, "fly turn", direction="left")
    with pytest.raises(Illegal, match="rolled dice"):
        duel.do(ANN, undoing.undo)


def test_undoing_a_kill_restores_hull_ammunition_pursuit_and_the_turn(duel):
    duel.do(GM, overriding.override, "A", lambda p, s: p.place(s, p.battle.ships["T1"], 0, 0, 2))
    for stat, value in (("shields", 0), ("hull", 1)):
        duel.set("T1", stat, value)
    duel.set("A", "pursuit", "T1")
    before = state(duel)
    duel.dice.faces = [19, *[10] * 9]
    duel.act(ANN, "fire", target="T1", weapon="proton")
    assert (duel.battle.decided, duel.battle.ships["A"].quarry) == (True, "")
    duel.do(GM, undoing.undo)
    assert (state(duel), duel.awaited) == (before, {ANN})
    assert before.ships["A"].quarry == "T1"


def test_the_gm_undoes_step_after_step_and_can_take_that_back(duel):
    states = [state(duel)]
    for hull in (100, 90):
        duel.set("T1", "hull", hull)
        states.append(state(duel))
    for expected in (states[1], states[0]):
        duel.do(GM, undoing.undo)
        assert state(duel) == expected
    duel.do(GM, undoing.redo)
    assert state(duel) == states[1]
    duel.do(GM, undoing.undo)
    assert state(duel) == states[0]
    duel.done(ANN)
    with pytest.raises(Illegal, match="no longer the last step"):
        duel.do(GM, undoing.redo)


def test_everything_can_be_undone_down_to_the_empty_table(duel):
    while duel.game.table.head:
        duel.do(GM, undoing.undo)
    assert (duel.battle.round, duel.battle.ships) == (0, {})
    with pytest.raises(Illegal, match="nothing to undo"):
        duel.do(GM, undoing.undo)


@pytest.mark.parametrize("take_back", [undoing.undo, undoing.redo])
def test_a_rewind_is_announced_and_can_be_taken_back(duel, take_back):
    opening = state(duel)
    for user in (ANN, GM, ANN):
        duel.do(user, gm_ships.run, "T1") if user == GM else duel.done(user)
    latest = state(duel)
    assert not duel.do(GM, undoing.rewind, "1").secret
    assert state(duel).but(asked=0) == opening
    duel.do(GM, take_back)
    assert state(duel) == latest


def test_a_rewind_offers_the_latest_turns_and_only_to_the_gm(duel):
    duel.done(ANN)
    duel.done(GM)
    choices = duel.do(GM, undoing.turn_choices)
    labels = [label.partition(": ")[2] for label in choices.values()]
    assert labels == ["round 2, A", "round 1, T1", "round 1, A"]
    with pytest.raises(Illegal, match="GM"):
        duel.command(ANN, "gm rewind", to="1")
    with pytest.raises(Malformed, match="No turn"):
        duel.do(GM, undoing.rewind, "7")
    duel.do(GM, undoing.rewind, list(choices)[1])
    assert (duel.battle.round, duel.awaited) == (1, {GM})


def test_an_undo_leaves_seats_and_settings_as_they_are(duel):
    duel.set("T1", "hull", 50)
    duel.do(GM, seating.assign, "A", duel.person(BEN))
    duel.configure({"hide_numbers": True})
    duel.do(GM, undoing.undo)
    assert (duel.battle.ships["T1"].hull, duel.battle.options.hide_numbers) == (120, True)
    assert duel.awaited == {BEN}


def test_undoing_a_secret_step_is_secret(duel):
    duel.add("X1", hidden=True)
    duel.override("X1", overrides.damage, 5, "", direct=True)
    undone = duel.do(GM, undoing.undo)
    assert not undone.step.seen_by(duel.seat_of(ANN).viewer).events


def test_an_automatic_ship_does_not_redo_what_the_gm_has_undone(duel):
    duel.configure({"control": Control.AUTOMATIC})
    duel.done(ANN)
    duel.do(GM, undoing.undo)
    duel.set("T1", "speed", "stopped")
    assert (duel.due, duel.awaited) == ({"T1"}, {GM})


def test_reopening_undoes_an_end(duel):
    before = duel.battle
    with pytest.raises(Illegal, match="has not ended"):
        duel.do(GM, lifecycle.reopen)
    duel.do(GM, lifecycle.end)
    assert not duel.awaited
    with pytest.raises(Illegal, match="GM"):
        duel.command(ANN, "battle reopen")
    duel.do(GM, lifecycle.reopen)
    assert (duel.battle, duel.awaited) == (before, {ANN})


def to_round(club, number):
    while club.battle.round < number:
        club.done(ANN if club.due == {"A"} else GM)


def test_a_rewind_that_was_undone_leaves_the_rounds_where_they_were(duel):
    to_round(duel, 2)
    opening = state(duel)
    duel.act(ANN, "fly speed", to="attack")
    duel.do(GM, undoing.rewind, "1")
    duel.do(GM, undoing.undo)
    duel.do(GM, undoing.rewind, "2")
    assert state(duel) == opening


def test_the_turns_that_were_taken_back_come_last_and_are_marked(duel):
    to_round(duel, 2)
    duel.do(GM, undoing.rewind, "1")
    labels = [label.partition(": ")[2] for label in duel.do(GM, undoing.turn_choices).values()]
    assert labels == ["round 1, A", "round 2, A (taken back)", "round 1, T1 (taken back)"]


def test_a_tactic_outlasts_a_rewind_but_not_its_own_undo(duel):
    duel.set("T1", "tactic", "flee")
    duel.do(GM, undoing.undo)
    assert duel.battle.ships["T1"].tactic == "attack"
    duel.set("T1", "tactic", "flee")
    duel.do(GM, undoing.rewind, "1")
    assert duel.battle.ships["T1"].tactic == "flee"


def test_a_round_in_which_nothing_was_done_was_not_fought(duel):
    to_round(duel, 4)
    assert duel.battle.rounds_fought == 3
    duel.act(ANN, "fly speed", to="attack")
    assert duel.battle.rounds_fought == 4
