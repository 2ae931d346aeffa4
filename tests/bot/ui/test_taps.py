"""Buttons that are already posted must keep working."""

from bot import features  # noqa: F401
from bot.ui.declare import COMMANDS, TAPS
from bot.ui.links import Link
from bot.ui.tasks import TASKS

RELEASED = """
    adjusted:game,revision,removed,like,more answer_confirmed:game,first,number,last,kind
    answered:game,first,number,last,kind approval_withdrawn:game approved:game begun:game
    called_off:game,revision character_asked: character_pasted: chose:game,revision,ship,menu,code
    confirmed:game,revision,ship,draft edit_entry:ship,roster,entry
    edit_form:ship,section,roster,entry edit_remove:ship,roster,entry
    edit_save:ship,section,roster,entry edit_ship:ship end_confirmed:game,revision,ship ended:game
    ended_turn:game,revision,ship fill_in:draft filled_in:draft finish_confirmed:game,revision,ship
    finished:game,revision,ship forecast:game forgotten: form_again:draft helped:page,topic
    history_page:page import_page:draft,page initiative_called:game joined:game keep_ship:game
    keep_that_ship:game,ship kept:draft,clash line_asked:game,ship line_planned:game,ship
    listed:page logged:ship,page opened:game,ship opened_with:game,code pasted:
    picked:draft,_menu,value plan_ahead:game plan_suggested:game,ship planned:game,ship,slot,code
    planning:game,ship play_joined:game played:game,key prepare:game prepare_export:game
    prepare_form:game,draft prepare_pick:game,draft,value prepare_task:game,_menu,task
    ran:game,revision,ship recapped:game repair_panel:ship repaired:ship,key,mark replayed:game
    retired:ship rolled_initiative:game rolls:game,first,last,page said:game,ship scenario_pasted:
    scoped:game,ship,page screened:game seat_taken:game,value seats:game ship_brought:game,value
    sprung:game,revision status_page:game,page suggested:game,revision,ship take_back:game,revision
    take_turn:game took_controls:game,ship undone:game,revision,ship unleashed:game,ship
    unplanned:game,ship why_not:game,ship,page words_asked:game,ship
"""


def test_every_released_id_has_a_handler_with_the_same_arguments():
    declared = {f"{name}:{','.join(tap.parameters)}" for name, tap in TAPS.items()}
    assert set(RELEASED.split()) - declared == set()


def test_every_link_and_task_leads_to_a_declaration():
    assert set(Link) <= set(TAPS)
    assert {task.command for task in TASKS.values()} <= set(COMMANDS)


def test_an_option_that_the_rule_sets_use_differently_describes_both_in_full():
    described = [(c.path, o.name, o.about) for c in COMMANDS.values() for o in c.options]
    assert [entry for entry in described if len(entry[2]) > 100] == []
    [mode] = [about for path, name, about in described if (path, name) == ("fire", "mode")]
    assert "defensively" in mode and "broadside" in mode
