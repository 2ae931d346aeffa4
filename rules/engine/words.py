"""Turns of phrase that the rules and the bot share."""

from collections.abc import Iterable, Sequence
from itertools import chain, count


def counted(number: int, noun: str) -> str:
    plural = "es" if noun.endswith("x") else "s"
    return f"{number:,} {noun}{'' if number == 1 else plural}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def spaced(key: str) -> str:
    return key.replace("-", " ").replace("_", " ")


def fold(text: str) -> str:
    return " ".join(text.casefold().replace("_", " ").replace("-", " ").split())


def in_words(things: Iterable[object]) -> str:
    """A list as it is spoken: "T1, T2 and T3"."""
    *others, last = map(str, things)
    return f"{', '.join(others)} and {last}" if others else last


def told_apart(names: Sequence[str], qualifiers: Iterable[object], joiner: str) -> list[str]:
    """A name that several share takes its qualifier, and then a number if it still needs one."""
    found: list[str] = []
    for name, qualifier in zip(names, qualifiers, strict=True):
        first = f"{name}{joiner}{qualifier}" if names.count(name) > 1 else name
        twins = (f"{first}{joiner}{number}" for number in count(2))
        found.append(next(each for each in chain([first], twins) if each not in found))
    return found
