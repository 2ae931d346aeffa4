import json
from contextlib import closing

import pytest

from bot.features.turn import acting
from bot.referee import gm_ships, lifecycle, undoing
from rules.engine.dice.audit import verify
from rules.engine.dice.roller import face
from rules.engine.errors import Malformed
from rules.registry import RULE_SETS
from tests.support.club import ANN, GM, Club


@pytest.fixture
def club(database_url, monkeypatch):
    """With each battle's own dice, from seeds that are the same on every run."""
    seeds = (f"seed {number}" for number in range(9))
    monkeypatch.setattr("secrets.token_hex", lambda: next(seeds))
    with closing(Club(database_url)) as opened:
        yield opened


def export(club, user):
    return json.loads(club.command(user, "battle export", format="json").document.content)


def rolls(record):
    return [e for step in record["steps"] for e in step["events"] if "roll" in e]


def roll(club, visible=acting.Visibility.PUBLIC):
    return club.do(GM, acting.roll, "10d100", "", visible).step.events[0].roll


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_whole_record_verifies_for_gm_and_player_through_undo_and_secrets(club, rules):
    club.fight(rules, A=ANN, T1=None)
    club.add("X1", hidden=True)
    club.do(GM, gm_ships.run, "A")
    club.do(GM, undoing.undo)
    secret = roll(club, acting.Visibility.GM_ONLY)
    club.wait(72)
    with pytest.raises(Malformed, match="still secret"):
        verify(json.dumps(export(club, GM)))
    club.do(GM, lifecycle.end)
    theirs, mine = export(club, GM), export(club, ANN)
    for record in (theirs, mine):
        verdict = verify(json.dumps(record))
        assert (verdict.faults, verdict.rolls) == ([], len(rolls(mine)))
    assert len(rolls(theirs)) >= len(rolls(mine)) + 2 > 4
    seed = mine["dice"][0]["seed"]
    assert all(
        secret.faces != tuple(face(seed, first + n, 100) for n in range(10)) for first in range(200)
    )


def test_the_start_promises_the_seed_that_the_end_reveals(club):
    opening = club.command(GM, "battle start", rules="starwars").text
    roll(club)
    closing_words = club.command(GM, "battle end").text
    (seal,) = export(club, ANN)["dice"]
    assert (seal["hash"] in opening, seal["seed"] in opening) == (True, False)
    assert seal["seed"] in closing_words


@pytest.mark.parametrize(
    "tamper",
    [
        lambda record: rolls(record)[0]["roll"]["faces"].reverse(),
        lambda record: rolls(record)[0]["roll"].update(total=1),
        lambda record: rolls(record)[1].pop("roll"),
        lambda record: rolls(record)[0].update(secret=True),
        lambda record: record["dice"][0].update(seed="0" * 64),
    ],
)
def test_an_altered_record_fails(club, tamper):
    club.start()
    roll(club)
    roll(club)
    club.do(GM, lifecycle.end)
    record = export(club, ANN)
    tamper(record)
    assert verify(json.dumps(record)).faults


def test_the_dice_do_not_rewind_with_the_battle(club):
    club.fight(A=ANN, T1=None)
    draws = []
    for _ in range(2):
        draws.append(club.act(ANN, "fly turn", direction="left").step.events[1].roll.draw)
        club.do(GM, undoing.undo)
    assert draws == [0, 1]


def test_a_reopened_battle_has_a_new_seed_and_both_verify(club):
    club.start()
    roll(club)
    club.do(GM, lifecycle.end)
    club.do(GM, lifecycle.reopen)
    old, new = export(club, ANN)["dice"]
    assert new["seed"] is None
    assert roll(club).faces != tuple(face(old["seed"], n, 100) for n in range(10, 20))
    club.do(GM, lifecycle.end)
    assert verify(json.dumps(export(club, ANN))) == (2, [old["hash"], new["hash"]], [])
