"""Changing a piece in place."""

from functools import partial

import pytest

from rules.engine.errors import Refusal
from rules.engine.scenario import editing, overrides
from rules.engine.scenario.bundled import scenarios
from rules.registry import RULE_SETS
from tests.support.bench import Bench

STAR_WARS = RULE_SETS["starwars"]


def laid_out(key, rules=STAR_WARS):
    return Bench(rules).step(scenarios(rules)[key].lay_out)


def edit(table, piece, **changes):
    return table.step(partial(editing.edit, old=piece, changes=changes)).battle


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_an_edit_that_gives_a_piece_what_it_has_changes_nothing(rules):
    for key in scenarios(rules):
        table = laid_out(key, rules)
        before = table.battle
        for piece in (*before.objectives, *before.specials, *before.triggers):
            assert edit(table, piece, **dict(editing.entry_of(piece, before))) == before


def test_a_renamed_action_takes_its_objective_and_triggers_along_and_stays_locked():
    table = laid_out("foundry")
    battle = edit(table, table.battle.specials[1], name="Pull the plug")
    assert battle.specials[1].hidden and battle.objectives[1].name == "Pull the plug"
    assert not any("Shut down" in str(trigger) for trigger in battle.triggers)


def test_successes_and_uses_are_kept():
    table = laid_out("foundry").begin("F1")
    edit(table, table.battle.specials[0], times=6)
    table.act("F1", "crew special", [20], name="trace the signal")
    edit(table, table.battle.specials[0], times=9)
    battle = edit(table, table.battle.objectives[0], amount=2)
    assert (battle.objectives[0].successes, battle.objectives[0].amount) == (1, 2)
    assert battle.specials[0].used == 1


def test_new_words_do_not_hide_a_reserve_that_the_gm_has_brought_in():
    table = laid_out("strike")
    for callsign in ("Z1", "Z2"):
        table.step(partial(overrides.reveal, ship=table[callsign], numbers=False))
    assert not edit(table, table.battle.triggers[0], text="Late").ships["Z1"].hidden


def test_an_edit_is_held_to_the_checks_of_a_new_piece():
    table = laid_out("foundry")
    with pytest.raises(Refusal, match="2 uses"):
        edit(table, table.battle.specials[0], times=2)


def test_the_public_hears_only_of_what_changes_for_them():
    table = laid_out("foundry")
    for piece, changes, secret in (
        (table.battle.specials[0], {"dc": 20}, False),
        (table.battle.specials[1], {"dc": 20}, True),
        (table.battle.triggers[0], {"times": 2}, True),
    ):
        edit(table, piece, **changes)
        assert {event.secret for event in table.events} == {secret}
