"""Docked ships and boarders in the picture."""

import pytest

from bot.render.picture import compose
from bot.render.scene import Mark
from rules.registry import RULE_SETS
from tests.support.bench import Bench
from tests.support.starfinder import Table


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_docked_ship_shows_only_as_its_carriers_load(rules):
    bench = Bench(rules).add("freighter", "B1", "blue").add("freighter", "C1", "red", count=2)
    battle = bench.set("C2", "carrier", "C1").battle
    tokens = compose(battle, "B1").chart.tokens
    assert "C2" not in tokens and Mark.CARRYING in tokens["C1"].marks
    assert compose(battle, "C2") == compose(battle, "C1")


def test_a_boarded_ship_is_marked():
    tokens = compose(Table().set("Z", "boarders", "A 4").battle, "A").chart.tokens
    assert [key for key, token in tokens.items() if Mark.BOARDED in token.marks] == ["Z"]
