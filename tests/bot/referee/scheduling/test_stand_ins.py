"""The autopilot plays a crew's parts as queued orders run: help, then the pilot, then the guns."""

import pytest

from bot.features.profile import availability
from bot.referee import seating
from bot.ui.catching_up import clock_lines
from rules.engine.state.credits import credits_of
from rules.engine.state.log import Cause
from storage.records import PostKind, Timeout
from tests.support.club import ANN, BEN, CAT, DAN, GM

SHIPS = {"starwars": ("freighter", "short"), "starfinder": ("explorer", "4")}
STAND_INS = Cause.TIMEOUT, Cause.ABSENCE


@pytest.fixture(params=SHIPS)
def crew(club, request):
    """Ben, Ann and Cat board A as its gunner, pilot and engineer. T1 is due, then A."""
    design, distance = SHIPS[request.param]
    club.start(request.param)
    club.add("A", design=design, side="blue", joinable=True)
    for user, seat in ((BEN, "gunner"), (ANN, "pilot"), (CAT, "engineer")):
        club.do(user, seating.board, "A", seat)
    club.add("T1", range=distance)
    club.begin("T1", "A")
    club.dice.faces = [2] * 30
    return club


def played(club, *causes):
    """The people whose parts those steps played, in order."""
    users = {club.person(user).id: user for user in (ANN, BEN, CAT, DAN)}
    members = (event.member for step in club.steps(*causes) for event in step.events)
    return list(dict.fromkeys(users[m.person] for m in members if m and m.person))


def go_away(club, user, until=""):
    club.me(user, availability.go_away, until, None)


def test_a_crew_that_times_out_helps_then_flies_then_fires(crew):
    crew.done(GM)
    crew.wait(25)
    assert (played(crew, *STAND_INS), crew.hours_of(Cause.TIMEOUT)) == ([CAT, ANN, BEN], [24] * 3)


def test_a_crew_that_is_away_is_played_at_once_in_the_same_order(crew):
    for user in (ANN, BEN, CAT):
        go_away(crew, user)
    crew.done(GM)
    assert (played(crew, *STAND_INS), crew.due) == ([CAT, ANN, BEN], {"T1"})


def test_an_absent_gunner_fires_as_soon_as_the_pilot_has_flown(crew):
    go_away(crew, BEN)
    crew.notices.clear()
    crew.done(GM)
    crew.wait(13)
    assert not crew.steps(*STAND_INS)
    told = [*clock_lines(crew.seat_of(ANN)), *(notice.text for notice in crew.notices)]
    assert str(BEN) not in "".join(told)
    crew.done(ANN)
    assert (crew.hours_of(Cause.ABSENCE), crew.awaited) == ([13], {CAT})


def test_an_absent_gunner_holds_the_turn_no_longer_than_the_pilot_s_deadline(crew):
    go_away(crew, BEN)
    crew.done(GM)
    crew.wait(24)
    assert (played(crew, *STAND_INS), crew.due) == ([CAT, ANN, BEN], {"T1"})


def test_a_late_gunner_holds_fire_for_a_pilot_who_is_asleep(crew):
    crew.me(ANN, availability.set_settings, "America/Los_Angeles", "22-8", None)
    crew.done(GM)
    crew.wait(30)
    assert (played(crew, *STAND_INS), crew.hours_of(Cause.TIMEOUT)) == (
        [CAT, ANN, BEN],
        [24, 28, 28],
    )


def test_a_gunner_who_returns_before_the_pilot_has_flown_is_told(crew):
    go_away(crew, BEN, "3h")
    crew.done(GM)
    crew.wait(4)
    assert crew.pings(BEN, PostKind.REMINDER) == [3]


def test_an_absent_engineer_helps_before_the_pilot_s_queued_orders(crew):
    go_away(crew, CAT)
    crew.queue(ANN, maneuver="close t1")
    crew.done(GM)
    assert played(crew, Cause.ABSENCE, Cause.ORDERS) == [CAT, ANN]


@pytest.mark.parametrize("crew", ["starwars"], indirect=True)
def test_an_absent_shield_operator_waits_for_no_pilot(crew):
    crew.do(CAT, seating.board, "A", "shield-operator")
    go_away(crew, CAT)
    crew.done(GM)
    assert crew.person(CAT).id in crew.battle.ships["A"].done


def test_a_turn_that_is_skipped_waits_for_no_pilot(crew):
    crew.configure(timeout=Timeout.SKIP)
    go_away(crew, BEN)
    crew.done(GM)
    assert crew.awaited == {ANN, CAT}


@pytest.mark.parametrize("rules", SHIPS)
@pytest.mark.parametrize("away", [False, True])
def test_a_lone_flier_has_the_credit_for_the_kill_of_the_turn_played_for_them(club, rules, away):
    design, distance = SHIPS[rules]
    club.start(rules)
    club.add("A", ANN, design)
    club.add("T1", range=distance)
    club.begin("A", "T1")
    club.set("T1", "shields", 0)
    club.set("T1", "hull", 1)
    club.referee.dice.roll = lambda sides: sides - 1
    if away:
        go_away(club, ANN)
    club.wait(24)
    assert [(c.person, c.kills) for c in credits_of(club.steps())] == [(club.person(ANN).id, 1)]


def test_a_lone_gunner_has_no_credit_for_the_gm_s_part_that_timed_out(club):
    club.start()
    club.add("A", design="freighter", side="blue", joinable=True)
    club.do(BEN, seating.board, "A", "gunner")
    club.add("T1", range="medium")
    club.begin("A", "T1")
    club.done(BEN)
    club.wait(24)
    assert club.battle.ships["A"].moves_made
    assert [(c.damage, c.feats) for c in credits_of(club.steps())] == [(0, {})]
