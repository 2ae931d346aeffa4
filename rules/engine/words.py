"""Turns of phrase that the rules and the bot share."""

from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    plural = "es" if noun.endswith("x") else "s"
    return f"{number:,} {noun}{'' if number == 1 else plural}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def spaced(key: str) -> str:
    return key.replace("-", " ")


def in_words(things: Iterable[object]) -> str:
    """A list as it is spoken: "T1, T2 and T3"."""
    *others, last = map(str, things)
    return f"{', '.join(others)} and {last}" if others else last
