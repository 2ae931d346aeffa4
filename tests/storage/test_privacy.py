import re
from operator import call
from pathlib import Path

import pytest

from bot.features.characters import roster
from bot.features.gm import cogms
from bot.features.lobby import starting
from bot.features.profile import availability, forgetting
from bot.features.scenario import saved
from bot.features.turn import acting
from bot.referee import gm_ships, lifecycle, undoing
from bot.referee.hangar import Hangar
from bot.referee.referee import retrying
from rules.engine.scenario import overrides
from rules.registry import RULE_SETS
from storage.errors import Conflict
from storage.records import Pace, Place, Shards
from tests.support.club import ANN, BEN, CAT, GM, HERE
from tests.support.database import everything_in

STARWARS = RULE_SETS["starwars"]
ELSEWHERE = Place(guild=810_000_000_000_000_000, channel=910_000_000_000_000_000)


def share_a_ship(club, user, name):
    Hangar(club.referee, club.caller(user)).keep([STARWARS.fleet()["x-wing"].but(name=name)])
    hangar = Hangar(club.referee, club.caller(user))
    hangar.share(hangar.own(name), shared=True)


def forget(club, user):
    club.me(user, forgetting.forget)


def test_a_forgotten_person_leaves_no_id_ship_or_narration(club):
    share_a_ship(club, ANN, "Kestrel")
    club.me(ANN, roster.set_character, "Wedge", {})
    club.me(ANN, availability.set_settings, "Europe/Berlin", "", None)
    club.fight(A=ANN, T1=None)
    club.do(GM, cogms.add_gm, club.person(ANN))
    club.do(ANN, saved.save_scenario, "Trench run", call, replace=False)
    club.do(ANN, acting.done, "", "Cut the chatter")
    club.do(GM, lifecycle.end)
    club.place = ELSEWHERE
    club.fight(A=ANN, T1=None)
    club.do(ANN, acting.roll, "1d20", "Use the Force", acting.Visibility.ME_AND_GM)
    club.do(GM, acting.done, "A", "Stay on target")
    club.store.drafts.keep(club.person(GM).id, {"player": ANN}, club.now)
    traces = [str(ANN), "Kestrel", "Wedge", "Berlin", "Trench run", "chatter", "the Force"]
    before = everything_in(club.store)
    assert [trace for trace in traces if trace in before] == traces
    forget(club, ANN)
    after = everything_in(club.store)
    if club.store.database.is_sqlite:
        files = Path(club.store.database.engine.url.database).parent.iterdir()
        raw = b"".join(file.read_bytes() for file in files)
        assert ANN.to_bytes(8) not in raw
        after += raw.decode("latin-1")
    assert [trace for trace in traces if trace in after] == []
    assert "Stay on target" in after


def test_a_battle_that_was_theirs_alone_goes_with_them(club):
    club.start()
    club.add("A", GM, name="Kestrel")
    forget(club, GM)
    assert (club.game, "Kestrel" in everything_in(club.store)) == (None, False)


def test_others_play_on_and_no_rewind_brings_the_forgotten_back(club):
    club.fight(A=ANN, B=BEN, T1=None)
    forget(club, ANN)
    assert club.awaited == {GM, BEN}
    club.do(GM, gm_ships.run)
    club.done(BEN)
    club.do(GM, undoing.rewind, "1")
    assert club.awaited == {GM, BEN}
    assert not club.seat_of(ANN).seats()


def test_a_battle_whose_gm_is_forgotten_goes_on_and_can_be_taken_over(club):
    club.fight(T1=None, A=ANN)
    forget(club, GM)
    assert "/gm takeover" in club.story()
    club.wait(24)
    assert club.awaited == {ANN}
    assert cogms.take_over(club.seat_of(CAT, manager=True)).viewpoint.is_gm


def test_a_forgotten_deputy_is_no_longer_waited_for(club):
    club.fight(A=ANN, T1=None)
    club.me(ANN, availability.go_away, "", club.person(CAT))
    forget(club, CAT)
    assert club.due == {"T1"}


def test_the_next_person_inherits_nothing_from_a_forgotten_one(club):
    number = club.person(ANN).id
    forget(club, ANN)
    assert club.person(BEN).id != number


