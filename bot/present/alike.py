"""Saying a thing once for all the ships of which it is true, so that it fits a phone."""

from collections.abc import Callable, Hashable, Iterable

from bot.present.text import safe
from rules.engine.state.ship import Ship
from rules.engine.words import in_words


def together(ships: Iterable[Ship], words: Callable[[Ship], str]) -> list[tuple[str, str]]:
    """Pairs of callsigns and the words that they share, in the order of each one's first ship."""
    groups: dict[str, list[str]] = {}
    for ship in ships:
        groups.setdefault(words(ship), []).append(ship.callsign)
    return [(", ".join(callsigns), text) for text, callsigns in groups.items()]


def listed(ships: Iterable[Ship], words: Callable[[Ship], str]) -> list[str]:
    """A line for each group: its callsigns and name in bold, then the words, which are Markdown."""
    groups = together(ships, lambda ship: f"{safe(ship.name)}** {words(ship)}")
    return [f"**{callsigns} {text}" for callsigns, text in groups]


def likewise(sentences: Iterable[tuple[Hashable, str, str]]) -> list[str]:
    """Each comes after its grounds and its ship's callsign. Of those on like grounds, the first."""
    groups: dict[Hashable, dict[str, str]] = {}
    for grounds, callsign, sentence in sentences:
        groups.setdefault(grounds, {}).setdefault(callsign, sentence)
    return [
        f"{first} Likewise {in_words(callsign for callsign, _ in rest)}." if rest else first
        for (_, first), *rest in map(dict.items, groups.values())
    ]
