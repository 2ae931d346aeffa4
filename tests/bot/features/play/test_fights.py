"""A fight against the bot has no dead end."""

import pytest

from bot.features.play import fights, host_buttons
from bot.features.play.fights import Party
from bot.referee import seating
from bot.referee.commit import commit
from bot.referee.scheduling import waiting
from bot.ui.context import Context
from rules.engine.errors import Illegal
from rules.engine.scenario import overrides
from rules.engine.state.log import Cause
from rules.registry import RULE_SETS
from storage.records import Awaited
from tests.support.club import ANN, BEN, CAT, DAN, HERE

MINUTE = 1 / 60
EVERY_FIGHT = [(key, each) for key, rules in RULE_SETS.items() for each in fights.ladder(rules)]


def play(club, rules="starwars", key="duel", friends=()):
    club.sweep()
    party = Party([club.person(friend) for friend in friends])
    fights.start(club.referee, club.caller(ANN), RULE_SETS[rules], key, party)
    club.deliver(club.game.id)


def lose(club, callsign):
    def change(play):
        overrides.set_stat(play, play.battle.ships[callsign], "status", "destroyed")

    club.do(ANN, commit, Cause.OVERRIDE, change)


def seated(club):
    return {person.discord_id for person in club.seat_of(ANN).people.values()}


@pytest.mark.parametrize(("rules", "key"), EVERY_FIGHT)
def test_three_friends_can_join_every_fight(club, rules, key):
    play(club, rules, key)
    for friend in (BEN, CAT, DAN):
        club.do(friend, fights.join)
    assert seated(club) == {ANN, BEN, CAT, DAN} and club.awaited


def test_a_wingman_brings_an_enemy_like_the_first_but_only_once(club):
    play(club)
    club.do(BEN, fights.join)
    ships = club.battle.ships
    assert ships["R6"].design == ships["R5"].design and ships["T2"].design == ships["T1"].design

    lose(club, "R6")
    club.do(BEN, seating.leave)
    with pytest.raises(Illegal, match="No ship is left"):
        club.do(BEN, fights.join)


def test_whoever_has_lost_their_ship_is_offered_the_ally(club):
    play(club, key="patrol")
    lose(club, "R5")
    assert [wait.kind for wait in club.game.table.waits] == [Awaited.PILOT]
    assert [button.label for button in club.notices[-1].rows[0]] == ["Join", "Play it out"]

    club.do(ANN, fights.join)
    assert club.due == {"R2"} and club.awaited == {ANN}


@pytest.mark.parametrize("asked", [True, False])
def test_otherwise_it_is_played_out(club, asked):
    play(club, key="patrol")
    lose(club, "R5")
    if asked:
        with pytest.raises(Illegal, match="host"):
            host_buttons.play_out.run(Context(club.referee, club.caller(BEN)), club.game.id)
        club.command(ANN, "battle play-out")
    else:
        club.wait((waiting.LIVE_MINUTES + 1) * MINUTE)
    assert club.game.table.ended and club.steps(Cause.AUTOPILOT)


def test_a_lone_player_has_no_deadline_and_gets_their_full_time_when_a_friend_comes(club):
    play(club, "starfinder", "strike")
    club.wait(48)
    club.do(BEN, fights.join)
    club.wait((waiting.LIVE_MINUTES - 1) * MINUTE)
    assert club.awaited == {ANN, BEN} and not club.steps(Cause.TIMEOUT)


def test_a_friend_who_walks_away_is_played_for_and_then_unseated(club):
    play(club, "starfinder", "strike", [BEN])
    club.done(ANN)
    club.wait((waiting.LIVE_MINUTES + 1) * MINUTE)
    assert club.battle.round == 2 and seated(club) == {ANN, BEN}

    club.done(ANN)
    club.wait(waiting.LIVE_MINUTES_AFTER_A_MISS * MINUTE)
    assert seated(club) == club.awaited == {ANN}


def test_a_host_who_walks_away_holds_nobody_up_and_stays_the_host(club):
    play(club, "starfinder", "strike", [BEN])
    for _ in range(2):
        club.done(BEN)
        club.wait((waiting.LIVE_MINUTES + 0.1) * MINUTE if club.battle.round == 1 else 2.1 * MINUTE)
    assert club.battle.round == 3 and club.seat_of(BEN).host == club.person(ANN).id


def test_leaving_does_not_dodge_the_limit_and_a_deserted_fight_ends(club):
    for channel in range(fights.MOST_AT_ONCE):
        club.place = HERE._replace(channel=channel + 1)
        play(club)
        club.do(ANN, seating.leave)
    club.place = HERE
    with pytest.raises(Illegal, match="under way"):
        play(club)

    club.wait((waiting.LIVE_MINUTES + 1) * MINUTE)
    assert not club.store.games.played_by(club.person(ANN).id)


def test_only_its_starter_displaces_a_deserted_fight(club):
    play(club)
    club.do(ANN, seating.leave)
    assert fights.is_busy(club.referee, club.caller(BEN))
    assert not fights.is_busy(club.referee, club.caller(ANN))


def test_a_gunners_time_runs_from_the_pilots_last_move(club):
    play(club, "starfinder", "strike", [BEN])
    club.wait((waiting.LIVE_MINUTES - 1) * MINUTE)
    club.done(ANN)
    club.wait((waiting.LIVE_MINUTES - 1) * MINUTE)
    assert club.awaited == {BEN} and not club.steps(Cause.TIMEOUT)
