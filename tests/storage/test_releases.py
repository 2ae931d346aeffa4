import gzip
import json
import re

import pytest

from bot.features.profile import forgetting
from bot.present.catch_up import catch_up
from bot.present.naming import Names
from bot.present.narrator import Narrator
from bot.referee import lifecycle, undoing
from bot.referee.hangar import Hangar
from rules.engine.state.log import Cause
from tests.support.club import ANN, BEN, DAN, GM
from tests.support.database import everything_in
from tests.tools.release_fixture import LONG_FIGHTS, PILOTING, PLACES, RELEASES, exports


def releases(kind):
    return sorted(file.name.removesuffix(f".{kind}.gz") for file in RELEASES.glob(f"*.{kind}.gz"))


@pytest.mark.parametrize("rules", PLACES)
@pytest.mark.parametrize("release", releases("db"))
def test_a_release_s_database_opens_and_plays_on(club_of, release, rules):
    plays_on(club_of(release), rules)


def plays_on(club, rules):
    club.place = PLACES[rules]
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


@pytest.fixture(params=releases("json"))
def released(request, club_of):
    """A release's database, and the exports that it gave of its long fights."""
    exported = gzip.decompress((RELEASES / f"{request.param}.json.gz").read_bytes())
    return club_of(request.param), json.loads(exported)


_AN_ENEMY_S_SECRETS = {"modifiers", "total", "target"}
"""Players were once shown these of an unscanned enemy's checks."""


def holds(now, then):
    """Whether an export has all that an earlier one had."""
    if isinstance(then, dict) and "modifiers" in then and "modifiers" not in now:
        return holds(now, {key: then[key] for key in then.keys() - _AN_ENEMY_S_SECRETS})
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
    first = next(state.ships["R1"] for state in states if "R1" in state.ships)
    assert {
        ship.id == first.id: bool(ship.people)
        for ship in club.battle.ships.values()
        if ship.side == "blue" or ship.id == first.id
    } == {True: False, False: True}


def test_someone_can_be_forgotten_whole_from_a_release_s_database(released):
    club, _ = released
    club.me(DAN, forgetting.forget)
    assert not re.search(rf'{DAN}|"piloting": ?{PILOTING}', everything_in(club.store))


@pytest.mark.parametrize("rules", LONG_FIGHTS)
def test_an_old_log_still_tells_its_story(released, rules):
    club, _ = released
    club.place = LONG_FIGHTS[rules]
    steps = club.store.history.steps(club.game)
    names = Names.among(club.battle, lambda _: "", str, str)
    narrator = Narrator(club.battle, names)
    story = "\n".join(line for step in steps for line in narrator.story([step]))
    shots = [e for step in steps for e in step.events if e.headline and e.targets]
    assert shots and all(shot.targets[0].callsign in story for shot in shots)
    assert "d20" in story and "{" not in story and catch_up(narrator, steps, (), 12).lines
