"""/me: a person's characters, with any skill, and actions of their own for a GM to allow."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.features.characters import roster
from bot.features.characters.sheet import character_names, character_sheet, own_actions
from bot.present.text import clip, mention, safe, small
from bot.referee.viewpoint import cast_of
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash
from bot.ui.links import Link
from bot.ui.reply import Button, ButtonStyle, Document, Reply
from bot.ui.who import Who
from rules.engine.errors import Malformed
from rules.engine.scenario import writing
from rules.engine.scenario.entries import MAX_ACTION_NAME, MAX_TEXT, ActionEntry
from rules.engine.state.names import fold, match
from rules.engine.state.pieces import MAX_AMOUNT
from rules.importing.character_file import SKILLS, write_figures
from rules.registry import RULE_SETS

_LINE = 200


@slash(
    "me crew",
    "Your character's bonuses, ranks and feats",
    Who.ANYONE,
    Option("name", "Which character; a new name makes a new one", complete=character_names),
    *(
        Option(
            key, s.about, OptionType.FLAG if s.flag else OptionType.NUMBER, low=s.low, high=s.high
        )
        for key, s in SKILLS.items()
        if s.typed
    ),
    Option("delete", "Delete this character", OptionType.FLAG),
)
def crew(context: Context, name: str = "", delete: bool = False, **given: int) -> Reply:
    referee, caller = context.referee, context.caller
    if delete:
        kept = context.me.profile.actions
        gone = roster.delete_character(referee, caller, name)
        sheet = character_sheet(context)
        told = f"**{safe(gone.name)}** is deleted. To undo that, paste this file into /me import."
        figures = f"Name: {gone.name}\n{write_figures(gone.skills)}\n"
        if actions := kept.get(gone.name):
            told += " Give /me action its actions again:"
            told += "".join(f"\n- {safe(clip(str(each), _LINE))}" for each in actions)
        saved = Document("character.txt", figures.encode())
        return replace(sheet, text=f"{told}\n{sheet.text}", document=saved)
    if name or given:
        roster.set_character(referee, caller, name, {k: int(v) for k, v in given.items()})
    return character_sheet(context)


def _skills(context: Context) -> Mapping[str, str]:
    """Those of this channel's rules, or else of all."""
    here = context.store.games.rules_in(context.caller.place.channel)
    sets = [RULE_SETS[here]] if here else RULE_SETS.values()
    labels: dict[str, str] = {}
    for key, label in (skill for rules in sets for skill in rules.check_skills.items()):
        labels[key] = label if labels.get(key, label) == label else f"{labels[key]} or {label}"
    return labels


@slash(
    "me skill",
    "Your character's bonus in any skill that a GM's action may call for",
    Who.ANYONE,
    Option("skill", "Which", required=True, complete=_skills),
    Option("bonus", "Leave it out to roll as the ship's crew", OptionType.NUMBER, low=-20, high=99),
)
def set_skill(context: Context, skill: str, bonus: int | None = None) -> Reply:
    key = match(skill, _skills(context), "skill")
    roster.set_character(context.referee, context.caller, "", {key: bonus})
    return character_sheet(context)


@slash(
    "me action",
    "Keep a spell or a class ability on your character, and ask the GM to allow it",
    Who.ANYONE,
    Option(
        "name",
        "As your cockpit will offer it; a new name makes a new one",
        required=True,
        complete=lambda context: {name: name for name in own_actions(context)},
        high=MAX_ACTION_NAME,
    ),
    Option("skill", "What is rolled", complete=_skills),
    Option("dc", "What the roll must reach", OptionType.NUMBER, low=1, high=MAX_AMOUNT),
    Option(
        "effect",
        "+2 attacks, target -2 defense 2 rounds, damage 2d6, repair 1d8, or words to narrate",
        high=MAX_TEXT,
    ),
    Option("times", "Its uses in each battle; 0 for no limit", OptionType.NUMBER, high=MAX_AMOUNT),
    Option("delete", "Take it off your character", OptionType.FLAG),
)
def action(context: Context, name: str, delete: bool = False, **given: Any) -> Reply:
    referee, caller, kept = context.referee, context.caller, own_actions(context)
    earlier = next((each for each in kept.values() if fold(each.name) == fold(name)), None)
    if delete:
        if not earlier:
            raise Malformed(f"Your character has no action called “{name}”. See /me crew.")
        roster.set_action(referee, caller, name, None)
        sheet = character_sheet(context)
        return replace(sheet, text=f"{small(f'Deleted: {safe(str(earlier))}')}\n{sheet.text}")
    if not (earlier or {"skill", "dc"} <= given.keys()):
        raise Malformed(f"“{name}” is a new action, so give its skill and its DC.")
    if "skill" in given:
        given["skill"] = match(given["skill"], _skills(context), "skill")
    entry = ActionEntry(**{**(dict(earlier) if earlier else {"name": name}), **given})
    writing.check_action(entry)
    me = roster.set_action(referee, caller, name, entry)
    if not ((game := context.running) and game.table.gms and me.id in cast_of(game)):
        return character_sheet(context)
    allow = Button("Allow (GM)", Link.ALLOW.id(game.id, me.id, entry.mark), ButtonStyle.MAIN)
    who = safe(me.profile.playing(caller.place.guild).name) or mention(caller.user)
    return Reply(f"{who} asks the GM to allow **{safe(str(entry))}**", [[allow]], public=True)
