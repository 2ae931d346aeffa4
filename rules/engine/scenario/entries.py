"""The pieces of a scenario as they are typed, in a command or in a file."""

from hashlib import sha256
from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from rules.engine.model import Frozen, Name, clipped_line
from rules.engine.scenario import arrivals
from rules.engine.state.battle import PLAYERS_SIDE
from rules.engine.state.pieces import MAX_AMOUNT, Consequence, Goal, Special
from rules.engine.state.ship import NEUTRAL
from rules.engine.state.terrain import Region, Severity

MAX_TEXT = 300
MAX_BRIEFING = 450
MAX_ACTION_NAME = 40
MAX_HULL = 99_999

Text = Annotated[
    str,
    StringConstraints(max_length=MAX_TEXT),
    AfterValidator(lambda text: clipped_line(text, MAX_TEXT)),
]
Briefing = Annotated[
    str,
    StringConstraints(max_length=MAX_BRIEFING),
    AfterValidator(lambda text: clipped_line(text, MAX_BRIEFING)),
]

Count = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
"""0 is not given."""


class TypedEntry(Frozen):
    model_config = arrivals.AS_TYPED


class ObjectiveEntry(TypedEntry):
    kind: Goal
    ship: str = ""
    who: str = ""
    amount: Count = 0
    by_round: Count = 0
    side: str = PLAYERS_SIDE
    name: Name = ""
    hidden: bool = False
    locked: bool = False


class ObjectEntry(TypedEntry):
    name: Name
    callsign: str = ""
    side: str = NEUTRAL
    range: str = ""
    arc: str = ""
    hull: int = Field(default=50, ge=1, le=MAX_HULL)
    defense: int | None = Field(default=None, ge=0, le=MAX_AMOUNT)
    hidden: bool = False


class TriggerEntry(TypedEntry):
    when: str
    then: Consequence
    ship: str = ""
    what: str = ""
    times: Count = 0
    text: Text = ""


class ActionEntry(TypedEntry):
    name: Annotated[Name, StringConstraints(max_length=MAX_ACTION_NAME)]
    skill: str
    dc: int = Field(ge=1, le=MAX_AMOUNT)
    seat: str = ""
    effect: Text = ""
    times: Count = 0
    side: str = PLAYERS_SIDE
    ship: str = ""
    near: str = ""
    hidden: bool = False

    @property
    def mark(self) -> str:
        """It changes with the entry, so that a button allows just what it showed."""
        return sha256(self.model_dump_json().encode()).hexdigest()[:12]

    def __str__(self) -> str:
        return str(Special(**self.model_dump(exclude={"ship"})))


class TerrainEntry(TypedEntry):
    kind: Region
    severity: Severity = Severity.DENSE
    dc: str = ""
