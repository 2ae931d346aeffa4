"""The panel of /ship edit: a ship's card, from which small forms change it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple
from zlib import crc32

from bot.chat import asking
from bot.chat.context import Context
from bot.chat.declare import tap
from bot.chat.messages import refits
from bot.chat.messages.parts import in_rows
from bot.chat.reply import Button, ButtonStyle, FormField, Menu, MenuEntry, Reply
from bot.present import cards
from bot.present.text import MESSAGE, fit, safe, small
from bot.referee.campaign.dock import Dock
from bot.referee.hangar import Hangar
from rules.engine.errors import Illegal
from rules.engine.state.design import Design
from rules.importing.editing import Editor, entries, has_room, title
from rules.shipfile import FORMS

_SHIP, _NEW = "", ""
"""As a roster, the ship itself. As an entry, one that is being added."""
_SAVED = "Saved. It counts from the next time that the ship is launched."
_KEPT = "k"
"""Stands before the number of a kept ship, in a button's id."""


class _Saved(NamedTuple):
    design: Design
    posts: Sequence[Reply] = ()


class _InHangar:
    def __init__(self, context: Context, number: int) -> None:
        self._hangar = Hangar(context.referee, context.caller)
        self._stored = self._hangar.own_by_id(number)
        self.design = self._hangar.design(self._stored)

    def save(self, design: Design) -> _Saved:
        return _Saved(self._hangar.keep([design], editing=self._stored)[0])


class _InDock:
    """Each change to a kept ship is a refit."""

    def __init__(self, context: Context, number: int) -> None:
        self._context = context
        self._dock = Dock.by_id(context.referee, context.caller, number)
        self._dock.require_free()
        self.design = self._dock.kept.ship.design

    def save(self, design: Design) -> _Saved:
        if design.name != self.design.name:
            raise Illegal(f"A kept ship keeps its name, {self.design.name}. Nothing was changed.")
        return _Saved(design, refits.refit(self._context, self._dock, design).postscripts)


class _Edited:
    """What a button stands for: a ship, one entry of a roster, or a new entry."""

    def __init__(self, context: Context, ship: str, roster: str = _SHIP, entry: str = _NEW) -> None:
        place = _InDock if ship.startswith(_KEPT) else _InHangar
        home = place(context, int(ship.removeprefix(_KEPT)))
        self.design, self.save = home.design, home.save
        self.index = None
        if entry != _NEW:
            if entry not in (marks := _marks(self.design, roster)):
                raise Illegal("The ship has changed since then. Open it again with /ship edit.")
            self.index = marks.index(entry)
        self.editor = Editor(FORMS[self.design.rules], self.design, roster, self.index)


def _titles(design: Design, roster: str) -> list[str]:
    return [title(FORMS[design.rules].rosters[roster], entry) for entry in entries(design, roster)]


def _marks(design: Design, roster: str) -> list[str]:
    """An entry's place, with a checksum so that an old button cannot reach another entry."""
    titles = _titles(design, roster)
    checksum = crc32("\n".join(titles).encode())
    return [f"{index}-{checksum:x}" for index in range(len(titles))]


def kept_key(number: int) -> str:
    return f"{_KEPT}{number}"


def panel(ship: int | str, design: Design, news: str = "") -> Reply:
    forms = FORMS[design.rules]
    rows = in_rows([Button(name, open_form.id(ship, name, _SHIP, _NEW)) for name in forms.sections])
    adding = []
    for key, roster in forms.rosters.items():
        listed = zip(_marks(design, key), _titles(design, key), entries(design, key), strict=True)
        if choices := [MenuEntry(mark, name, str(entry)) for mark, name, entry in listed]:
            rows.append(Menu(f"Change a {roster.noun}…", show_entry.id(ship, key), choices))
        if has_room(design, key):
            first = next(iter(roster.sections))
            adding.append(Button(f"Add a {roster.noun}", open_form.id(ship, first, key, _NEW)))
    card = fit(cards.design(design), MESSAGE - len(news), "The menus have the rest.")
    return Reply(
        f"{card}\n{small(news or 'Tap what you want to change.')}", [*rows, adding], replace=True
    )


def _entry_panel(ship: str, design: Design, roster: str, index: int, news: str = "") -> Reply:
    mark, sections = _marks(design, roster)[index], FORMS[design.rules].rosters[roster].sections
    lines = [
        f"### {safe(_titles(design, roster)[index])}",
        small(safe(design.name)),
        safe(str(entries(design, roster)[index])),
        small(news or "Tap what you want to change."),
    ]
    changing = [Button(name, open_form.id(ship, name, roster, mark)) for name in sections]
    leaving = [
        Button("Back to the ship", show_ship.id(ship), ButtonStyle.MAIN),
        Button("Remove", remove_entry.id(ship, roster, mark), ButtonStyle.DANGER),
    ]
    return Reply("\n".join(lines), [changing, leaving], replace=True)


@tap("edit_ship")
def show_ship(context: Context, ship: str) -> Reply:
    return panel(ship, _Edited(context, ship).design)


@tap("edit_entry")
def show_entry(context: Context, ship: str, roster: str, entry: str) -> Reply:
    part = _Edited(context, ship, roster, entry)
    return _entry_panel(ship, part.design, roster, part.index or 0)


@tap("edit_form")
def open_form(context: Context, ship: str, section: str, roster: str, entry: str) -> Reply:
    boxes = _Edited(context, ship, roster, entry).editor.boxes(section)
    fields = [FormField(box.path, box.label, box.text, box.lines, box.required) for box in boxes]
    return asking.form(context, section, save_form.id(ship, section, roster, entry), fields)


@tap("edit_save")
def save_form(
    context: Context,
    ship: str,
    section: str,
    roster: str,
    entry: str,
    *,
    answers: Mapping[str, str],
) -> Reply:
    part = _Edited(context, ship, roster, entry)
    design, posts = part.save(part.editor.filled(section, answers))
    if roster == _SHIP:
        return replace(panel(ship, design, _SAVED), postscripts=posts)
    index = -1 if part.index is None else part.index
    return replace(_entry_panel(ship, design, roster, index, _SAVED), postscripts=posts)


@tap("edit_remove")
def remove_entry(context: Context, ship: str, roster: str, entry: str) -> Reply:
    part = _Edited(context, ship, roster, entry)
    index = part.index or 0
    gone = f"{_titles(part.design, roster)[index]} ({entries(part.design, roster)[index]})"
    design, posts = part.save(part.editor.removed())
    shown = panel(ship, design, f"Removed {safe(gone)}.")
    draft = context.keep_draft([part.design.as_json, design.as_json])
    rows = [*shown.rows, [Button("Put it back", put_back.id(ship, draft))]]
    return replace(shown, rows=rows, postscripts=posts)


@tap("edit_restore")
def put_back(context: Context, ship: str, draft: int) -> Reply:
    part, (before, after) = _Edited(context, ship), context.read_draft(draft)
    if part.design != part.design.model_validate_json(after):
        raise Illegal("The ship has changed since then, so nothing was done.")
    design, posts = part.save(part.design.model_validate_json(before))
    return replace(panel(ship, design, _SAVED), postscripts=posts)
