"""Finding what was asked for: by its name first, and then by what is said of it."""

import re
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from bot.features.help.index import HelpEntry, entries

_ASKING = re.compile(
    r"\b(a|an|and|are|button|can|command|do|does|for|how|i|in|is|it|mean|my|of|on|the|to|use|"
    r"what|where|work)\b"
)
_ENDING = re.compile(r"(?<=\w{3})(ies|ing|ed|(?<!s)s|e|es|y)$")
_IN_NAME, _IN_SUMMARY, _IN_OPTIONS = 4, 2, 1
_NEAREST = 3


def plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold().replace("_", " ")))


def _stems(text: str) -> frozenset[str]:
    return frozenset(_ENDING.sub("", word) for word in plain(text).split())


_known_stems = cache(_stems)
"""Only for the help's own texts, which are few."""


def _wanted(question: str) -> frozenset[str]:
    return _stems(_ASKING.sub("", plain(question))) or _stems(question)


class _Fit(NamedTuple):
    """How well an entry answers a question, with the weightiest first."""

    words: int
    exact: bool
    named: bool
    score: float


def found(question: str) -> list[HelpEntry]:
    """The best first. Where nothing has all its words, those that have at least half."""
    wanted, asked = _wanted(question), plain(question)
    fits = [(_fit(entry, wanted, asked), entry) for entry in entries()]
    fits.sort(key=lambda pair: pair[0], reverse=True)
    best = fits[0][0]
    if not wanted or 2 * best.words < len(wanted):
        return []
    return [entry for fit, entry in fits if fit.words == best.words and 2 * fit.score >= best.score]


def _fit(entry: HelpEntry, wanted: frozenset[str], asked: str) -> _Fit:
    names = (entry.name, *entry.aliases)
    places = (
        (_IN_NAME, _known_stems(" ".join(names))),
        (_IN_SUMMARY, _known_stems(" ".join((entry.about, *entry.options)))),
        (_IN_OPTIONS, _known_stems(" ".join(entry.options.values()))),
    )
    scores = [next((score for score, stems in places if word in stems), 0) for word in wanted]
    named = any(_known_stems(name) == wanted for name in names)
    return _Fit(
        sum(map(bool, scores)), plain(entry.name) == asked, named, sum(scores) * entry.weight
    )


def options_asked(entry: HelpEntry, question: str) -> list[str]:
    """All of a command's options if it is asked for by name, and else those that were meant."""
    if plain(question) == plain(entry.name):
        return list(entry.options)
    wanted = _wanted(question) - _known_stems(entry.name)
    said = _known_stems(entry.about)
    return [
        name
        for name, about in entry.options.items()
        if wanted & _known_stems(name) or (wanted - said) & _known_stems(about)
    ]


def nearest(question: str) -> list[str]:
    """The names that are spelt most like it."""
    names = {plain(name): e.name for e in reversed(entries()) for name in (e.name, *e.aliases)}
    begun = [name for name in names if name.startswith(plain(question) or " ")]
    alike = (*sorted(begun, key=len), *get_close_matches(plain(question), names, _NEAREST, 0.5))
    return list(dict.fromkeys(names[name] for name in alike))[:_NEAREST]
