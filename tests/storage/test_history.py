"""Reading a battle's log."""

import zlib

import pytest
from sqlmodel import update

from bot.referee import gm_ships, undoing
from rules.engine.state.log import Cause
from rules.registry import RULE_SETS
from storage.tables import StepRow
from tests.support.club import ANN, GM


@pytest.fixture(params=RULE_SETS)
def history(request, club):
    """Of a fight that ends with an override, and its undo."""
    club.fight(request.param, A=ANN, T1=None)
    club.done(ANN)
    club.do(GM, gm_ships.run, "")
    club.set("T1", "hull", 5)
    club.do(GM, undoing.undo)
    return club.store.history


def test_what_was_played_leaves_out_what_was_taken_back(club, history):
    assert history.played(club.game)[-1] == club.steps(Cause.AUTOPILOT)[-1]


def test_a_span_of_steps_can_be_cut_to_its_latest(club, history):
    def revisions(*span, **most):
        return [step.revision for step in history.steps(club.game, *span, **most)]

    assert (revisions(2, 4), revisions(2, 4, most=2)) == ([2, 3, 4], [3, 4])
    assert revisions(most=1) == [club.game.revision]


@pytest.mark.parametrize("damage", [b"x", zlib.compress(b'{"unknown": 1}')])
def test_a_damaged_step_is_told_as_such_with_the_state_before_it(club, history, damage):
    whole = history.played(club.game)[-1]
    spoil = update(StepRow).filter_by(revision=whole.revision)
    with club.store.database.session() as session:
        session.exec(spoil.values(events=damage, snapshot=damage))
    [note] = history.played(club.game)[-1].events
    assert "damaged" in note.text
    before = history.battle_after(club.game, whole.revision - 1)
    assert history.battle_after(club.game, whole.revision) == before
