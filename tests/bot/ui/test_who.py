"""Every command and tap, as a stranger, a player and a former GM. Handlers are not run."""

from dataclasses import replace

import pytest

from bot.ui.completing import suggestions
from bot.ui.context import Context
from bot.ui.declare import COMMANDS, TAPS, slash, tap
from bot.ui.reply import Reply
from rules.engine.errors import Illegal
from rules.registry import RULE_SETS
from tests.support.club import ANN, BEN, CAT, DAN, GM

STRANGER, OWNER, CREW, FORMER_GM, PRESENT_GM = DAN, ANN, BEN, GM, CAT


def names(text):
    return {name.strip() for name in text.split(",")}


FOR_ANYONE = names(
    """/turn, /scope, /roll, /help, /play, /say, /battle start, /battle status, /battle recap,
    /battle settings, /battle history, /battle export, /battle replay, /initiative show,
    /gm house-rule, /scenario show, /scenario delete, /ship import, /ship new, /ship edit,
    /ship show, /ship list, /ship export, /ship share, /ship delete, /ship art, /ship launch,
    /ship board, /ship leave, /me crew, /me import, /me settings, /me away, /me back, /me waiting,
    /me forget, take_turn, plan_ahead, joined, seats, seat_taken, ship_brought, play_joined, played,
    scoped, status_page, recapped, rolls, replayed, history_page, helped, picked, form_again,
    listed, pasted, import_page, fill_in, filled_in, kept, ship_deleted, art_removed, edit_ship,
    edit_entry, edit_form, edit_save, edit_remove, edit_restore, character_asked, character_pasted,
    figure_chosen, figures_opened, figures_corrected, forgotten, looked_up,
    character_shown, skill_asked, skill_given, own_action_asked, own_action_given,
    own_action_picked, own_action_deleted, /me skill, /me action, whisper_read"""
)
FOR_PLAYERS = {f"/{command}" for rules in RULE_SETS.values() for command in rules.actions} | names(
    """/done, /undo, /initiative roll, /orders queue, /orders show, /orders clear, /battle resume,
    /ship keep, rolled_initiative, opened_with, opened, chose, confirmed, suggested, ended_turn,
    end_confirmed, undone, words_asked, said, why_not, answered, answer_confirmed, finished,
    finish_confirmed, planning, planned, plan_suggested, line_asked, line_planned, unplanned,
    keep_ship, keep_that_ship, plan_flown, plan_confirmed, plan_kept, move_kept,
    kept_move_confirmed, plan_closed, plan_hurried, fallback_chosen, plan_dropped, seat_opened"""
)
FOR_KEEPERS = names(
    """/ship repair, /ship log, /ship recall, /ship crew, repair_panel, repaired, logged,
    crew_panel, ship_change_undone"""
)
FOR_THE_OWNER = names("/ship retire, retired, crew_dismissed, heir_picked, handed_over")
FOR_THE_HOST = names(
    """/battle pause, /battle end, /initiative close, /gm skip, /battle unseat, /battle play-out,
    begun, ended, ended_for_good, friend_skipped, unseating, unseated, played_out"""
)
"""A declaration that is in none of these lists must be the GM's alone."""


@pytest.fixture
def handed_over(club):
    """Ann's kept ship, with Ben aboard, in a battle that its first GM has handed to Cat."""
    club.start()
    club.command(OWNER, "ship launch", ship="freighter", callsign="B1", name="Wren")
    club.command(CREW, "ship board", ship="B1")
    club.command(FORMER_GM, "gm cogm", user=PRESENT_GM, change="hand-over")
    club.command(OWNER, "ship keep")
    return club


def admits(declared, context, *args, **given):
    try:
        replace(declared, handler=_stand_in(declared.handler)).run(context, *args, **given)
    except Illegal:
        return False
    return True


def _stand_in(handler):
    def stand_in(*_, **__):
        return Reply()

    stand_in.__wrapped__ = handler
    return stand_in


def open_to(club, user):
    context = Context(club.referee, club.caller(user))
    kept = club.store.kept.named(club.place.guild, "Wren")
    values = {"game": club.game.id, "ship": kept.id if kept else 0}
    commands = {f"/{path}" for path, c in COMMANDS.items() if admits(c, context, ship="Wren")}
    return commands | {
        name
        for name, each in TAPS.items()
        if admits(each, context, *(values.get(parameter, 0) for parameter in each.parameters))
    }


@pytest.mark.parametrize(
    ("user", "expected"),
    [
        (STRANGER, FOR_ANYONE),
        (FORMER_GM, FOR_ANYONE),
        (CREW, FOR_ANYONE | FOR_PLAYERS | FOR_KEEPERS),
        (OWNER, FOR_ANYONE | FOR_PLAYERS | FOR_KEEPERS | FOR_THE_OWNER | {"crew_admitted"}),
    ],
    ids=["stranger", "former GM", "player", "owner"],
)
def test_each_person_is_admitted_to_exactly_what_is_theirs(handed_over, user, expected):
    assert open_to(handed_over, user) == expected


def test_the_gm_is_refused_only_what_is_an_owners_or_a_managers(handed_over):
    every = {f"/{path}" for path in COMMANDS} | set(TAPS)
    assert every - open_to(handed_over, PRESENT_GM) == FOR_THE_OWNER | {"/gm takeover"}


def test_with_no_gm_the_host_moves_the_fight_on_and_nobody_overrules(club):
    club.command(ANN, "play")
    TAPS["play_joined"].run(Context(club.referee, club.caller(BEN)), club.game.id)
    assert open_to(club, ANN) == FOR_ANYONE | FOR_PLAYERS | FOR_THE_HOST
    assert open_to(club, BEN) == FOR_ANYONE | FOR_PLAYERS
    assert open_to(club, STRANGER) == FOR_ANYONE


@pytest.mark.parametrize("user", [STRANGER, OWNER, FORMER_GM])
def test_what_anyone_may_look_at_only_the_gm_changes(handed_over, user):
    changes = [("battle settings", option.name) for option in COMMANDS["battle settings"].options]
    for path, option in [*changes, ("gm house-rule", "name"), ("undo", "redo")]:
        mine, gms = (
            Context(handed_over.referee, handed_over.caller(u)) for u in (user, PRESENT_GM)
        )
        assert not admits(COMMANDS[path], mine, **{option: 1})
        assert admits(COMMANDS[path], gms, **{option: 1})


def test_autocomplete_tells_nothing_to_someone_whom_the_command_would_refuse(handed_over):
    context, mine = (
        Context(handed_over.referee, handed_over.caller(CREW)),
        open_to(handed_over, CREW),
    )
    refused = [c for c in COMMANDS.values() if f"/{c.path}" not in mine | FOR_THE_OWNER]
    completed = [(c, option) for c in refused for option in c.options if option.complete]
    assert len(completed) > 30
    assert [c.path for c, option in completed if suggestions(context, c, option, "")] == []


@pytest.mark.parametrize("declare", [slash("new", "About", None), tap("new", None)])
def test_a_declaration_that_names_nobody_does_not_load(declare):
    with pytest.raises(TypeError):
        declare(lambda context: Reply())
