import pytest

from bot.features.gm import overriding
from bot.features.lobby import rolling
from bot.features.profile import availability
from bot.referee import lifecycle, undoing
from rules.engine.errors import Illegal
from rules.engine.state.log import Cause
from rules.engine.state.ship import Control
from storage.records import Pace, Pause, PostKind
from tests.support.club import ANN, BEN, GM, HOUR

CALL, REMINDER = PostKind.CALL, PostKind.REMINDER


@pytest.mark.parametrize("rules", ["starwars", "starfinder"])
def test_one_reminder_at_12_hours_and_the_autopilot_at_24(club, rules):
    club.fight(rules, A=ANN, T1=None)
    club.wait(30)
    assert (club.pings(ANN, CALL), club.pings(ANN, REMINDER)) == ([0], [12])
    assert (club.hours_of(Cause.TIMEOUT), club.awaited) == ([24], {GM})
    assert club.battle.ships["A"].moves_made


def test_the_stand_in_spends_no_torpedo(club):
    club.start()
    club.add("A", ANN)
    club.add("T1", design="corvette", range="point-blank")
    club.begin("A", "T1")
    club.wait(24)
    ship = club.battle.ships["A"]
    assert "fire" in [made.action for made in ship.moves_made] and not ship.shots_spent


def test_all_of_one_person_s_late_ships_go_in_one_step(club):
    club.fight(T1=None, T2=None, T3=None, A=ANN)
    club.wait(24)
    assert (club.pings(GM, REMINDER), club.hours_of(Cause.TIMEOUT)) == ([12], [24])
    assert club.due == {"A"}


@pytest.mark.parametrize(
    ("zone", "reminder", "deadline"),
    # Noon in Greenwich is 13:00 in Berlin, 04:00 in Los Angeles and 21:00 in Tokyo.
    [("Europe/Berlin", 19, 24), ("America/Los_Angeles", 12, 28), ("Asia/Tokyo", 12, 24)],
)
def test_both_times_move_past_quiet_hours(club, zone, reminder, deadline):
    club.me(ANN, availability.set_settings, zone, "22-8", None)
    club.fight(A=ANN, T1=None)
    club.wait(30)
    assert (club.pings(ANN, REMINDER), club.hours_of(Cause.TIMEOUT)) == ([reminder], [deadline])


def test_a_call_at_night_makes_no_sound_for_the_sleeper_alone(club):
    club.me(ANN, availability.set_settings, "America/Los_Angeles", "", None)
    club.fight(A=ANN, B=BEN, T1=None)
    assert (club.notices[-1].pinged, club.notices[-1].hushed) == ({BEN}, {ANN})


def test_new_quiet_hours_move_a_pending_reminder(club):
    club.fight(A=ANN, T1=None)
    club.me(ANN, availability.set_settings, "", "23-6", None)
    club.wait(20)
    assert club.pings(ANN, REMINDER) == [18]


def test_pings_can_be_turned_off(club):
    club.me(ANN, availability.set_settings, "", "", False)
    club.fight(A=ANN, T1=None)
    club.wait(13)
    assert [ANN in n.pinged | n.hushed for n in club.notices if str(ANN) in n.text] == [False] * 2


def test_the_gm_sets_the_times_and_may_skip(club):
    club.fight(A=ANN, T1=None)
    club.configure(reminder_hours=1, deadline_hours=3, timeout="skip")
    assert f"<t:{club.began + 3 * HOUR:.0f}" in club.notices[-1].text
    club.wait(4)
    assert (club.pings(ANN, REMINDER), club.hours_of(Cause.TIMEOUT)) == ([1], [3])
    assert (club.battle.ships["A"].moves_made, club.due) == ((), {"T1"})


def test_wait_waits_for_ever_and_a_deadline_set_later_gives_the_full_time(club):
    club.fight(A=ANN, T1=None)
    club.configure(timeout="wait")
    club.wait(10_000)
    assert (club.pings(ANN, REMINDER), club.due) == ([12], {"A"})
    club.configure(timeout="autopilot")
    club.wait(30)
    assert club.hours_of(Cause.TIMEOUT) == [10_024]


