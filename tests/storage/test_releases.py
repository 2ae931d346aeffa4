import gzip
import json
import re
from contextlib import closing

import pytest

from bot.referee import lifecycle, profiles, undoing
from bot.referee.hangar import Hangar
from rules.engine.state.log import Cause, standing
from rules.engine.state.views import Viewer
from tests.support.club import ANN, BEN, DAN, GM, Club
from tests.support.database import everything_in
from tests.support.table import LoadedDice
from tests.tools.release_fixture import LONG_FIGHTS, PILOTING, PLACES, RELEASES, exports


@pytest.mark.parametrize("rules", PLACES)
@pytest.mark.parametrize("kept", sorted(RELEASES.glob("*.db.gz")), ids=lambda file: file.name)
def test_a_release_s_database_opens_and_plays_on(tmp_path, kept, rules):
    file = tmp_path / "referee.db"
    file.write_bytes(gzip.decompress(kept.read_bytes()))
    with closing(Club(f"sqlite:///{file}", LoadedDice(), PLACES[rules])) as club:
        opened = club.battle
        assert (club.awaited, len(opened.ships["A"].moves_made)) == ({ANN, BEN}, 1)
        assert club.steps(Cause.ACTION)[-1].say == "Here we go"
        club.set("T1", "max-hull", 999)
        club.set("T1", "hull", 999)
        club.done(ANN)
        club.wait(24)
        assert club.hours_of(Cause.TIMEOUT) == [24]
        club.done(GM)
        assert (club.battle.round, len(club.steps(Cause.ORDERS))) == (2, 1)
        club.do(GM, undoing.rewind, "1")
        assert (club.battle.round, club.due) == (1, {"A", "B"})

        hangar = Hangar(club.referee, club.caller(ANN))
        assert hangar.design(hangar.own(f"My {rules} ship")).rules == rules
        club.do(GM, lifecycle.end)
        club.start(rules, scenario=f"My {rules} scenario")
        assert club.battle.ships.keys() == opened.ships.keys()


@pytest.fixture(params=sorted(RELEASES.glob("*.json.gz")), ids=lambda file: file.name)
def released(request, tmp_path):
    """A release's database, and the exports that it gave of its long fights."""
    file, kept = tmp_path / "referee.db", request.param
    file.write_bytes(gzip.decompress(kept.with_name(kept.name.replace("json", "db")).read_bytes()))
    with closing(Club(f"sqlite:///{file}", LoadedDice())) as club:
        yield club, json.loads(gzip.decompress(kept.read_bytes()))


def holds(now, then):
    """Whether an export has all that an earlier one had."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], then[key]) for key in then.keys() - {"format"})
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then or (isinstance(then, str) and now == then.replace(f"<@{DAN}>", "@someone"))


@pytest.mark.parametrize("rules", LONG_FIGHTS)
def test_each_reader_s_record_of_a_long_fight_is_whole(released, rules):
    club, exported = released
    club.place = LONG_FIGHTS[rules]
    for reader, record in exports(club).items():
        assert [
            key
            for key, part in exported[rules][reader].items()
            if key != "format" and not holds(record[key], part)
        ] == []
    assert club.battle.ships["R1"].people[0].skills["piloting"] == PILOTING


@pytest.mark.parametrize("rules", LONG_FIGHTS)
def test_every_earlier_state_opens_and_a_reused_callsign_seats_nobody(released, rules):
    club, _ = released
    club.place = LONG_FIGHTS[rules]
    game = club.game
    states = [club.store.history.battle_after(game, n) for n in range(1, game.revision + 1)]
    assert [state.round for state in states] == [step.round for step in club.steps()]
    assert len({state.ships["R1"].id for state in states if "R1" in state.ships}) == 2
    if game.table.ended:
        club.do(GM, lifecycle.reopen)
    club.do(GM, undoing.rewind, "1")
    assert not club.battle.ships["R1"].people


@pytest.mark.parametrize("rules", LONG_FIGHTS)
def test_a_glance_at_a_release_s_log_tells_what_reading_it_would(released, rules):
    club, _ = released
    club.place = LONG_FIGHTS[rules]
    game, history = club.game, club.store.history
    played = history.played(game)
    states = history.unread_battles(game, [step.revision for step in played])
    assert [step.read() for step in played] == [
        step for step in standing(club.steps()) if step.cause.undoable
    ]
    for unread, state in zip(played, states, strict=True):
        step, battle = unread.read(), state.read()
        actors = {event.actor.id for event in step.events if event.actor}
        assert state.due == battle.due
        assert {n for n in range(1, game.battle.entered + 1) if unread.has_actor(n)} == actors
        for viewer in (Viewer.of_ship(ship) for ship in battle.ships.values()):
            assert unread.is_known_to(viewer) == bool(step.seen_by(viewer).events)


def test_someone_can_be_forgotten_whole_from_a_release_s_database(released):
    club, _ = released
    club.me(DAN, profiles.forget)
    assert not re.search(rf'{DAN}|"piloting": ?{PILOTING}', everything_in(club.store))
