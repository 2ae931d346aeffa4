"""Importing ships: showing them as understood, and asking about gaps and name clashes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.features.hangar import PANEL
from bot.present import cards
from bot.present.text import safe
from bot.referee.hangar import Clash, Hangar, NameTaken
from bot.ui import asking, hooks, ship_files
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash, tap
from bot.ui.hooks import Arrived
from bot.ui.paging import paged
from bot.ui.reply import FORM_FIELDS, Button, ButtonStyle, Document, FormField, Reply
from bot.ui.ship_files import Annex, document, with_art
from bot.ui.who import Who
from rules.engine.state.design import Design
from rules.engine.words import counted
from rules.importing.reading import Ask, Incomplete, Reading
from rules.importing.ship_file import decode, has_annex, read_ships
from storage.art import Bearer


@slash(
    "ship import",
    "Read ships from a file, or from text that you paste",
    Who.ANYONE,
    Option("file", "A stat block, a Foundry actor or an exported ship", OptionType.FILE),
    Option("name", "What to call it"),
)
def import_(context: Context, file: bytes | None = None, name: str = "") -> Reply:
    if file is None:
        fields = [
            FormField("text", "Stat block", long=True),
            FormField("name", "Name (optional)", name, required=False),
        ]
        return asking.form(context, "Import a ship", read_paste.id(), fields)
    return bring_in(context, file, {"name": name})


def bring_in(
    context: Context, source: bytes | str, answers: Mapping[str, str], clash: Clash | None = None
) -> Reply:
    """Nothing is kept while a question is open, unless a `clash` policy says to go ahead."""
    text = decode(source)

    def draft(asks: Sequence[Ask] = ()) -> int:
        return context.keep_draft([text, answers, asks])

    try:
        readings = context.opened(read_ships, text, answers)
    except Incomplete as gap:
        return Reply(safe(str(gap)), [[fill_in.button(draft(gap.asks))]], replace=True)
    if not clash and (asks := [each for reading in readings for each in reading.asks]):
        waiting = draft(asks)
        buttons = [fill_in.button(waiting), keep.button(waiting, Clash.REFUSE)]
        questions = [f"- {safe(each.question)}" for each in asks[:FORM_FIELDS]]
        return _shown(
            context, ["**Not kept yet: something is missing.**", *questions], readings, buttons
        )
    annexes = context.opened(ship_files.read_annexes, text) if has_annex(text) else []
    designs = [reading.design for reading in readings]

    def ask(question: str) -> Reply:
        return _clashing(question, draft())

    if len(readings) == 1:
        arrived = Arrived(readings[0], annexes[0] if annexes else Annex(), clash, ask)
        if taken_elsewhere := hooks.SHIP_IMPORT(context, arrived):
            return taken_elsewhere[0]
    hangar = context.hangar()
    replaced = _files_of(context, hangar, designs) if clash is Clash.REPLACE else None
    try:
        designs = hangar.keep(designs, clash or Clash.REFUSE, art=[a.art for a in annexes])
    except NameTaken as taken:
        return ask(f"{safe(str(taken))} Nothing has changed yet.")
    named = [
        Reading(design, reading.notes) for design, reading in zip(designs, readings, strict=True)
    ]
    heading = (
        f"**Imported {counted(len(named), 'ship')}.** Check the figures; /ship edit changes them."
    )
    notes = ["The file has what was replaced."] if replaced else []
    if len(readings) > 1 and any(annex.record for annex in annexes):
        notes.append("⚠ A retired ship comes back with its log only if its file is imported alone.")
    return replace(_shown(context, [heading, *notes], named, []), document=replaced)


def _files_of(context: Context, hangar: Hangar, designs: Sequence[Design]) -> Document | None:
    """The ships that these would replace, joined in one file."""
    files = [
        document(hangar.design(ship), with_art(context.store, Bearer(ship=ship.id)))
        for ship in hangar.namesakes(designs)
    ]
    return Document("replaced.toml", b"\n".join(file.content for file in files)) if files else None


def _clashing(text: str, waiting: int) -> Reply:
    buttons = [
        Button("Replace", keep.id(waiting, Clash.REPLACE), ButtonStyle.DANGER),
        Button("Keep both", keep.id(waiting, Clash.KEEP_BOTH)),
    ]
    return Reply(text, [buttons], replace=True)


def _shown(
    context: Context, lines: list[str], readings: Sequence[Reading], buttons: list[Button]
) -> Reply:
    for reading in readings:
        name, rules, *figures = cards.design(reading.design)
        lines += [name, rules, *(f"⚠ {safe(note)}" for note in reading.notes), *figures]
    return import_page.run(
        context, context.keep_draft([lines, [button[:2] for button in buttons]]), 0
    )


@tap("import_page", Who.ANYONE)
def import_page(context: Context, draft: int, page: int) -> Reply:
    lines, buttons = context.read_draft(draft)
    reply = paged(lines, page, lambda to: import_page.id(draft, to))
    return replace(reply, rows=[*reply.rows, [Button(*button) for button in buttons]])


@tap("pasted", Who.ANYONE)
def read_paste(context: Context, *, answers: Mapping[str, str]) -> Reply:
    return bring_in(context, answers["text"], {"name": answers.get("name", "")})


@PANEL.button("Fill in", "Opens a form for what the ship lacks", ButtonStyle.MAIN)
@tap("fill_in", Who.ANYONE)
def fill_in(context: Context, draft: int) -> Reply:
    *_, asks = context.read_draft(draft)
    fields = [FormField(key, question) for key, question in asks[:FORM_FIELDS]]
    return asking.form(context, "What is missing", read_answers.id(draft), fields)


@tap("filled_in", Who.ANYONE)
def read_answers(context: Context, draft: int, *, answers: Mapping[str, str]) -> Reply:
    text, earlier, _ = context.read_draft(draft)
    return bring_in(context, text, {**earlier, **answers})


@PANEL.button("Keep as shown", "Saves the ship as I have read it")
@PANEL.button("Replace", "Puts the new one in the place of its namesake")
@PANEL.button("Keep both", "Saves the new one beside its namesake")
@tap("kept", Who.ANYONE)
def keep(context: Context, draft: int, clash: str) -> Reply:
    text, answers, _ = context.read_draft(draft)
    reply = bring_in(context, text, answers, Clash(clash))
    context.store.drafts.discard(draft)
    return reply
