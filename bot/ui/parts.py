"""Pieces that several messages share."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.present.naming import Namer, Names
from bot.present.narrator import Narrator
from bot.present.text import mention, pages, safe, small
from bot.referee.viewpoint import Viewpoint
from bot.ui.links import Link
from bot.ui.reply import MENU_OPTIONS, Button, ButtonStyle, MenuEntry, Reply, Row
from rules.engine.dice.audit import Seal
from rules.engine.dice.roller import fingerprint, public_seed
from rules.engine.state.battle import Battle
from rules.engine.state.crew import Character
from storage.records import Pace

T = TypeVar("T")

PACES = {Pace.LIVE.value: "live", Pace.POST.value: "by post"}
_PAGE = 3000
IN_A_ROW = 5

AFRESH = -1
"""The first page, in a message of its own and not in place of the one that was tapped."""

MORE = "+"
"""Begins the value of the entry that turns a menu's page."""


def namer(viewpoint: Viewpoint) -> Namer:
    people = viewpoint.people
    return lambda person: mention(people[person].discord_id) if person in people else "someone"


def narrator(viewpoint: Viewpoint) -> Narrator:
    """For Discord, where someone without a character is a mention. It notifies nobody."""
    table = viewpoint.table
    gone = [p for p, had in table.characters.items() if not (had.name or p in viewpoint.people)]
    people = {**viewpoint.people, **(viewpoint.store.people.by_ids(gone) if gone else {})}

    def mentioned(person: int) -> str:
        return mention(people[person].discord_id) if person in people else ""

    def character(person: int) -> str:
        return safe(table.characters.get(person, Character()).name) or mentioned(person)

    def player(person: int) -> str:
        return "the GM" if person in table.gms else mentioned(person) or "a deputy"

    return Narrator(viewpoint.seen, Names(character, player))


def seals(viewpoint: Viewpoint) -> list[Seal]:
    """Each seed's hash, and the seed itself once no roll will come from it again."""
    table, found = viewpoint.table, []
    for seed in table.seeds:
        public = public_seed(seed.secret)
        spent = table.ended or seed is not table.seeds[-1]
        found.append(
            Seal(hash=fingerprint(public), first=seed.first, seed=public if spent else None)
        )
    return found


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

    The `leading` items have the first page to themselves.
    """
    if len(items) <= MENU_OPTIONS and leading in (0, len(items)):
        return list(map(entry, items))
    size = MENU_OPTIONS - 1
    starts = [0, *range(min(leading or size, size), len(items), size), len(items)]
    count = len(starts) - 1
    page %= count
    more = MenuEntry(f"{MORE}{page + 1}", "More…", f"This is page {page + 1} of {count}")
    return [*map(entry, items[starts[page] : starts[page + 1]]), more]


def setting(seen: Battle) -> list[str]:
    briefing = [safe(seen.briefing)] if seen.briefing else []
    return [*briefing, f"**Terrain** {seen.terrain}"] if seen.terrain else briefing


def call_buttons(game: int) -> list[Button]:
    """Of an initiative call."""
    return [
        Button("Roll", Link.ROLL_INITIATIVE.id(game), ButtonStyle.MAIN),
        Button("Close", Link.BEGIN.id(game)),
    ]
