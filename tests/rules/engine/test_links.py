import random

import pytest

from rules.engine.state.pieces import Goal, Objective
from tests.support.scenes import RULES, melee


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("rules", RULES)
def test_removing_several_ships_is_removing_each_and_leaves_no_trace(rules, seed):
    battle = melee(rules, seed, 12)
    gone = random.Random(seed).sample(sorted(battle.ships), 5)
    stays = next(callsign for callsign in battle.ships if callsign not in gone)
    for number, ships in enumerate((gone[:2], (gone[0], stays))):
        battle = battle.with_piece(
            Objective(id=number, kind=Goal.DESTROY, side="blue", ships=ships)
        )
    one_by_one = battle
    for callsign in gone:
        one_by_one = one_by_one.without(callsign)
    at_once = battle.without(*gone)

    assert at_once == one_by_one
    assert [objective.ships for objective in at_once.objectives] == [(stays,)]
    assert not any(f'"{callsign}"' in at_once.model_dump_json() for callsign in gone)
    around = battle.positions.around(stays)
    assert at_once.positions.around(stays) == {k: at for k, at in around.items() if k not in gone}
