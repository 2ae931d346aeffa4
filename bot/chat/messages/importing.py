"""Importing ships: showing them as understood, and asking about gaps and name clashes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.chat import asking
from bot.chat.context import Context
from bot.chat.declare import tap
from bot.chat.messages import kept, refits
from bot.chat.messages.parts import paged
from bot.chat.messages.ship_files import document
from bot.chat.reply import FORM_FIELDS, Button, ButtonStyle, Document, FormField, Reply
from bot.present import cards
from bot.present.text import safe
from bot.referee import ship_files
from bot.referee.campaign.dock import Dock
from bot.referee.hangar import Clash, Hangar, NameTaken
from bot.referee.ship_files import Annex, with_art
from rules.engine.state.design import Design
from rules.engine.words import counted
from rules.importing.reading import Ask, Incomplete, Reading
from rules.shipfile import decode, has_annex, read_ships
from storage.art import Bearer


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
        return Reply(
            safe(str(gap)),
            [[Button("Fill in", fill_in.id(draft(gap.asks)), ButtonStyle.MAIN)]],
            replace=True,
        )
    if not clash and (asks := [ask for reading in readings for ask in reading.asks]):
        waiting = draft(asks)
        buttons = [
            Button("Fill in", fill_in.id(waiting), ButtonStyle.MAIN),
            Button("Keep as shown", keep.id(waiting, Clash.REFUSE)),
        ]
        questions = [f"- {safe(ask.question)}" for ask in asks[:FORM_FIELDS]]
        return _shown(
            context, ["**Not kept yet: something is missing.**", *questions], readings, buttons
        )
    annexes = context.opened(ship_files.read_annexes, text) if has_annex(text) else []
    first, *others = designs = [reading.design for reading in readings]
    referee, caller = context.referee, context.caller
    dock = None if others else Dock.mine_called(referee, caller, first.name)
    if dock and clash is Clash.REPLACE:
        was = document(dock.kept.ship.design, Annex())
        return replace(refits.refit(context, dock, first), document=was)
    if dock and clash is not Clash.KEEP_BOTH:
        return _clashing(refits.offer(dock, readings[0]), draft())
    if annexes and (record := annexes[0].record) and not (others or dock):
        dock = ship_files.restore(referee, caller, first, record, annexes[0].art)
        return kept.panel(dock, "**Back from retirement,** with its log.")
    hangar = Hangar(referee, caller)
    replaced = _files_of(context, hangar, designs) if clash is Clash.REPLACE else None
    try:
        designs = hangar.keep(designs, clash or Clash.REFUSE, art=[a.art for a in annexes])
    except NameTaken as taken:
        return _clashing(f"{safe(str(taken))} Nothing has changed yet.", draft())
    named = [
        Reading(design, reading.notes) for design, reading in zip(designs, readings, strict=True)
    ]
    heading = (
        f"**Imported {counted(len(named), 'ship')}.** Check the figures; /ship edit changes them."
    )
    notes = ["The file has what was replaced."] if replaced else []
    if others and any(annex.record for annex in annexes):
        notes.append("⚠ A retired ship comes back with its log only if its file is imported alone.")
    return replace(_shown(context, [heading, *notes], named, []), document=replaced)


def _files_of(context: Context, hangar: Hangar, designs: Sequence[Design]) -> Document | None:
    """The ships that these would replace, joined in one file."""
    files = [
        document(hangar.design(ship), with_art(context.referee.store, Bearer(ship=ship.id)))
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
    return import_page.handler(
        context, context.keep_draft([lines, [button[:2] for button in buttons]]), 0
    )


@tap("import_page")
def import_page(context: Context, draft: int, page: int) -> Reply:
    lines, buttons = context.read_draft(draft)
    reply = paged(lines, page, lambda to: import_page.id(draft, to))
    return replace(reply, rows=[*reply.rows, [Button(*button) for button in buttons]])


@tap("pasted")
def read_paste(context: Context, *, answers: Mapping[str, str]) -> Reply:
    return bring_in(context, answers["text"], {"name": answers.get("name", "")})


@tap("fill_in")
def fill_in(context: Context, draft: int) -> Reply:
    *_, asks = context.read_draft(draft)
    fields = [FormField(key, question) for key, question in asks[:FORM_FIELDS]]
    return asking.form(context, "What is missing", read_answers.id(draft), fields)


@tap("filled_in")
def read_answers(context: Context, draft: int, *, answers: Mapping[str, str]) -> Reply:
    text, earlier, _ = context.read_draft(draft)
    return bring_in(context, text, {**earlier, **answers})


@tap("kept")
def keep(context: Context, draft: int, clash: str) -> Reply:
    text, answers, _ = context.read_draft(draft)
    reply = bring_in(context, text, answers, Clash(clash))
    context.referee.store.drafts.discard(draft)
    return reply
