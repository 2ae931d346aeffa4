"""Bonuses, penalties and conditions that run out."""

from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum

from rules.engine.state.links import Linked

ATTACKS, DEFENSE, PILOTING, OTHER_CHECKS = COMMON_SUBJECTS = (
    "attacks",
    "defense",
    "piloting",
    "checks",
)
"""What an effect can apply to in every rule set. Each may add subjects of its own."""

ANY_ROLL = (PILOTING, ATTACKS, OTHER_CHECKS)

_SCOPES = ("member", "against", "arc", "system", "phase", "weapon")

GM_GIVEN = "gm"
"""The kind of effect that `/gm effect` gives. No rule looks for it."""


class Until(StrEnum):
    TURN_STARTS = "turn-starts"
    TURN_ENDS = "turn-ends"
    REMOVED = "removed"


class Effect(Linked):
    LINKS = ("against",)

    kind: str
    """What the rules know it by."""
    label: str
    """What a breakdown calls it. No rule reads it."""
    value: int = 0
    d6: int = 0
    """Dice that are rolled with each check, and added to it."""
    applies_to: tuple[str, ...] = ()
    """The rolls and numbers that its value is added to."""
    member: str = ""
    """The key of the one crew member whose rolls it applies to, if not everyone's."""
    against: str = ""
    """The one ship that it applies against, if not all."""
    arc: str = ""
    system: str = ""
    phase: str = ""
    """The one arc, system or phase that it concerns, if not all."""
    weapon: str = ""
    """The key of the weapon that it is on, or the class of the one that left it."""
    quadrant: str = ""
    """Where its bearer's shots will strike the ship that it is against."""
    dice: str = ""
    """The damage that it does each turn."""
    until: Until = Until.TURN_STARTS
    turns: int = 1
    """How many of its bearer's turns must start, or end."""
    single_use: bool = False
    """It ends sooner if it goes into a check."""

    def applies(self, subject: str, occasion: Mapping[str, str]) -> bool:
        """The occasion gives whichever it has of a member, an opponent, an arc and so on."""
        return subject in self.applies_to and all(
            getattr(self, scope) in ("", occasion.get(scope)) for scope in _SCOPES
        )

    @property
    def state(self) -> str:
        """What an event `says` when it tells of this effect."""
        return f"{self.kind}:{self.label}"

    @property
    def scope(self) -> tuple[str, ...]:
        """What tells it from another of its kind on the same ship."""
        return (*(getattr(self, scope) for scope in _SCOPES), self.dice)


def after(moment: Until, effects: Iterable[Effect]) -> tuple[Effect, ...]:
    """The effects that outlast this moment, each a turn shorter."""
    return tuple(
        effect.but(turns=effect.turns - 1) if effect.until is moment else effect
        for effect in effects
        if effect.until is not moment or effect.turns > 1
    )


def helped(effects: Iterable[Effect]) -> set[str]:
    """The keys of the crew members who have help of their own."""
    return {effect.member for effect in effects if effect.member and effect.value >= 0}


def unused(effects: Iterable[Effect], applied: Collection[Effect]) -> tuple[Effect, ...]:
    """The effects that outlast a check to which some were applied."""
    return tuple(effect for effect in effects if not (effect.single_use and effect in applied))
