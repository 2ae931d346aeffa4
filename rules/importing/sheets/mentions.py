"""Every place where a sheet gives a figure for one of the labels that are looked for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum, auto
from itertools import pairwise, takewhile
from typing import NamedTuple

from rules.engine.state.crew import SheetField
from rules.engine.state.names import fold
from rules.importing.sheets import totals
from rules.importing.sheets.lines import Line
from rules.importing.sheets.tokens import Term, TermKind, entries, token_pattern, tokens
from rules.importing.sheets.totals import Total

_DENIED = re.compile(r"\W*(?:no|false|0)\b")
_LEADS_A_LIST = frozenset({"skills", "senses", "saves", "sv", "and"})
_MAKES_ANOTHER_THING = frozenset(
    {"knowledge", "know", "kn", "profession", "prof", "craft", "emphasis", "focus", "synergy"}
    | {"ace", "co", "auto", "caster", "spell", "item", "class", "classes", "vs", "against"}
)
"""Before a skill's name, as in "Profession: pilot" or "Skill Focus Piloting"."""


class Trust(IntEnum):
    """Of two mentions of one figure, the earlier kind wins."""

    PLAIN = auto()
    FIGURE_FIRST = auto()
    IN_A_PHRASE = auto()
    UNSIGNED = auto()
    INDIRECT = auto()


class Meaning(NamedTuple):
    """What a label stands for."""

    skill: SheetField
    doubt: str = ""
    """Why that is only a guess."""


class Mention(NamedTuple):
    key: str
    total: Total
    words: str
    trust: Trust = Trust.PLAIN


class Entry(NamedTuple):
    """What lies between two commas, or the like."""

    words: str
    mentions: list[Mention]
    labelled: bool


class Finder:
    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        """`meanings` is by folded label."""
        self._meanings = meanings
        self._pattern = token_pattern(meanings)

    def entries(self, line: Line) -> Iterator[Entry]:
        for entry in entries(tokens(line.text, self._pattern)):
            mentions = [*self._mentions(entry, line), *self._in_asides(entry)]
            labelled = any(token.kind is TermKind.LABEL for token in entry)
            yield Entry(_words(line, entry), mentions, labelled)

    def _in_asides(self, entry: Sequence[Term]) -> Iterator[Mention]:
        """As in "Captain (Diplomacy +8, Bluff +6)". A sum in brackets gives only parts."""
        for aside in entry:
            if aside.kind is TermKind.ASIDE and not re.search(r"\d\w* [^,;]*\+", aside.text):
                line = Line(aside.text[1:-1], aside.text)
                for inner in entries(tokens(line.text, self._pattern)):
                    for mention in self._mentions(inner, line):
                        if mention.trust <= Trust.FIGURE_FIRST:
                            yield _doubted(mention, "it stands in brackets")

    def _mentions(self, entry: Sequence[Term], line: Line) -> Iterator[Mention]:
        places = [place for place, token in enumerate(entry) if token.kind is TermKind.LABEL]
        figures_first = bool(places) and _figures_come_first(entry, places)
        for place, end in pairwise([*places, len(entry)]):
            tail = totals.own_words(entry[place + 1 : end])
            lead = _figure_before(entry, place)
            if figures_first:
                tail = [*_without_the_next_figure(tail)]
            elif lead and not (place == places[0] and _opens(entry, lead) and _wins(lead, tail)):
                lead = None
            words = _words(line, [lead or entry[place], *(tail or entry[place : place + 1])])
            word = _word_before(entry, place)
            if word not in _MAKES_ANOTHER_THING:
                in_a_phrase = bool(word) and word not in _LEADS_A_LIST
                meaning = self._meanings[fold(entry[place].text)]
                if lead and len(places) == 1 and not _opens(entry, lead):
                    meaning = meaning._replace(doubt="it may be only a part of the bonus")
                elif not lead and (shared := _shared_with_the_next(entry, place)):
                    meaning = meaning._replace(doubt="it seems to share the next skill's figure")
                    tail, words = shared, _words(line, [entry[place], *shared])
                yield from _read(meaning, lead, tail, words, in_a_phrase=in_a_phrase)


