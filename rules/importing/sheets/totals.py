"""Which of the numbers after a skill's name is its bonus, and which its ranks."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from rules.importing.sheets.lines import NUMBER
from rules.importing.sheets.tokens import RANKS, Term, TermKind

_CLASS_SKILL_BONUS = 3
_RANKS_BEFORE = re.compile(rf"(?<![\d-])(\d{{1,2}}) {{0,2}}(?:skill )?{RANKS}\b")
_RANKS_AFTER = re.compile(rf"\b{RANKS}(?:[: ]{{1,3}}|[: ]{{0,3}}(?<=: )\+)(\d{{1,2}})\b")


class Total(NamedTuple):
    value: int | None
    """None if it could be any of the others."""
    doubt: str = ""
    """Why it is a guess, if it is one."""
    others: tuple[int, ...] = ()


class _Term(NamedTuple):
    """A number, with the word or sign on each side of it."""

    value: int
    before: Term | None
    after: Term | None

    def is_beside(self, kind: TermKind) -> tuple[bool, bool]:
        before, after = (bool(side and side.kind is kind) for side in (self.before, self.after))
        return before, after


def own_words(tail: Sequence[Term]) -> list[Term]:
    """As much of what follows a label as is about its figures. A sum may name any of its parts."""
    if any(token.text == "=" for token in tail):
        return list(tail)
    return list(takewhile(lambda token: token.kind is not TermKind.WORD, tail))


def alone_in_brackets(token: Term) -> Term | None:
    inside = token.text[1:-1].strip()
    is_number = token.kind is TermKind.ASIDE and re.fullmatch(NUMBER, inside)
    return token._replace(kind=TermKind.NUMBER, text=inside) if is_number else None


def ranks(tail: Sequence[Term]) -> Total | None:
    text = " ".join(token.text for token in tail)
    before, after = _RANKS_BEFORE.search(text), _RANKS_AFTER.search(text)
    if before and after:
        # In "12 ranks 5 class 3" the words lead, and in "5 ranks 3 class" they follow.
        followed = re.match(r" ?[a-z]", text[after.end() :]) and not re.search(
            r"(?<![=+])(?<!= )\b\d+\W*$", text
        )
        return Total(int(before[1]) if followed else min(int(before[1]), int(after[1])))
    return Total(int(named[1])) if (named := before or after) else None


def unnamed_ranks(tail: Sequence[Term], bonus: int) -> Total | None:
    """As in "Piloting +12 (5)" or "Piloting 5 (+12)"."""
    for number in filter(None, map(alone_in_brackets, tail)):
        if not number.signed and int(number.text) <= bonus:
            return Total(int(number.text), "the number in brackets may be something else")
    bare = [int(token.text) for token in tail if token.kind is TermKind.NUMBER and not token.signed]
    if len(bare) == 1 and bare[0] < bonus and _in_brackets(tail):
        return Total(bare[0], "the number before the brackets may be something else")
    return None


def numbers(tail: Sequence[Term]) -> list[int]:
    return [int(token.text) for token in tail if token.kind is TermKind.NUMBER]


def total(tail: Sequence[Term]) -> Total | None:
    if not (terms := _terms(tail)):
        return _in_brackets(tail)
    if (named := _named_total(terms)) is not None:
        return Total(named)
    trained = ranks(tail)
    leading, following = zip(*(term.is_beside(TermKind.PART) for term in terms), strict=True)
    if len(terms) > 1 and (all(following) or (all(leading) and not _repeats_its_sum(terms))):
        return Total(sum(numbers(tail)), "I added up its parts")
    rest = [t for t in terms if not (trained and t.value == trained.value and _is_ranks(t))]
    if len(rest) < len(terms) - 1:
        rest = terms[:1]  # The bonus equals the ranks.
    if not rest:
        return _in_brackets(tail)
    return _of_several(terms, rest[0]) if len(rest) > 1 else _of_one(rest[0].value, tail)


def _of_one(value: int, tail: Sequence[Term]) -> Total:
    """In "Piloting 5 (+13)" the number outside the brackets is only the ranks."""
    inside = _in_brackets(tail)
    if inside and (inside.value or 0) > value and not any(token.signed for token in tail):
        return Total(inside.value, "the number before the brackets may be the total", (value,))
    return Total(value)


def _terms(tail: Sequence[Term]) -> list[_Term]:
    unsaid = (TermKind.ASIDE, TermKind.FILLER)
    said = [None, *(t for t in tail if t.kind not in unsaid and t.text != ":"), None]
    return [
        _Term(int(token.text), before, after)
        for before, token, after in zip(said, said[1:], said[2:], strict=False)
        if token and token.kind is TermKind.NUMBER
    ]


def _is_ranks(term: _Term) -> bool:
    return any(side and re.fullmatch(RANKS, side.text) for side in (term.before, term.after))


def _named_total(terms: Sequence[_Term]) -> int | None:
    """The one that is called the total, or that stands alone on its side of an equals sign."""
    first, last = terms[0], terms[-1]
    if (
        first.is_beside(TermKind.TOTAL)[1]
        and not _is_ranks(first)
        and not first.is_beside(TermKind.PART)[0]
    ):
        return first.value
    for term in terms:
        if term.is_beside(TermKind.TOTAL)[0]:
            return term.value
    if first.after and first.after.text == "=":
        return first.value
    ends_a_sum = len(terms) > 1 and last.before and last.before.text == "="
    return last.value if ends_a_sum or last.is_beside(TermKind.TOTAL)[1] else None


def _repeats_its_sum(terms: Sequence[_Term]) -> bool:
    return len(terms) > 2 and terms[0].value == sum(term.value for term in terms[1:])


def _of_several(terms: Sequence[_Term], first: _Term) -> Total:
    values = [term.value for term in terms]
    if first.after and first.after.text == "/":
        return Total(first.value, "it is the first of several", tuple(values))
    if _repeats_its_sum(terms) or first.is_beside(TermKind.PART) == (False, True):
        return Total(values[0] if _repeats_its_sum(terms) else first.value)
    for missing, doubt in ((0, ""), (_CLASS_SKILL_BONUS, "it seems to be the total")):
        for end in (values[0], values[-1]):
            if 2 * end == sum(values) + missing:
                return Total(end, doubt, tuple(values) if doubt else ())
    return Total(None, others=tuple(values))


def _in_brackets(tail: Sequence[Term]) -> Total | None:
    """As in "Piloting (+12)", or "Piloting (5 ranks + 3 class + 4 Dex = 12)"."""
    for aside in (token for token in tail if token.kind is TermKind.ASIDE):
        if (number := alone_in_brackets(aside)) and number.signed:
            return Total(int(number.text))
        if named := re.search(rf"(?:=|total:?) ?({NUMBER})|^\(([+-]\d{{1,3}})[,;]", aside.text):
            return Total(int(named[1] or named[2]))
        if re.match(r"\(\+?\d+ ?[a-z ]*\+ ?\d", aside.text):
            return Total(sum(map(int, re.findall(NUMBER, aside.text))), "I added up its parts")
    return None
