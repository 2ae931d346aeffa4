import pytest

from rules.engine.state.pieces import Special
from rules.engine.state.views import Viewer
from tests.support.starwars import fight


def taken_from_hiding(effect, dice):
    table = fight(red="BC").set("B", "hidden", "yes")
    special = Special(id=1, name="Mine", side="red", skill="gunnery", dc=10, effect=effect)
    table.battle = table.battle.with_piece(special)
    table.act("B", "crew special", dice)
    return table["B"].hidden, table.told(Viewer.public(table.battle))


@pytest.mark.parametrize(("dice", "news"), [([15, 6, 6], "strikes A for 12"), ([1], "fails")])
def test_a_special_action_that_would_do_damage_springs_an_ambush(dice, news):
    hidden, told = taken_from_hiding("damage 2d6", dice)
    assert not hidden and "comes out of hiding" in told and news in told


def test_any_other_stays_secret():
    assert taken_from_hiding("+2 attacks", [15]) == (True, "")
