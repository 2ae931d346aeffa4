"""Every step passes through the campaign, which writes the kept ships along with it."""

import pytest

from bot.features.play import fights
from bot.referee.commit import commit
from bot.referee.hooks import Slot
from rules.engine.state.events import Fact, Result
from rules.engine.state.log import Cause
from rules.engine.state.ship import Status
from rules.registry import RULE_SETS
from tests.support.club import ANN


def test_a_slot_is_neither_skipped_nor_filled_twice():
    slot = Slot()
    with pytest.raises(RuntimeError):
        slot(-2)
    slot.fill(abs)
    with pytest.raises(ValueError, match="abs"):
        slot.fill(str)
    assert slot(-2) == 2


def test_the_blow_that_ends_a_fight_with_no_gm_is_in_the_log(club):
    def kill(play):
        hero, enemy = play.battle.ships.values()
        with play.scene(hero, member=hero.people[0]):
            play.change(enemy, status=Status.DESTROYED)
            play.tell(Fact.STATUS, "{target} is destroyed.", target=enemy, outcome=Result.KILL)

    fights.start(club.referee, club.caller(ANN), RULE_SETS["starwars"], "duel", fights.Party())
    club.command(ANN, "ship keep", name="Lucky")
    club.do(ANN, commit, Cause.ACTION, kill)
    [line] = club.store.kept.log(club.store.kept.named(club.place.guild, "Lucky"))
    assert line.entry.outcome == "won" and len(line.entry.details) == 1
    assert [deeds.totals.kills for deeds in line.tallies] == [1]
