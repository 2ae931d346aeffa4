"""/me import: a pasted character, shown beside the words that it was read from, and corrected."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from bot.features.characters import PANEL, roster
from bot.features.characters.sheet import character_names, character_sheet
from bot.present.text import clip, safe, small
from bot.ui.asking import form
from bot.ui.context import Context
from bot.ui.declare import Option, slash, tap
from bot.ui.links import Link
from bot.ui.paging import IN_A_ROW, in_rows
from bot.ui.reply import Button, ButtonStyle, FormField, Reply
from bot.ui.who import Who
from rules.engine.errors import Illegal
from rules.engine.words import spaced
from rules.importing.character_file import Figure, read_figures, read_sheet, write_figures, written

_ROOM_FOR_REMARKS = 1900
_LONGEST_QUOTATION = 90
_MOST_OFFERS = 2 * IN_A_ROW


class _Import(NamedTuple):
    """What was read, which is kept as a draft while it may be corrected."""

    name: str
    figures: Mapping[str, Figure]

    @staticmethod
    def load(context: Context, draft: int) -> "_Import":
        name, figures = context.read_draft(draft)
        if name not in context.me.profile.characters:
            raise Illegal("That character has been deleted. Paste it into /me import again.")
        return _Import(name, {key: Figure(*figure) for key, figure in figures.items()})


@PANEL.button("Paste a sheet", "Reads your character's skills from a sheet or a stat block")
@tap(Link.IMPORT_CHARACTER, Who.ANYONE)
@slash(
    "me import",
    "Paste your character's skills from a sheet or a stat block",
    Who.ANYONE,
    Option("name", "Whose they are, if the text does not say", complete=character_names),
)
def import_(context: Context, *, name: str = "") -> Reply:
    fields = [
        FormField("text", "Skills, or the whole stat block", long=True),
        FormField("name", "Name (optional)", name, required=False),
    ]
    return form(context, "Import a character", read_character.id(), fields)


@tap("character_pasted", Who.ANYONE)
def read_character(context: Context, *, answers: Mapping[str, str]) -> Reply:
    sheet = context.opened(read_sheet, answers["text"])
    name = answers.get("name", "").strip() or sheet.name
    notes = [clip(safe(" ".join(sheet.unclear)), 400)] if sheet.unclear else []
    if sheet.unused:
        notes.append(small(clip(f"Not used: {safe(', '.join(sheet.unused))}", 400)))
    return _saved(context, _Import(name, sheet.figures), sheet.skills, notes)


@tap("figure_chosen", Who.ANYONE)
def choose_figure(context: Context, draft: int, key: str, value: int) -> Reply:
    return replace(_saved(context, _Import.load(context, draft), {key: value}, []), replace=True)


@PANEL.button("Correct", "Opens the figures that I have read, for you to change")
@tap("figures_opened", Who.ANYONE)
def open_figures(context: Context, draft: int) -> Reply:
    read = _Import.load(context, draft)
    skills = context.me.profile.characters[read.name]
    untaken = [f"{spaced(key)}:" for key in read.figures if key not in skills]
    text = "\n".join([write_figures(skills), *untaken])
    field = FormField("text", "Change, add or delete any line", text, long=True, required=False)
    return form(context, "Correct the figures", correct_figures.id(draft), [field])


@tap("figures_corrected", Who.ANYONE)
def correct_figures(context: Context, draft: int, *, answers: Mapping[str, str]) -> Reply:
    given = context.opened(read_figures, answers.get("text", ""))
    read = _Import.load(context, draft)
    deleted = dict.fromkeys(context.me.profile.characters[read.name])
    return replace(_saved(context, read, deleted | given, []), replace=True)


def _saved(
    context: Context, read: _Import, changes: Mapping[str, int | None], notes: list[str]
) -> Reply:
    before = context.me.profile
    profile = roster.set_character(context.referee, context.caller, read.name, changes).profile
    name = profile.current(context.caller.place.guild)
    skills, were = profile.characters[name], before.characters.get(name, {})
    # What a person has corrected no longer comes from the pasted words.
    figures = {key: f for key, f in read.figures.items() if f.value == skills.get(key)}
    remarks = _sources(figures)
    for key, value in skills.items():
        if were.get(key, value) != value:
            remarks[key] = f" (was {written(key, were[key])}){remarks.get(key, '')}"
    draft = context.keep_draft(_Import(name, figures))
    offers = [
        Button(f"Make {spaced(key)} {written(key, value)}", choose_figure.id(draft, key, value))
        for key, figure in figures.items()
        for value in figure.others
    ][:_MOST_OFFERS]
    doubtful = any(figure.doubt or figure.value is None for figure in figures.values())
    style = ButtonStyle.MAIN if doubtful else ButtonStyle.PLAIN
    rows = [*in_rows(offers), [Button("Correct", open_figures.id(draft), style)]]
    sheet = character_sheet(context, remarks, notes)
    return replace(sheet, rows=[*rows, *sheet.rows[:1]])


def _sources(figures: Mapping[str, Figure]) -> dict[str, str]:
    """Of a long sheet, each is cut short so that all fit one message."""
    room = _ROOM_FOR_REMARKS // max(1, len(figures))
    sources = {}
    for key, figure in figures.items():
        words = clip(safe(figure.words), min(_LONGEST_QUOTATION, room - 20))
        source = (
            f"**a guess** from “{words}”: {figure.doubt}" if figure.doubt else f"from “{words}”"
        )
        sources[key] = f" · {clip(source, room)}"
    return sources
