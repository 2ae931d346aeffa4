"""More than fits: the pages of a text or a menu, and rows of buttons."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.present.text import pages, small
from bot.ui.reply import MENU_OPTIONS, Button, MenuEntry, Reply, Row

T = TypeVar("T")

_PAGE = 3000
IN_A_ROW = 5
_FEWEST_ENTRIES = 5
"""A shorter page is not worth a tap."""

AFRESH = -1
"""The first page, in a message of its own and not in place of the one that was tapped."""

MORE = "+"
"""Begins the value of the entry that turns a menu's page."""


def paged(
    lines: Sequence[str], page: int, tap_id: Callable[[int], str], room: int = _PAGE
) -> Reply:
    """One page of a long text, with buttons to the others."""
    texts, turning = pages(lines, room), page != AFRESH
    page = max(0, min(page, len(texts) - 1))
    turns = (("Back", page - 1), ("More", page + 1))
    buttons = [Button(label, tap_id(to)) for label, to in turns if 0 <= to < len(texts)]
    footer = f"\n{small(f'Page {page + 1} of {len(texts)}')}" if buttons else ""
    return Reply(texts[page] + footer, [buttons], replace=turning)


def is_more(value: str) -> bool:
    """Whether a menu's value is that of the entry which turns its page."""
    return value.startswith(MORE) and value[1:].isdigit()


def in_rows(buttons: Sequence[Button]) -> list[Row]:
    return [list(buttons[at : at + IN_A_ROW]) for at in range(0, len(buttons), IN_A_ROW)]


def menu_page(
    items: Sequence[T], entry: Callable[[T], MenuEntry], page: int, leading: int = 0
) -> list[MenuEntry]:
    """One page of a long menu. Only its own entries are worked out, for odds take time.

    The `leading` items have the first page to themselves, unless they or the rest are few.
    """
    leading = leading and max(leading, _FEWEST_ENTRIES)
    if len(items) <= (min(leading + _FEWEST_ENTRIES, MENU_OPTIONS) if leading else MENU_OPTIONS):
        return list(map(entry, items))
    size = MENU_OPTIONS - 1
    starts = [0, *range(min(leading or size, size), len(items), size), len(items)]
    count = len(starts) - 1
    page %= count
    onward = "More…" if page + 1 < count else "Back to the top…"
    more = MenuEntry(f"{MORE}{page + 1}", onward, f"This is page {page + 1} of {count}")
    return [*map(entry, items[starts[page] : starts[page + 1]]), more]
