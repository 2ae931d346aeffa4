"""A person's present character, with its figures and the taps that change them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.features.characters import PANEL, roster
from bot.present.text import MESSAGE, clip, fit, safe, small
from bot.ui.asking import form
from bot.ui.context import Context
from bot.ui.declare import COMMANDS, tap
from bot.ui.links import Link
from bot.ui.panels import BOARD
from bot.ui.reply import FormField, Menu, MenuEntry, Reply, Row
from bot.ui.walk import filled_in
from bot.ui.who import Who
from rules.engine.scenario.entries import ActionEntry
from rules.engine.words import spaced
from rules.importing.character_file import written

_LINE = 120
_SKILL = (
    FormField("skill", "Skill", hint="Such as Spot or Mysticism"),
    FormField("bonus", "Bonus", required=False, hint="Leave it empty to roll as the crew"),
)
_ACTION = (
    FormField("name", "Name", hint="As your cockpit will offer it"),
    FormField("skill", "Skill", hint="Such as Mysticism"),
    FormField("dc", "DC"),
    FormField("effect", "Effect", required=False, hint="+2 attacks, damage 2d6, or words"),
    FormField("times", "Uses in each battle", "0", hint="Or 0 for no limit"),
)


def character_names(context: Context) -> Mapping[str, str]:
    return {name: name for name in context.me.profile.characters}


def own_actions(context: Context) -> dict[str, ActionEntry]:
    profile = context.me.profile
    kept = profile.actions.get(roster.character_meant(context.referee, context.caller, profile), ())
    return {each.name: each for each in kept}


@BOARD.button("My character", "Under Pick a seat, reads your skills from a pasted sheet")
@tap(Link.CHARACTER, Who.ANYONE)
def show(context: Context) -> Reply:
    return character_sheet(context)


def character_sheet(
    context: Context, remarks: Mapping[str, str] = {}, notes: Sequence[str] = ()
) -> Reply:
    """`remarks` stand beside the figures that they are keyed by."""
    profile = context.me.profile
    if not (current := profile.current(context.caller.place.guild)):
        return Reply(
            "You have no character, so you roll as the ship's crew. "
            "Paste one, or give /me crew some figures.",
            _rows(context),
        )
    lines = [f"**{safe(current)}**"]
    for key, value in profile.characters[current].items():
        lines.append(f"- {spaced(key)}: {written(key, value)}{remarks.get(key, '')}")
    lines += (f"- **Action** {safe(clip(str(a), _LINE))}" for a in profile.actions.get(current, ()))
    lines += [*notes, small("For anything else you roll as the ship's crew.")]
    if others := [safe(name) for name in profile.characters if name != current]:
        lines.append(small(f"Your other characters: {', '.join(others)}"))
    return Reply(fit(lines, MESSAGE, "…and more."), _rows(context))


def _rows(context: Context) -> list[Row]:
    buttons = [
        Link.IMPORT_CHARACTER.button(),
        ask_for_skill.button(),
        ask_for_action.button(),
    ]
    entries = [MenuEntry(name, name) for name in own_actions(context)]
    menus = [
        Menu("Change an action, or ask the GM for it…", change_action.id(), entries),
        Menu("Delete an action…", delete_action.id(), entries),
    ]
    return [buttons, *(menus if entries else ())]


@PANEL.button("Set a skill", "Sets your character's bonus in any skill")
@tap("skill_asked", Who.ANYONE)
def ask_for_skill(context: Context) -> Reply:
    return form(context, "Set a skill", set_skill.id(), _SKILL)


@tap("skill_given", Who.ANYONE)
def set_skill(context: Context, *, answers: Mapping[str, str]) -> Reply:
    command = COMMANDS["me skill"]
    return _in_place(command.run(context, **filled_in(command, _SKILL, answers)))


@PANEL.button("Add an action", "Keeps a spell or an ability on your character, for a GM to allow")
@tap("own_action_asked", Who.ANYONE)
def ask_for_action(context: Context) -> Reply:
    return change_action.run(context, "")


@tap("own_action_picked", Who.ANYONE)
def change_action(context: Context, name: str) -> Reply:
    kept = own_actions(context).get(name)
    boxes = [b._replace(value=str(getattr(kept, b.key))) for b in _ACTION] if kept else _ACTION
    return form(context, "A spell or an ability", set_action.id(), boxes)


@tap("own_action_given", Who.ANYONE)
def set_action(context: Context, *, answers: Mapping[str, str]) -> Reply:
    command = COMMANDS["me action"]
    return _in_place(command.run(context, **{"effect": "", **filled_in(command, _ACTION, answers)}))


@tap("own_action_deleted", Who.ANYONE)
def delete_action(context: Context, name: str) -> Reply:
    return _in_place(COMMANDS["me action"].run(context, name=name, delete=True))


def _in_place(reply: Reply) -> Reply:
    """A request to the GM is posted, and leaves the sheet where it is."""
    return replace(reply, replace=not reply.public)