@pytest.fixture
def two_servers(club):
    for club.place, name in ((ELSEWHERE, "Kestrel"), (HERE, "Osprey")):
        club.fight(A=ANN, T1=None)
        club.configure(timeout="wait")
        share_a_ship(club, ANN, name)
        club.do(GM, saved.save_scenario, f"{name} run", call, replace=False)
    return club


def test_a_server_s_data_goes_30_days_after_the_bot_is_removed(two_servers):
    club = two_servers
    club.store.servers.mark_removed(HERE.guild, club.now)
    club.wait(30 * 24 - 2)
    assert club.game
    club.wait(4)
    left = everything_in(club.store)
    assert [str(value) in left for value in (*HERE, "Osprey run")] == [False] * 3
    assert [str(value) in left for value in (*ELSEWHERE, "Kestrel run", "Osprey")] == [True] * 4


def test_an_outage_purges_nothing_and_a_return_stops_the_count(two_servers):
    club = two_servers
    club.store.servers.mark_removed(HERE.guild, club.now)
    club.now += 90 * 86_400
    club.restart()
    club.store.servers.reconcile(Shards(), {HERE.guild}, club.now)
    club.sweep()
    assert all(club.store.games.in_channel(place.channel) for place in (HERE, ELSEWHERE))
    club.wait(31 * 24)
    assert club.game
    assert not club.store.games.in_channel(ELSEWHERE.channel)


def test_nothing_of_one_server_shows_on_another_but_one_s_own_ships(two_servers):
    club = two_servers

    def ships(user):
        return Hangar(club.referee, club.caller(user)).listings.keys() & {"Kestrel", "Osprey"}

    assert (ships(ANN), ships(BEN)) == ({"Kestrel", "Osprey"}, {"Osprey"})
    names = starting.scenario_names(club.referee, club.caller(GM), STARWARS)
    assert [name for name in names if name.endswith(" run")] == ["Osprey run"]
    club.place = ELSEWHERE
    club.do(GM, cogms.add_gm, club.person(CAT))
    club.place = HERE
    assert not club.seat_of(CAT).is_gm


@pytest.mark.parametrize("ended", [False, True])
def test_no_figure_mention_or_seat_of_a_forgotten_person_is_left(club, ended):
    club.me(ANN, roster.set_character, "Wedge", {"piloting": 37})
    club.fight(A=ANN, B=BEN, T1=None)
    club.do(BEN, acting.done, "", f"Cover me, <@{ANN}>!")
    club.set("T1", "name", f"<@!{ANN}>'s bane")
    club.do(GM, lifecycle.end if ended else lifecycle.pause)
    forget(club, ANN)
    assert not re.search(rf'{ANN}|"piloting": ?37', everything_in(club.store))
    if ended:
        club.do(GM, lifecycle.reopen)
    assert not club.battle.ships["A"].people


def test_nor_does_the_undoing_of_their_ship_s_removal_seat_them(club):
    club.fight(A=ANN, B=BEN, T1=None)
    club.override("A", overrides.remove)
    forget(club, ANN)
    club.do(GM, undoing.undo)
    assert not club.battle.ships["A"].people


def test_a_conflict_repeats_no_write_that_came_before_it(club, monkeypatch):
    club.fight(A=ANN, T1=None)
    for name in ("Wedge", "Biggs", "Porkins"):
        club.me(ANN, roster.set_character, name, {})
    save, conflicts = club.store.games.save, [Conflict(), Conflict()]

    def contested(entry):
        if conflicts:
            raise conflicts.pop()
        return save(entry)

    monkeypatch.setattr(club.store.games, "save", contested)
    retrying(lambda: roster.delete_character(club.referee, club.caller(ANN), "Porkins"))
    assert (list(club.person(ANN).profile.characters), conflicts) == (["Wedge", "Biggs"], [])


def test_a_server_that_plays_without_the_bot_user_is_kept(club):
    club.fight(pace=Pace.LIVE, A=ANN, T1=None)
    club.store.servers.reconcile(Shards(), set(), club.now)
    for user in (ANN, GM, ANN):
        club.wait(20 * 24)
        club.done(user)
    club.wait(31 * 24)
    assert not club.game