def test_an_initiative_call_times_out_but_not_in_a_player_s_night(club):
    club.me(BEN, availability.set_settings, "America/Los_Angeles", "", None)
    club.start()
    for callsign, pilot in (("A", ANN), ("B", BEN), ("T1", None)):
        club.add(callsign, pilot)
    club.do(GM, rolling.call_initiative)
    club.wait(27)
    assert [s.initiative is None for s in club.battle.ships.values()] == [False, True, True]
    club.wait(1)
    assert (club.battle.round, club.pings(ANN, REMINDER)) == (1, [12])


def test_an_approach_calls_the_other_side_and_times_out_into_the_fight(club):
    club.start("starfinder")
    club.add("A", ANN)
    club.add("T1")
    club.act(ANN, "helm approach", intent="close")
    assert club.pings(GM, CALL) == [0]
    club.wait(24)
    assert (club.battle.calling, club.pings(ANN, CALL)) == (True, [24])
    club.wait(24)
    assert club.battle.round == 1


def test_a_call_with_no_ships_lapses(club):
    club.start()
    club.do(GM, rolling.call_initiative)
    club.wait(100)
    assert (club.battle.calling, club.hours_of(Cause.TIMEOUT)) == (False, [24])


def test_an_offered_choice_times_out_to_its_first_answer(club):
    club.fight(T1=None, A=ANN)
    club.do(GM, overriding.hazard, "A", "rock", "small")
    club.configure(timeout="skip")
    assert club.awaited == {GM, ANN}
    club.dice.faces = [20]
    club.wait(24)
    assert "A avoids" in club.story(Cause.TIMEOUT)


def test_two_rounds_without_a_person_pause_the_battle_until_someone_acts(club):
    club.fight(A=ANN, T1=None)
    club.configure(timeout="skip")
    club.done(ANN)
    club.wait(10_000)
    assert (club.battle.round, club.game.table.paused) == (4, Pause.IDLE)
    assert "paused" in club.story(Cause.TIMEOUT)
    club.done(ANN)
    club.wait(24)
    assert club.hours_of(Cause.TIMEOUT) == [24, 48, 72, 96, 120, 10_024]


def test_a_live_battle_nudges_only_when_asked_and_never_times_out(club):
    club.fight(pace=Pace.LIVE, A=ANN, T1=None)
    club.wait(100)
    club.done(ANN)
    club.configure(nudge_minutes=30)
    club.wait(100)
    assert (club.pings(ANN, REMINDER), club.pings(GM, REMINDER)) == ([], [100.5])
    assert not club.steps(Cause.TIMEOUT)


def test_a_pause_stops_the_clock_and_resuming_calls_again(club):
    club.fight(A=ANN, T1=None)
    club.wait(20)
    club.do(GM, lifecycle.pause)
    club.wait(80)
    with pytest.raises(Illegal, match="GM"):
        club.command(ANN, "battle resume")
    club.do(GM, lifecycle.resume)
    club.wait(30)
    assert (club.pings(ANN, CALL), club.pings(ANN, REMINDER)) == ([0, 100], [12, 112])
    assert club.hours_of(Cause.TIMEOUT) == [124]


@pytest.mark.parametrize("ally_is_quicker_than_the_sweep", [False, True])
def test_downtime_is_not_held_against_a_player(club, ally_is_quicker_than_the_sweep):
    club.fight(A=ANN, B=BEN, T1=None)
    club.wait(5)
    club.now += 50 * HOUR
    club.restart()
    if ally_is_quicker_than_the_sweep:
        club.done(BEN)
    club.sweep()
    club.wait(20)
    assert (club.pings(ANN, REMINDER), set(club.hours_of(Cause.TIMEOUT))) == ([62], {74})


def test_an_undo_holds_automatic_ships_only_until_the_next_deadline(club):
    club.fight(A=ANN, T1=None)
    club.configure({"control": Control.AUTOMATIC}, timeout="skip")
    club.done(ANN)
    club.do(GM, undoing.undo)
    club.do(GM, undoing.undo)
    club.wait(24)
    assert (club.battle.round, club.due) == (2, {"A"})
