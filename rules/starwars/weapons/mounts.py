"""Keys that are short enough to type, and labels that tell a ship's weapons apart."""

import re
from functools import lru_cache

from rules.engine.words import told_apart

_LONGEST_KEY = 20


@lru_cache(maxsize=256)
def keys(names: tuple[str, ...]) -> tuple[str, ...]:
    """The first word of each name, numbered where several share it."""
    words = [next(iter(re.findall(r"[^\W\d_]{3,}", name.casefold())), "weapon") for name in names]
    words = [word[:_LONGEST_KEY] for word in words]
    ordinals = (words[: place + 1].count(word) for place, word in enumerate(words))
    return tuple(told_apart(words, ordinals, "-"))


@lru_cache(maxsize=256)
def labels(names: tuple[str, ...], arcs: tuple[str, ...]) -> tuple[str, ...]:
    """Each weapon's name, with its number and arcs where the name alone would not tell."""
    numbers = (key.rpartition("-")[2] for key in keys(names))
    details = (f"{number} ({where})" for number, where in zip(numbers, arcs, strict=True))
    return tuple(told_apart(names, details, " "))
