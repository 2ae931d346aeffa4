"""A glance at packed steps and states tells what reading them would."""

import zlib

import pytest
from sqlalchemy import update

from bot.features.history.replay import footage_for
from bot.referee import gm_ships, undoing
from rules.engine.state.credits import credits_of
from rules.engine.state.views import GM as THE_GM
from rules.engine.state.views import Viewer
from rules.registry import RULE_SETS
from storage.tables import STEP
from tests.support.club import ANN, GM


@pytest.fixture(params=RULE_SETS)
def history(request, club):
    """Of a fight with a hero's deeds, a secret, art, and a step that was taken back."""
    club.fight(request.param, A=ANN, T1=None)
    club.add("H1", hidden=True)
    club.override("A", lambda play, ship: play.change(ship, art=7))
    club.done(ANN)
    club.do(GM, gm_ships.run, "")
    club.set("T1", "hull", 5)
    club.do(GM, undoing.undo)
    return club.store.history


def test_a_step_says_who_acts_in_it_and_who_may_know(club, history):
    viewers = THE_GM, Viewer.public(club.battle), club.seat_of(ANN).viewer
    played = history.played(club.game)
    for unread in played:
        step = unread.read()
        for viewer in viewers:
            assert unread.is_known_to(viewer) == bool(step.seen_by(viewer).events)
        assert unread.has_a_hero() == any(
            e.member and e.actor and (e.member.person or e.actor.flown_by) for e in step.events
        )
        for ship in club.battle.ships.values():
            acts = any(event.actor and event.actor.id == ship.id for event in step.events)
            assert unread.has_actor(ship.id) == acts
    assert {unread.is_known_to(viewers[1]) for unread in played} == {True, False}
    assert played[-1].revision < club.game.revision - 1


def test_the_heroes_deeds_earn_what_the_whole_log_does(club, history):
    deeds, whole = history.deeds_of_heroes(club.game), history.steps(club.game)
    assert credits_of(deeds) == credits_of(whole) != []
    assert len(deeds) < len(history.played(club.game))


def test_a_state_says_who_is_due(club, history):
    revisions = range(1, club.game.revision + 1)
    states = history.unread_battles(club.game, list(revisions))
    for revision, state in zip(revisions, states, strict=True):
        battle = history.battle_after(club.game, revision)
        assert state.read().with_characters(club.game.table.characters) == battle
        assert state.due == battle.due
    assert states[-1].due


def test_a_damaged_step_is_told_as_such_with_the_state_before_it(club, history):
    revision = history.played(club.game)[-1].revision
    with club.store.database.transaction() as connection:
        spoil = update(STEP).filter_by(revision=revision).values(events=b"x", snapshot=b"x")
        connection.execute(spoil)
    step = history.played(club.game)[-1]
    assert step.is_known_to(Viewer()) and not step.has_a_hero()
    before, damaged = history.unread_battles(club.game, [revision - 1, revision])
    assert (damaged.due, damaged.read().positions) == (before.due, before.read().positions)


def test_a_replay_passes_over_a_state_that_unpacks_but_cannot_be_read(club, history):
    whole = list(footage_for(club.seat_of(GM)).moments())
    revision = history.played(club.game)[-1].revision
    with club.store.database.transaction() as connection:
        unreadable = zlib.compress(b'{"unknown": 1}')
        connection.execute(update(STEP).filter_by(revision=revision).values(snapshot=unreadable))
    *_, before, last = footage_for(club.seat_of(GM)).moments()
    assert (last[0], last.steps) == (before[0], whole[-1].steps)
