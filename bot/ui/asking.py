"""Asking for more: a picker for an argument with several values, and forms."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.present.text import clip, safe
from bot.referee.kept_ships import InPlay
from bot.referee.referee import Caller, Referee
from bot.ui.completing import as_values
from bot.ui.context import Context
from bot.ui.declare import COMMANDS, OptionType, Slash, run_tap, tap
from bot.ui.panels import SEVERAL
from bot.ui.reply import MENU_OPTIONS, Button, ButtonStyle, Form, FormField, Menu, MenuEntry, Reply
from bot.ui.who import Who
from rules.engine.errors import Ambiguous, Illegal, Refusal
from storage.errors import Repeated

_MENUS = 5


def refused(refusal: Refusal) -> Reply:
    where = f" <#{refusal.channel}>" if isinstance(refusal, InPlay) and refusal.channel else ""
    return Reply(clip(safe(" ".join(str(refusal).split())), 1900) + where)


def fitted(refusal: Refusal, referee: Referee, caller: Caller) -> Refusal:
    """Advice to turn to the GM is kept from a table that has none."""
    if not refusal.gm_cure:
        return refusal
    game = referee.store.games.in_channel(caller.place.channel)
    without_gm = game and not (game.table.gms or game.table.ended)
    return Illegal(refusal.reason, refusal.cure) if without_gm else refusal


def run_command(context: Context, command: Slash, typed: Mapping[str, Any]) -> Reply:
    reply = _run(context, command, as_values(context, command, typed))
    secret = any(option.secret and option.name in typed for option in command.options)
    return replace(reply, apart=True) if secret and reply.public else reply


def _run(context: Context, command: Slash, given: Mapping[str, Any]) -> Reply:
    try:
        return command.run(context, **given)
    except Ambiguous as question:
        if all(option.name != question.parameter for option in command.options):
            raise
        return _picker(context, command, given, question)


def _users(command: Slash, given: Mapping[str, Any]) -> list[str]:
    return [o.name for o in command.options if o.kind is OptionType.USER and o.name in given]


def _picker(
    context: Context, command: Slash, given: Mapping[str, Any], question: Ambiguous
) -> Reply:
    # A draft holds people's numbers: Discord ids stay in their one table.
    kept = {**given, **{name: context.person(given[name]).id for name in _users(command, given)}}
    game = context.store.games.id_in(context.caller.place.channel)
    draft = context.keep_picker([command.path, kept, question.parameter, game])
    entries = [MenuEntry(*option) for option in question.options]
    starts = range(0, len(entries), MENU_OPTIONS)[:_MENUS]
    menus = [Menu("Pick one", pick.id(draft, i), entries[i : i + MENU_OPTIONS]) for i in starts]
    return replace(refused(question), rows=menus, replace=True)


@tap("picked", Who.ANYONE)
def pick(context: Context, draft: int, _menu: int, value: str) -> Reply:
    # However often a picker is used, it is one request.
    store, request = context.store, f"draft {draft}"
    if store.games.has_done(request):
        raise Repeated
    path, given, parameter, *game = context.read_draft(draft)
    if game != [store.games.id_in(context.caller.place.channel)]:
        raise Illegal("That picker is out of date. Give the command again.")
    command = COMMANDS[path]
    for name in _users(command, given):
        person = context.numbered(given.pop(name))
        given |= {name: person.discord_id} if person else {}
    once = replace(context, caller=context.caller._replace(request=request))
    reply = _run(once, command, {**given, parameter: value})
    store.drafts.discard(draft)
    return reply


def form(context: Context, title: str, tap_id: str, fields: Sequence[FormField]) -> Reply:
    """Open a form. Its tap is given what was typed as `answers`."""
    return Reply(form=Form(title, context.keep_draft([title, tap_id, fields]), fields))


def behind_a_button(reply: Reply) -> Reply:
    """The same reply, with a button in place of any form."""
    if not reply.form:
        return reply
    button = reopen_form.button(reply.form.draft)
    text = reply.text or f"**{safe(reply.form.title)}**"
    return replace(reply, text=text, rows=[[button], *reply.rows], form=None)


def submit(context: Context, draft: int, answers: Mapping[str, str]) -> Reply:
    """A refused form can be opened again with what was typed, so that nothing is lost."""
    title, tap_id, stored = context.read_draft(draft)
    try:
        return run_tap(context, tap_id, answers=answers)
    except Refusal as refusal:
        fields = [FormField(*field)._replace(value=answers.get(field[0], "")) for field in stored]
        again = reopen_form.id(context.keep_draft([title, tap_id, fields]))
        told = refused(fitted(refusal, context.referee, context.caller))
        return replace(told, rows=[[Button("Try again", again)]])


@SEVERAL.button("Fill in", "Opens a form for what must be typed", ButtonStyle.MAIN)
@SEVERAL.button("Try again", "Opens the form again, with what you typed")
@tap("form_again", Who.ANYONE)
def reopen_form(context: Context, draft: int) -> Reply:
    title, _, stored = context.read_draft(draft)
    return Reply(form=Form(title, draft, [FormField(*field) for field in stored]))
