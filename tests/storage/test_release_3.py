"""The campaigns in the database of 3.0.0, which `tests/tools/release_campaign.py` describes."""

import pytest

from bot.referee import lifecycle, undoing
from rules.engine.state.log import Cause
from storage.art import Bearer
from tests.support.club import GM, HERE
from tests.tools.release_campaign import AGAINST_THE_BOT, EVE, FAY, GUS, HAL, ON_FOOT, RELAY

each_rule_set = pytest.mark.parametrize("rules", RELAY)


@pytest.fixture
def club(club_of):
    return club_of("3.0.0")


def kept(club, name, rules):
    return club.store.kept.named(HERE.guild, f"{name} {rules}")


@each_rule_set
def test_kept_ships_have_their_owners_and_their_art(club, rules):
    for name, owner, painter in (("Kestrel", EVE, EVE), ("Borrowed", HAL, FAY)):
        ship = kept(club, name, rules)
        assert ship.owner.person == club.person(owner).id
        assert club.store.art.on(Bearer(kept=ship.id)).sender == club.person(painter).id
    assert kept(club, "Nemesis", rules).is_secret


def test_profiles_are_read_whole(club):
    hal, gus = club.person(HAL).profile, club.person(GUS).profile
    assert hal.dm and [action.times for action in hal.actions["Halden"]] == [2]
    assert gus.deputies == {HERE.guild: club.person(FAY).id}


@each_rule_set
def test_a_posted_battle_plays_on_with_its_plans_and_triggers(club, rules):
    club.place = RELAY[rules]
    assert club.battle.ships["D1"].carrier == "T1"
    assert {o.ship for o in club.game.table.orders if o.intent} >= {"C", "T2"}
    club.done(GM, "K1")
    assert "C" in {step.ship for step in club.steps(Cause.ORDERS)}
    while club.battle.round < 2:
        club.done(GM, club.battle.due[0])
    assert not (club.battle.ships["W1"].hidden or club.battle.ships["D1"].carrier)
    club.do(GM, undoing.rewind, "1")
    assert club.battle.ships["W1"].hidden
    club.do(GM, lifecycle.end)
    assert kept(club, "Kestrel", rules).listed(club.person(GUS).id).guest
    club.start(rules, scenario=f"The {rules} relay")
    assert club.battle.ships["W1"].reserve


@each_rule_set
def test_live_fights_play_on(club, rules):
    club.place = ON_FOOT[rules]
    assert not club.due
    club.command(GM, "gm on-foot", result="undecided")
    assert club.due == {"A"}
    club.place = AGAINST_THE_BOT[rules]
    before = club.game.revision
    club.done(FAY)
    assert club.game.revision > before + 1
