"""/me crew and /me import: a person's characters."""

from collections.abc import Mapping, Sequence

from bot.chat.asking import form
from bot.chat.context import Context
from bot.chat.declare import Kind, Option, slash, tap
from bot.chat.reply import FormField, Reply
from bot.present.text import clip, safe, small
from bot.referee import characters
from rules.character_sheet import SKILLS, read_sheet
from rules.engine.words import spaced
from storage.records import Profile


def _profile(context: Context) -> Profile:
    return context.referee.store.people.find(context.caller.user).profile


def _characters(context: Context) -> Mapping[str, str]:
    return {name: name for name in _profile(context).characters}


def _figure(key: str, value: int) -> str:
    return ("no", "yes")[value] if SKILLS[key].flag else str(value)


def _character_sheet(
    context: Context, were: Mapping[str, int] = {}, more: Sequence[str] = ()
) -> Reply:
    profile = _profile(context)
    if not (current := profile.current(context.caller.place.guild)):
        return Reply(
            "You have no character, so you roll as the ship's crew. "
            "Paste one into /me import, or give /me crew some figures."
        )
    lines = [f"**{safe(current)}**"]
    for key, value in profile.characters[current].items():
        change = f" (was {_figure(key, were[key])})" if were.get(key, value) != value else ""
        lines.append(f"- {spaced(key)}: {_figure(key, value)}{change}")
    lines += [*more, small("For anything else you roll as the ship's crew.")]
    if others := [safe(name) for name in profile.characters if name != current]:
        lines.append(small(f"Your other characters: {', '.join(others)}"))
    return Reply("\n".join(lines))


@slash(
    "me crew",
    "Your character's bonuses, ranks and feats",
    Option("name", "Which character; a new name makes a new one", complete=_characters),
    *(
        Option(key, s.about, Kind.FLAG if s.flag else Kind.NUMBER, low=s.low, high=s.high)
        for key, s in SKILLS.items()
        if s.typed
    ),
    Option("delete", "Delete this character", Kind.FLAG),
)
def crew(context: Context, name: str = "", delete: bool = False, **given: int) -> Reply:
    referee, caller = context.referee, context.caller
    if delete:
        characters.delete_character(referee, caller, name)
    elif name or given:
        characters.set_character(referee, caller, name, {k: int(v) for k, v in given.items()})
    return _character_sheet(context)


@slash(
    "me import",
    "Paste your character's skills from a sheet or a stat block",
    Option("name", "Whose they are, if the text does not say", complete=_characters),
)
def import_(context: Context, name: str = "") -> Reply:
    fields = [
        FormField("text", "Skills, or the whole stat block", long=True),
        FormField("name", "Name (optional)", name, required=False),
    ]
    return form(context, "Import a character", read_character.id(), fields)


@tap("character_pasted")
def read_character(context: Context, *, answers: Mapping[str, str]) -> Reply:
    sheet, before = read_sheet(answers["text"]), _profile(context)
    name = answers.get("name", "").strip() or sheet.name
    profile = characters.set_character(context.referee, context.caller, name, sheet.skills).profile
    notes = [clip(safe(" ".join(sheet.unclear)), 700)] if sheet.unclear else []
    if sheet.unused:
        notes.append(small(clip(f"Not needed in a fight: {safe(', '.join(sheet.unused))}", 500)))
    notes.append(small("/me crew changes any figure."))
    were = before.characters.get(profile.current(context.caller.place.guild), {})
    return _character_sheet(context, were, notes)
