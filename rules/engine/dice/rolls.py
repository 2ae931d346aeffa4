"""A roll as data: faces, labelled modifiers, total and target."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any, NamedTuple, Self

from rules.engine.dice.formula import Formula, parse
from rules.engine.dice.roller import Roller
from rules.engine.model import Frozen


class Modifier(NamedTuple):
    label: str
    value: int


class Keep(StrEnum):
    """What becomes of the faces. The better or worse of two is rolled as 2d20."""

    ALL = "all"
    BETTER = "better"
    WORSE = "worse"


class Roll(Frozen):
    formula: str
    faces: tuple[int, ...]
    total: int
    modifiers: tuple[Modifier, ...] = ()
    keep: Keep = Keep.ALL
    lowest: int = 1
    """Lower faces count as this."""
    target: int | None = None
    target_name: str = ""
    target_modifiers: tuple[Modifier, ...] = ()
    success: bool = False
    draw: int | None = None
    """The number of its first die among the battle's public dice."""
    veiled: bool = False
    """True only as it is told to someone who may know no more than its dice and its result."""

    def veil(self) -> Self:
        return self.but(
            total=self.total - self.bonus,
            modifiers=(),
            target=None,
            target_modifiers=(),
            veiled=True,
        )

    @property
    def natural(self) -> int:
        """What the dice alone come to."""
        return _natural(parse(self.formula), self.faces, self.keep, self.lowest)

    @property
    def dropped(self) -> set[int]:
        """The positions of the faces that its formula leaves out."""
        return parse(self.formula).dropped(self.faces)

    @property
    def bonus(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)

    @property
    def margin(self) -> int:
        """By how much it beat its target; negative for a failure."""
        return self.total - (self.target or 0)

    def added_up(self) -> int:
        return parse(self.formula).total(self.natural) + self.bonus


def _natural(formula: Formula, faces: tuple[int, ...], keep: Keep, lowest: int) -> int:
    if keep is not Keep.ALL:
        return max(faces) if keep is Keep.BETTER else min(faces)
    return formula.sum_of(faces, lowest)


def rolled(
    roller: Roller,
    formula: str,
    *,
    secretly: bool,
    modifiers: Iterable[Modifier] = (),
    keep: Keep = Keep.ALL,
    lowest: int = 1,
    passes: Callable[[int, int], bool] | None = None,
    **details: Any,
) -> Roll:
    """`passes` judges a check, given what the dice come to and the sum of the modifiers."""
    dice, counted = parse(formula), tuple(modifier for modifier in modifiers if modifier.value)
    faces, draw = roller.draw(dice.sides, secretly=secretly)
    natural, bonus = _natural(dice, faces, keep, lowest), sum(m.value for m in counted)
    return Roll(
        formula=formula,
        faces=faces,
        total=dice.total(natural) + bonus,
        modifiers=counted,
        keep=keep,
        lowest=lowest,
        success=bool(passes and passes(natural, bonus)),
        draw=draw,
        **details,
    )
