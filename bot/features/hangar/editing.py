"""The panel of /ship edit: a ship's card, from which small forms change it."""

from collections.abc import Mapping
from dataclasses import replace
from zlib import crc32

from bot.features.hangar import PANEL
from bot.present import cards
from bot.present.text import MESSAGE, fit, safe, small
from bot.ui import asking, hooks
from bot.ui.context import Context
from bot.ui.declare import tap
from bot.ui.hooks import Berth
from bot.ui.links import KEPT, Link
from bot.ui.paging import in_rows
from bot.ui.reply import Button, ButtonStyle, FormField, Menu, MenuEntry, Reply
from bot.ui.who import Who
from rules.engine.errors import Illegal
from rules.engine.state.design import Design
from rules.importing.editing import Editor, entries, has_room, title
from rules.importing.ship_file import FORMS

_SHIP, _NEW = "", ""
"""As a roster, the ship itself. As an entry, one that is being added."""
_SAVED = "Saved. It counts from the next time that the ship is launched."


def _berth(context: Context, ship: str) -> Berth:
    if ship.startswith(KEPT):
        return hooks.KEPT_BERTH(context, int(ship.removeprefix(KEPT)))
    hangar = context.hangar()
    stored = hangar.own_by_id(int(ship))
    return Berth(hangar.design(stored), lambda new: (hangar.keep([new], editing=stored)[0], ()))


class _Edited:
    """What a button stands for: a ship, one entry of a roster, or a new entry."""

    def __init__(self, context: Context, ship: str, roster: str = _SHIP, entry: str = _NEW) -> None:
        self.design, self.save = _berth(context, ship)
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
    leaving = [show_ship.button(ship), remove_entry.button(ship, roster, mark)]
    return Reply("\n".join(lines), [changing, leaving], replace=True)


@PANEL.button("Back to the ship", "Returns to the ship's figures", ButtonStyle.MAIN)
@tap(Link.EDIT_SHIP, Who.ANYONE)
def show_ship(context: Context, ship: str) -> Reply:
    return panel(ship, _Edited(context, ship).design)


@tap("edit_entry", Who.ANYONE)
def show_entry(context: Context, ship: str, roster: str, entry: str) -> Reply:
    part = _Edited(context, ship, roster, entry)
    return _entry_panel(ship, part.design, roster, part.index or 0)


@tap("edit_form", Who.ANYONE)
def open_form(context: Context, ship: str, section: str, roster: str, entry: str) -> Reply:
    boxes = _Edited(context, ship, roster, entry).editor.boxes(section)
    fields = [FormField(b.path, b.label, b.text, b.lines, b.required, b.hint) for b in boxes]
    return asking.form(context, section, save_form.id(ship, section, roster, entry), fields)


@tap("edit_save", Who.ANYONE)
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


@PANEL.button("Remove", "Takes that weapon or crew member off the ship", ButtonStyle.DANGER)
@tap("edit_remove", Who.ANYONE)
def remove_entry(context: Context, ship: str, roster: str, entry: str) -> Reply:
    part = _Edited(context, ship, roster, entry)
    index = part.index or 0
    gone = f"{_titles(part.design, roster)[index]} ({entries(part.design, roster)[index]})"
    design, posts = part.save(part.editor.removed())
    shown = panel(ship, design, f"Removed {safe(gone)}.")
    draft = context.keep_draft([part.design.as_json, design.as_json])
    rows = [*shown.rows, [put_back.button(ship, draft)]]
    return replace(shown, rows=rows, postscripts=posts)


@PANEL.button("Put it back", "Restores what you have just removed")
@tap("edit_restore", Who.ANYONE)
def put_back(context: Context, ship: str, draft: int) -> Reply:
    part, (before, after) = _Edited(context, ship), context.read_draft(draft)
    if part.design != part.design.model_validate_json(after):
        raise Illegal("The ship has changed since then, so nothing was done.")
    design, posts = part.save(part.design.model_validate_json(before))
    return replace(panel(ship, design, _SAVED), postscripts=posts)
