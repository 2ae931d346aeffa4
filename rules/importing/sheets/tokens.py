"""A line of a sheet as labels, numbers and words, divided into its entries."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from rules.importing.sheets.lines import ABILITY, NUMBER

RANKS = r"r(?:a?n)?ks?"
_PART = re.compile(
    rf"{RANKS}|{ABILITY}|class|cs|trained|ability|stat|misc|other|insight|racial|race|species"
    "|theme|feat|focus|edge|synergy|item|armou?r|acp|bab"
)
_FILLER = re.compile(r"bonus|mod(?:ifier)?|skill|checks?|save|is|of|score|max|[xcyt]|yes|no|false")


class TermKind(Enum):
    LABEL = auto()
    ASIDE = auto()
    """Whatever stands in brackets."""
    NUMBER = auto()
    BREAK = auto()
    SIGN = auto()
    """An equals sign, a colon or a slash."""
    WORD = auto()
    PART = auto()
    """A word for a part of a bonus, such as "class" or "Dex"."""
    TOTAL = auto()
    FILLER = auto()


class Term(NamedTuple):
    kind: TermKind
    text: str
    start: int
    end: int

    @property
    def signed(self) -> bool:
        return self.kind is TermKind.NUMBER and self.text[0] in "+-"


def token_pattern(labels: Iterable[str]) -> re.Pattern[str]:
    longest_first = sorted(labels, key=len, reverse=True)
    label = "|".join(re.escape(label).replace(r"\ ", "[ -]{1,2}") for label in longest_first)
    return re.compile(
        rf"(?P<LABEL>(?a:{label})(?![\w']))|(?P<ASIDE>\((?:[^()]|\([^()]{{0,80}}+\)){{0,200}}+\))"
        rf"|(?P<NUMBER>(?:\+ )?{NUMBER})|(?P<BREAK>[,;|]|\.(?= ))|(?P<SIGN>[=:/])"
        r"|(?P<WORD>\d++d\d++(?:[+-]\d++)?|\d++\.\d++|\w[\w']*+)",
        re.I,
    )


def tokens(text: str, pattern: re.Pattern[str]) -> Iterator[Term]:
    kind = TermKind.BREAK
    for found in pattern.finditer(text):
        last, kind, word = kind, TermKind[found.lastgroup or ""], found[0].casefold()
        if last is TermKind.NUMBER and kind is TermKind.ASIDE and _PART.fullmatch(word[1:-1]):
            kind, word = TermKind.PART, word[1:-1]
        elif kind is TermKind.WORD:
            kind = _kind_of_word(word)
        elif kind is TermKind.NUMBER:
            word = word.replace(" ", "")
        yield Term(kind, word, *found.span())


def entries(line: Iterable[Term]) -> list[list[Term]]:
    """What follows a comma belongs to the entry before it, if it only goes on with its figures."""
    pieces: list[list[Term]] = [[]]
    for token in line:
        if token.kind is TermKind.BREAK:
            pieces.append([])
        else:
            pieces[-1].append(token)
    found: list[list[Term]] = []
    for piece in filter(None, pieces):
        if found and _goes_on(found[-1], piece):
            found[-1].extend(piece)
        else:
            found.append(piece)
    return found


def _goes_on(entry: list[Term], piece: list[Term]) -> bool:
    """An ability stands for itself in "Init +4 | Dex 18", but not after a skill's ranks."""
    if any(token.kind in (TermKind.LABEL, TermKind.WORD) for token in piece):
        return False
    stands_alone = re.fullmatch(f"{ABILITY}|bab", piece[0].text)
    return not stands_alone or any(re.fullmatch(RANKS, token.text) for token in entry[-8:])


def _kind_of_word(word: str) -> TermKind:
    if word in ("total", "tot"):
        return TermKind.TOTAL
    if _PART.fullmatch(word):
        return TermKind.PART
    return TermKind.FILLER if _FILLER.fullmatch(word) else TermKind.WORD
