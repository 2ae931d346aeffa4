from operator import call

import pytest

from bot.features.lobby import starting
from bot.features.scenario import saved
from bot.referee import lifecycle
from rules.engine.state.battle import Order
from rules.engine.state.ship import Control
from rules.registry import RULE_SETS
from storage.records import Pace
from tests.support.club import GM


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("pace", Pace)
@pytest.mark.parametrize("order", Order)
def test_a_file_keeps_the_pace_the_order_and_what_is_hidden(club, rules, pace, order):
    club.start(rules, pace, order=order)
    club.add("T1")
    club.configure({"hide_numbers": not RULE_SETS[rules].hides_numbers, "control": Control.MANUAL})
    options, file = club.battle.options, saved.export(club.seat_of(GM), call)
    club.do(GM, lifecycle.end)
    starting.import_scenario(club.referee, club.caller(GM), file.text, call)
    assert (club.battle.options, club.game.table.pace) == (options, pace)


async def test_a_file_needs_a_name_and_may_spell_its_rules_loosely(table):
    async def imported(name):
        text = f'rules = "\uff33tar Wars."\nname = "{name}"\n[[add]]\nship = "fighter"'
        return await table.say(table.gm, "scenario import", file=("mine.toml", text.encode()))

    assert (await imported(" ")).refused
    assert not (await imported("Mine")).refused
    assert (await table.export())["rules"] == "starwars"
