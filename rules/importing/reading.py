"""What a rule set supplies so that its ships can be read, and what a reading gives back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from rules.engine.errors import Malformed
from rules.engine.model import MAX_NAME, clipped_line, one_line
from rules.engine.state.design import MAX_WEAPONS, Design
from rules.importing.leftovers import with_figures
from rules.importing.printed import tidy
from rules.importing.statblock import Block, Layout

T = TypeVar("T")

UNNAMED = "Unnamed ship"
_MAX_NOTE = 300
_MAX_ITEM = 120
_MOST_LISTED = 40

Fields = dict[str, Any]
"""The fields of a design, or of a part of one, before validation."""


class Ask(NamedTuple):
    key: str
    """Where the answer goes when the ship is read again."""
    question: str


@dataclass(frozen=True)
class Reading:
    design: Design
    notes: tuple[str, ...] = ()
    """Each assumption, and anything that could not be used."""
    asks: tuple[Ask, ...] = ()
    """What is missing, although the ship can fly without it."""


class Incomplete(Malformed):
    """The ship cannot be read until some of these questions are answered."""

    def __init__(self, message: str, asks: Sequence[Ask]) -> None:
        super().__init__(message)
        self.asks = tuple(asks)


class Draft:
    """Gathers the notes and questions that come up while one ship is read."""

    def __init__(self, answers: Mapping[str, str], number: int | None = None) -> None:
        """`number` tells apart the ships of a file that holds several."""
        self._answers = answers
        self._prefix = f"{number}." if number else ""
        self._ship = f"ship {number}" if number else "the ship"
        self._notes: list[str] = []
        self._lists: dict[str, list[str]] = {}
        self.asks: list[Ask] = []
        self.missing: list[str] = []

    @property
    def notes(self) -> tuple[str, ...]:
        lists = (line for lead, items in self._lists.items() for line in _listed(lead, items))
        return tuple(dict.fromkeys(one_line(note)[:_MAX_NOTE] for note in (*self._notes, *lists)))

    def note(self, text: str) -> None:
        self._notes.append(text)

    def note_all(self, lead: str, items: Iterable[str]) -> None:
        """Add to the list that has this lead."""
        for item in items:
            self._lists.setdefault(lead, []).append(item)

    def unused(self, items: Iterable[str]) -> None:
        self.note_all("I could not use", items)

    def spare(self, items: Iterable[str]) -> None:
        self.note_all("Not needed in a fight", items)

    def left_to_gm(self, items: Iterable[str]) -> None:
        self.note_all("Left to the GM", items)

    def first_weapons(self, weapons: Sequence[T], name: Callable[[T], str]) -> list[T]:
        """As many as a ship can have."""
        lead = f"A ship has at most {MAX_WEAPONS} weapons, so I left out"
        self.note_all(lead, map(name, weapons[MAX_WEAPONS:]))
        return list(weapons[:MAX_WEAPONS])

    def name(self, printed: str) -> str:
        name = one_line(self._answers.get(f"{self._prefix}name", "")) or one_line(printed)
        if not name:
            self.asks.append(Ask(f"{self._prefix}name", f"What is {self._ship} called?"))
        if len(name) > MAX_NAME:
            self.note(f"The name is cut to {MAX_NAME} characters.")
        return clipped_line(name) or UNNAMED

    def find(self, key: str, what: str, printed: str, read: Callable[[str], T | None]) -> T | None:
        """The printed value, or else the answer. With neither, the question is asked."""
        answer = self._answers.get(self._prefix + key, "")[:_MAX_NOTE]
        for text in filter(None, (printed, answer and tidy(answer))):
            if (value := read(text)) is not None:
                return value
        self.unused(f"{what} {text}" for text in with_figures([printed]))
        self.asks.append(Ask(self._prefix + key, f"Enter {self._ship}'s {what}."))
        return None

    def require(
        self, key: str, what: str, printed: str, read: Callable[[str], T | None]
    ) -> T | None:
        """A value without which there is no ship."""
        value = self.find(key, what, printed, read)
        if value is None:
            self.missing.append(f"{self._ship}'s {what}" if self._prefix else what)
        return value

    def assume(
        self, key: str, what: str, printed: str, read: Callable[[str], T | None], default: T
    ) -> T:
        """A value for which the default stands in, openly, until the question is answered."""
        value = self.find(key, what, printed, read)
        if value is None:
            self.note(f"I found no {what}, and assumed {default}.")
        return default if value is None else value


class Export(NamedTuple):
    """The JSON that another program writes for a ship."""

    recognises: Callable[[object], bool]
    read: Callable[[object, Draft], Fields]


@dataclass(frozen=True)
class Reader:
    rules: str
    design: type[Design]
    layout: Layout
    read_block: Callable[[Block, Draft], Fields]
    exports: tuple[Export, ...] = ()


def _listed(lead: str, items: Iterable[str]) -> list[str]:
    """As many notes as it takes. Of a great many items, the last are only counted."""
    unique = list(dict.fromkeys(filter(None, items)))
    listed = [_shortened(one_line(item)) for item in unique[:_MOST_LISTED]]
    if more := len(unique) - len(listed):
        listed.append(f"and {more} more")
    lines: list[str] = []
    for item in listed:
        if lines and len(f"{lines[-1]}; {item}") <= _MAX_NOTE:
            lines[-1] += f"; {item}"
        else:
            lines.append(f"{lead}: {item}")
    return lines


def _shortened(item: str) -> str:
    return item if len(item) <= _MAX_ITEM else f"{item[: _MAX_ITEM - 1]}…"
