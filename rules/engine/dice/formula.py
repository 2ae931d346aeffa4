"""Dice notation such as 6d10x2, 2d6+1d4-1 or 4d6dl1."""

import re
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from rules.engine.errors import Malformed

MAX_DICE = 100
MAX_SIDES = 1000
MAX_LENGTH = 100
MAX_BONUS = 999_999

_TERM = r"(?:\d{0,6}d\d{1,6}(?:(?:k[hl]?|d[hl])\d{0,3}|d\d{1,3})?|\d{1,6})"
_SUM = rf"[+-]?{_TERM}(?:[+-]{_TERM})*"
_FORMULA = re.compile(rf"(?:\(({_SUM})\)|({_SUM}))(?:x(\d{{1,3}}))?")
_SIGNED_TERM = re.compile(r"([+-]?)(\d*)(?:d(\d+)(?:([kd][hl]?)(\d*))?)?")
_IN_FULL = {"k": "kh", "d": "dl"}
_AS_TYPED = str.maketrans({"×": "x", "*": "x", "?": "x", "−": "-", "–": "-", "%": "100"})

HIGHEST_FACE = 0
"""As a roll's `lowest`, it makes each 1 count as its die's highest face."""


class Selection(NamedTuple):
    """Keeps (k) or drops (d) the highest (h) or lowest (l) few of a term's dice."""

    rule: str
    few: int

    def __str__(self) -> str:
        return f"{self.rule}{self.few}"

    def counted(self, rolled: int) -> int:
        return self.few if self.rule.startswith("k") else rolled - self.few

    def dropped(self, faces: tuple[int, ...]) -> list[int]:
        """The positions of the faces that do not count."""
        best_first = sorted(
            range(len(faces)), key=faces.__getitem__, reverse=self.rule in ("kh", "dl")
        )
        return best_first[self.counted(len(faces)) :]


class Formula(NamedTuple):
    """(dice + bonus) × times. A negative count of dice is subtracted."""

    dice: tuple[tuple[int, int], ...]
    bonus: int = 0
    times: int = 1
    selections: tuple[tuple[int, Selection], ...] = ()
    """Each with the position in `dice` of its term. Damage has none."""

    def __str__(self) -> str:
        selections = dict(self.selections)
        terms = "".join(
            f"{count:+}d{sides}{selections.get(term, '')}"
            for term, (count, sides) in enumerate(self.dice)
        )
        if self.bonus or not terms:
            terms += f"{self.bonus:+}"
        terms = terms.removeprefix("+")
        if self.times == 1:
            return terms
        return f"({terms})x{self.times}" if re.search("[+-]", terms) else f"{terms}x{self.times}"

    @property
    def mean(self) -> float:
        """With no die dropped."""
        return (
            sum(count * (sides + 1) / 2 for count, sides in self.dice) + self.bonus
        ) * self.times

    @property
    def sides(self) -> tuple[int, ...]:
        """Of each die that it rolls, in order."""
        return _one_by_one(self.dice)[1]

    def sum_of(self, faces: tuple[int, ...], lowest: int = 1) -> int:
        """What the dice alone come to, where a face below `lowest` counts as that."""
        signs, sides = _one_by_one(self.dice)
        if lowest == HIGHEST_FACE:
            faces = tuple(
                top if face == 1 else face for face, top in zip(faces, sides, strict=True)
            )
        raised = faces if lowest == 1 else [max(face, lowest) for face in faces]
        values = list(map(mul, signs, raised))
        for position in self.dropped(faces) if self.selections else ():
            values[position] = 0
        return sum(values)

    def total(self, dice: int) -> int:
        """Given what the dice come to."""
        return (dice + self.bonus) * self.times

    def dropped(self, faces: tuple[int, ...]) -> set[int]:
        """The positions of the faces that do not count."""
        positions: set[int] = set()
        for term, selection in self.selections:
            first = sum(abs(count) for count, _ in self.dice[:term])
            own = faces[first : first + abs(self.dice[term][0])]
            positions.update(first + position for position in selection.dropped(own))
        return positions


@lru_cache(maxsize=1024)
def _one_by_one(dice: tuple[tuple[int, int], ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The sign of each die, and its sides."""
    each = [(count // abs(count), sides) for count, sides in dice for _ in range(abs(count))]
    return tuple(sign for sign, _ in each), tuple(sides for _, sides in each)


@lru_cache(maxsize=1024)
def parse(text: str) -> Formula:
    """Read dice notation in any letter case and with any of the usual signs for times."""
    if len(text) > MAX_LENGTH:
        raise Malformed(f"Dice notation can be at most {MAX_LENGTH} characters long.")
    whole = _FORMULA.fullmatch(_tidy(text))
    if not whole or (whole[2] and whole[3] and re.search(r".[+-]", whole[2])):
        raise Malformed(
            f"I can't read “{text}” as dice. Write it like d20+5, 2d20kh1, 6d10x2 or (2d4+2)x10."
        )
    dice: list[tuple[int, int]] = []
    bonus, selections = 0, []
    for sign, number, sides, rule, few in _SIGNED_TERM.findall(whole[1] or whole[2]):
        if rule:
            selections.append((len(dice), Selection(_IN_FULL.get(rule, rule), int(few or 1))))
        if sides:
            dice.append((int(sign + (number or "1")), int(sides)))
        elif number:
            bonus += int(sign + number)
    formula = Formula(tuple(dice), bonus, int(whole[3] or 1), tuple(selections))
    _check(formula)
    return formula


def _tidy(text: str) -> str:
    """Without spaces, and with one sign to a term: +-2 and +(-2) are -2."""
    # A space between digits stays, so that "1d20 5" is refused and not read as 1d205.
    text = re.sub(r"(?<!\d)\s+|\s+(?![\s\d])", "", text.lower().translate(_AS_TYPED))
    text = re.sub(r"(?<=[+-])\(([+-]?\d+)\)(?![\ddk])", r"\1", text)
    return re.sub(r"[+-]{2,}", lambda signs: "+-"[signs[0].count("-") % 2], text)


def _check(formula: Formula) -> None:
    if sum(abs(count) for count, _ in formula.dice) > MAX_DICE:
        raise Malformed(f"A roll can have at most {MAX_DICE} dice.")
    if not all(count and 1 <= sides <= MAX_SIDES for count, sides in formula.dice):
        raise Malformed(f"Roll at least one die of each kind, with 1 to {MAX_SIDES} sides.")
    for term, selection in formula.selections:
        rolled = abs(formula.dice[term][0])
        if not 1 <= selection.counted(rolled) <= rolled:
            raise Malformed(
                f"“{selection}” must leave at least one die, and at most the {rolled} rolled."
            )
    # A formula is stored as it prints, so that form must be readable too.
    if abs(formula.bonus) > MAX_BONUS:
        raise Malformed(f"A roll can add or subtract at most {MAX_BONUS:,}.")
    if len(str(formula)) > MAX_LENGTH:
        raise Malformed("That is too many terms. Put like dice together, as in 3d6.")
