"""Who is aboard a ship, and what they have done with their turn."""

from collections.abc import Mapping
from typing import NamedTuple

from pydantic import Field

from rules.engine.model import Frozen, cached_property

Part = int
"""Whose share of a ship's turn is meant: a person's number, or one of these two."""
NPC: Part = 0
"""The crew whom the GM plays. It also stands where a person's number is wanted for an NPC."""
EVERY_PART: Part = -2
"""The whole crew, whoever plays them."""


class Member(Frozen):
    seat: str
    person: int = NPC
    number: int = 1
    """Tells apart the NPCs in one seat."""
    skills: Mapping[str, int] = Field(default_factory=dict, exclude=True)
    """A character's figures, by `Skill.key`. One that is absent falls back to the ship's crew.

    They are stored beside a battle and not in its snapshots, so that they can be forgotten.
    """
    name: str = Field(default="", exclude=True)
    """Their character's, which is stored with the figures."""

    @property
    def character(self) -> "Character":
        return Character(self.name, self.skills)

    @cached_property
    def key(self) -> str:
        """Stays with a person from seat to seat, so that moving gives no fresh action."""
        return f"p{self.person}" if self.person else f"{self.seat}{self.number}"


UNNAMED = "My character"
"""What a person's figures are kept under until they give a name."""


class Character(NamedTuple):
    name: str = ""
    skills: Mapping[str, int] = {}


class SheetField(NamedTuple):
    """One thing that `/me crew` asks about a character. Rule sets share a key where they can."""

    key: str
    about: str
    flag: bool = False
    """Had or not, and stored as 1 or 0."""
    low: int = -20
    high: int = 99
    """The bounds of a number, which are a bonus's unless given."""
    printed: tuple[str, ...] = ()
    """What character sheets call it, besides its key."""
    typed: bool = True
    """`/me crew` has an option for it. Discord allows 25, and `/me import` reads the rest."""
    imported: bool = True
    """`/me import` looks for it. A name such as Jump or Hide is too common a word for that."""


class MoveMade(Frozen):
    """An action taken since the ship's turn last began. Budgets are worked out from these."""

    member: str
    action: str
    cost: str = ""
    args: Mapping[str, str] = Field(default_factory=dict)
    """Without those that were left at their defaults."""
