"""Trying moves out, with dice of its own that favor whoever acts."""

from itertools import cycle
from typing import Any

from rules.engine.actions.checks import Check
from rules.engine.dice.roller import Roller
from rules.engine.dice.rolls import Roll
from rules.engine.ruleset import RuledPlay, RuleSet
from rules.engine.state.battle import Battle
from rules.engine.state.events import Fact


class _Hopeful:
    """A d20 is never the same twice running, so that ties end. Damage is the least there is."""

    def __init__(self) -> None:
        self._faces, self.high = cycle((19, 18, 17)), True

    def roll(self, sides: int) -> int:
        if sides != 20:
            return 1
        return next(self._faces) if self.high else 21 - next(self._faces)


class Rehearsal(RuledPlay):
    """The ship whose turn it is rolls high, and those that resist it roll low."""

    def __init__(self, rules: RuleSet[Any, Any], seen: Battle) -> None:
        self._dice = _Hopeful()
        super().__init__(rules, seen, Roller(loaded=self._dice), worded=False)

    def check(self, check: Check, kind: Fact = Fact.CHECK) -> Roll:
        self._dice.high = self.is_acting(check.ship)
        return super().check(check, kind)
