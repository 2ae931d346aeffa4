"""What is skipped or remembered for speed changes no answer."""

import pickle

import pytest

from rules.engine import autopilot
from rules.engine.dice.roller import Roller
from rules.engine.moves.legal import legal_moves, survey
from rules.engine.moves.legal_move import LegalMove
from rules.engine.scenario.bundled import scenarios
from rules.engine.state.crew import EVERY_PART
from rules.engine.state.views import own_view
from rules.engine.turns import initiative
from rules.engine.turns.step import step
from rules.registry import RULE_SETS

TURNS = 10


def shown(moves):
    return [(move.code, move.label, move.odds) for move in moves if isinstance(move, LegalMove)]


@pytest.mark.parametrize(
    ("rules", "key"), [(rules.key, key) for rules in RULE_SETS.values() for key in scenarios(rules)]
)
def test_a_menu_lists_what_a_full_search_of_a_fresh_copy_finds(rules, key):
    rules, roller, listed = RULE_SETS[rules], Roller(key), 0
    battle = step(rules, scenarios(rules)[key].battle(rules), initiative.close, roller).battle
    for _ in range(TURNS):
        if battle.decided:
            break
        ship = battle.ships[battle.due[0]]
        menu = shown(legal_moves(rules, *own_view(battle, ship), EVERY_PART))
        fresh = pickle.loads(pickle.dumps(battle))
        assert menu == shown(survey(rules, *own_view(fresh, ship), EVERY_PART))
        listed += len(menu)
        battle = step(
            rules, battle, lambda p, s=ship: autopilot.fly(p, s, EVERY_PART), roller
        ).battle
    assert listed
