"""A d20 check before it is rolled. The roll and the odds both come from it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from rules.engine.dice.rolls import Keep, Modifier
from rules.engine.state.crew import Member
from rules.engine.state.effects import Effect
from rules.engine.state.events import Result
from rules.engine.state.ship import Ship

D20 = range(1, 21)


def chance_to_reach(dc: int, bonus: int) -> float:
    """Of a plain d20 check, for planners that weigh too many to build each."""
    return min(max(21 + bonus - dc, 0), 20) / 20


class Check(NamedTuple):
    ship: Ship
    modifiers: Sequence[Modifier]
    target: int | None = None
    """None for a roll that is compared with another."""
    target_name: str = "DC"
    against: Ship | None = None
    """The ship whose numbers the target would give away."""
    keep: Keep = Keep.ALL
    naturals: bool = False
    """Whether a 1 always fails and a 20 always succeeds."""
    effects: Sequence[Effect] = ()
    """Those that count beside its modifiers. The roll uses up the single-use ones."""

    purpose: str = ""
    """What follows the callsign where the roll is shown: "resists"."""
    member: Member | None = None
    """Who rolls, if not whoever takes the action."""
    to_hit: bool = False
    """It hits or misses, where another succeeds or fails."""
    target_modifiers: Sequence[Modifier] = ()
    """What the target holds beyond its printed figure, where anyone can see the cause."""

    def result(self, *, success: bool) -> Result | None:
        if self.target is None:
            return None
        if self.to_hit:
            return Result.HIT if success else Result.MISS
        return Result.SUCCESS if success else Result.FAILURE

    @property
    def breakdown(self) -> list[Modifier]:
        return [*self.modifiers, *(Modifier(e.label, e.value) for e in self.effects)]

    @property
    def bonus(self) -> int:
        return sum(modifier.value for modifier in self.breakdown)

    def passes(self, face: int, bonus: int) -> bool:
        if self.naturals and face in (1, 20):
            return face == 20
        return self.target is not None and face + bonus >= self.target

    @property
    def bonuses(self) -> Mapping[int, float]:
        """The chance of each bonus, with the dice that its effects add."""
        bonus = self.bonus
        sums = _sums_of_d6(sum(effect.d6 for effect in self.effects))
        return {bonus + total: chance for total, chance in sums.items()}

    @property
    def chance(self) -> float:
        return sum(chance * self._chance_at(bonus) for bonus, chance in self.bonuses.items())

    def _chance_at(self, bonus: int) -> float:
        once = sum(self.passes(face, bonus) for face in D20) / 20
        return {Keep.ALL: once, Keep.BETTER: 1 - (1 - once) ** 2, Keep.WORSE: once**2}[self.keep]


@cache
def _sums_of_d6(dice: int) -> Mapping[int, float]:
    if not dice:
        return {0: 1}
    sums: dict[int, float] = defaultdict(float)
    for (total, chance), face in product(_sums_of_d6(dice - 1).items(), range(1, 7)):
        sums[total + face] += chance / 6
    return dict(sums)


class Odds(NamedTuple):
    chance: float
    damage: float | None = None
    """For an attack, the damage to expect, misses included."""
    guessed: bool = False
    """Worked out from a stand-in for hidden numbers: fit for tactics, never shown."""

    @classmethod
    def of(cls, check: Check, damage: float | None = None) -> "Odds":
        return cls(check.chance, damage, bool(check.against and check.against.veiled))