def _read(
    meaning: Meaning, lead: Term | None, tail: Sequence[Term], words: str, *, in_a_phrase: bool
) -> Iterator[Mention]:
    skill = meaning.skill
    if skill.flag:
        denied = _DENIED.match(" ".join(token.text for token in tail))
        yield Mention(skill.key, Total(0 if denied else 1), words)
        return
    total = Total(int(lead.text)) if lead else totals.total(tail)
    is_bonus = skill.low < 0
    if total and not is_bonus and total.others and "/" in words:
        total = Total(max(total.others))  # A pool is written as what is left of its whole.
    trained = totals.ranks(tail)
    if total and total.value is not None and not trained:
        trained = totals.unnamed_ranks(tail, total.value)
    if trained and not meaning.doubt:
        yield Mention(f"{skill.key}_ranks", trained, words)
    plain = not is_bonus or bool(trained) or bool(re.search(r"[+-]\d|total", words, re.I))
    if not total or (not plain and (meaning.doubt or (in_a_phrase and not lead))):
        return
    trust = Trust.FIGURE_FIRST if lead else Trust.IN_A_PHRASE if in_a_phrase else Trust.PLAIN
    mention = Mention(skill.key, total, words, trust if plain else Trust.UNSIGNED)
    yield _doubted(mention, meaning.doubt) if meaning.doubt else mention


def _doubted(mention: Mention, doubt: str) -> Mention:
    return mention._replace(total=mention.total._replace(doubt=doubt), trust=Trust.INDIRECT)


def _words(line: Line, stretch: Sequence[Term]) -> str:
    return " ".join((line.row or line.text[stretch[0].start : stretch[-1].end]).split())


def _before(entry: Sequence[Term], place: int) -> Term | None:
    near = reversed(entry[max(0, place - 2) : place])
    return next((token for token in near if token.text not in (":", "=")), None)


def _word_before(entry: Sequence[Term], place: int) -> str:
    """A heading with a colon is no part of a phrase, unless it changes what the label means."""
    token = _before(entry, place)
    if not token or token.kind not in (TermKind.WORD, TermKind.PART):
        return ""
    heads = entry[place - 1].kind is TermKind.SIGN
    if token.kind is TermKind.PART and place > 1 and entry[place - 2].kind is TermKind.NUMBER:
        return ""  # It ends the sum before.
    return "" if heads and token.text not in _MAKES_ANOTHER_THING else token.text


def _figure_before(entry: Sequence[Term], place: int) -> Term | None:
    token = _before(entry, place)
    return token and (token if token.kind is TermKind.NUMBER else totals.alone_in_brackets(token))


def _opens(entry: Sequence[Term], figure: Term) -> bool:
    """Nothing but a heading stands before it."""
    before = [token for token in entry if token.start < figure.start]
    return not before or before[-1].text in (":", "skills", "captain")


def _figures_come_first(entry: Sequence[Term], places: Sequence[int]) -> bool:
    """As in "+7 Athletics +12 Computers", which has no figure after its last name."""
    if totals.numbers(totals.own_words(entry[places[-1] + 1 :])) and not _ends_in_a_name(entry):
        return False
    leads = [_figure_before(entry, place) for place in places]
    first = next((token for token in entry if token.kind is TermKind.NUMBER), None)
    if not (first and all(leads)):
        return False
    return _opens(entry, first) or (
        not totals.numbers(entry[places[-1] :]) and all(lead and lead.signed for lead in leads)
    )


def _ends_in_a_name(entry: Sequence[Term]) -> bool:
    last = next(token for token in reversed(entry) if token.kind is not TermKind.ASIDE)
    return last.kind is TermKind.WORD and not any(token.text == "=" for token in entry)


def _shared_with_the_next(entry: Sequence[Term], place: int) -> list[Term]:
    """As in "Bluff and Diplomacy +6"."""
    match entry[place + 1 : place + 7]:
        case [Term(text="/" | "and" | "or"), Term(kind=TermKind.LABEL), *rest]:
            return totals.own_words(list(takewhile(lambda t: t.kind is not TermKind.LABEL, rest)))
    return []


def _without_the_next_figure(tail: Sequence[Term]) -> Sequence[Term]:
    return tail[:-1] if tail and tail[-1].kind is TermKind.NUMBER else tail


def _wins(lead: Term, tail: Sequence[Term]) -> bool:
    """The figure before a label is its total, unless a likelier one follows the label."""
    after, value = totals.total(tail), int(lead.text)
    if not after or after.value is None or after.doubt or value == sum(totals.numbers(tail)):
        return True
    return lead.signed and not any(token.signed for token in tail)
