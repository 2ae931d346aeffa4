"""Buttons that are already posted must keep working."""

from inspect import signature

from bot.chat import tree
from bot.ui.declare import COMMANDS, TAPS

RELEASED = """
    answered:game,first,number,last,kind begun:game chose:game,revision,ship,menu,code
    confirmed:game,revision,ship,draft ended:game ended_turn:game,revision,ship fill_in:draft
    filled_in:draft finished:game,revision,ship forgotten: form_again:draft helped:page,topic
    import_page:draft,page joined:game kept:draft,clash listed:page opened:game,ship pasted:
    picked:draft,_menu,value planned:game,ship,slot,code planning:game,ship ran:game,revision,ship
    recapped:game rolled_initiative:game rolls:game,first,last,page scoped:game,ship,page
    screened:game status_page:game,page suggested:game,revision,ship take_back:game,revision
    take_turn:game took_controls:game,ship undone:game,revision,ship unplanned:game,ship
    why_not:game,ship,page
"""


def test_every_released_id_has_a_handler_with_the_same_arguments():
    def arguments(tap):
        _, *given = signature(tap.handler).parameters.values()
        return ",".join(p.name for p in given if p.kind is not p.KEYWORD_ONLY)

    assert tree.GROUPS, "importing it declares every handler"
    assert set(RELEASED.split()) <= {f"{name}:{arguments(tap)}" for name, tap in TAPS.items()}


def test_an_option_that_the_rule_sets_use_differently_describes_both_in_full():
    described = [(c.path, o.name, o.about) for c in COMMANDS.values() for o in c.options]
    assert [entry for entry in described if len(entry[2]) > 100] == []
    [mode] = [about for path, name, about in described if (path, name) == ("fire", "mode")]
    assert "defensively" in mode and "broadside" in mode
