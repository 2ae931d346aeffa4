"""The effects that a GM types for an action or a trigger."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.engine.actions.play import Play
from rules.engine.actions.recorder import Exact
from rules.engine.dice.formula import parse
from rules.engine.errors import Malformed
from rules.engine.state.battle import Battle
from rules.engine.state.effects import COMMON_SUBJECTS, Effect, Until
from rules.engine.state.events import Fact
from rules.engine.state.names import match
from rules.engine.state.ship import Ship
from rules.engine.words import counted, signed

EFFECT_FORMS = "+2 attacks, target -2 defense 2 rounds, damage 2d6 or repair 1d8"

_BONUS = re.compile(
    r"(?P<target>target )?(?P<value>[+-]\d{1,2}) (?:to )?(?P<subject>[a-z]+)"
    r"(?: (?:for )?(?P<rounds>[1-9]\d?) rounds?)?"
)
_DICE = re.compile(r"(damage|repair) (d?\d[\dd +-]*)|(d?\d[\dd +-]*) (damage|repair)")


class Payoff(NamedTuple):
    """What a success does. Words that are none of these are told as they stand."""

    value: int = 0
    subject: str = ""
    rounds: int = 1
    damage: str = ""
    repair: str = ""
    aimed: bool = False
    """It falls on another ship."""
    words: str = ""

    def __str__(self) -> str:
        if self.subject:
            bonus = f"{signed(self.value)} {self.subject} for {counted(self.rounds, 'round')}"
            return f"its target takes {bonus}" if self.aimed else bonus
        if self.damage:
            return f"{self.damage} damage to its target"
        return f"repairs {self.repair} hull" if self.repair else self.words


@lru_cache
def read_effect(typed: str) -> Payoff:
    text = typed.casefold().replace("−", "-")
    if bonus := _BONUS.fullmatch(text):
        subject = match(bonus["subject"], {s: s for s in COMMON_SUBJECTS}, "effect", "roll")
        rounds, aimed = int(bonus["rounds"] or 1), bool(bonus["target"])
        return Payoff(int(bonus["value"]), subject, rounds, aimed=aimed)
    if dice := _DICE.fullmatch(text):
        formula = dice[2] or dice[3]
        parse(formula)  # Bad dice are refused now, and not in the fight.
        return Payoff(repair=formula) if "repair" in text else Payoff(damage=formula, aimed=True)
    if re.match(r"(target )?[+-]\d", text):
        raise Malformed(f"I cannot read the effect “{typed}”. Write it as {EFFECT_FORMS}.")
    return Payoff(words=typed)


def bestow(play: Play[Battle], ship: Ship, payoff: Payoff, kind: str, label: str) -> None:
    """Give a bonus, or a repair. One that a ship did not give itself lasts through its turn."""
    if payoff.subject:
        until = Until.TURN_STARTS if play.is_acting(ship) else Until.TURN_ENDS
        given = Effect(kind=kind, label=label, value=payoff.value, applies_to=(payoff.subject,))
        play.renew(ship, given.but(until=until, turns=payoff.rounds))
        play.tell(
            Fact.CONDITION, "{ship} has {bonus}.", ship=ship, bonus=payoff._replace(aimed=False)
        )
    else:
        mended = min(max(0, play.roll("Repair", payoff.repair).total), ship.max_hull - ship.hull)
        play.change(ship, hull=ship.hull + mended)
        exact = Exact(ship, "{ship} regains {points} hull.")
        play.tell(Fact.NOTE, "{ship} mends its hull.", ship=ship, points=mended, exact=exact)
