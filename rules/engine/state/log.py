"""The log explains a battle. It is never replayed: the snapshot is the truth."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, Self

from rules.engine.model import Frozen
from rules.engine.state.events import Audience, Event, Fact
from rules.engine.state.views import Viewer, witnessed


class Cause(StrEnum):
    """Why a step was taken."""

    ACTION = "action"
    ORDERS = "orders"
    AUTOPILOT = "autopilot"
    TIMEOUT = "timeout"
    ABSENCE = "absence"
    OVERRIDE = "override"
    SETUP = "setup"
    REWIND = "rewind"
    UNDO = "undo"
    ROLL = "roll"
    SPEECH = "speech"
    TABLE = "table"
    """Seats, settings and the clock, which no undo takes back."""

    @property
    def undoable(self) -> bool:
        return not self.is_aside and self not in (Cause.UNDO, Cause.TABLE)

    @property
    def is_aside(self) -> bool:
        """It changes nothing, and does not wake a battle."""
        return self in (Cause.ROLL, Cause.SPEECH)


class Step(Frozen):
    revision: int
    cause: Cause
    at: float
    round: int
    turn: int
    """The round and turn that it left the battle in."""
    head: int
    """The latest step that an undo would take back, once this one is taken."""
    back_to: int = 0
    """For an undo or a rewind, the step whose state it brought back."""
    person: int | None = None
    audience: Audience | None = None
    """Who may know that it was taken, with its ship and narration. None is everybody."""
    ship: str = ""
    """Whose template illustrates it."""
    say: str = ""
    events: tuple[Event, ...] = ()

    @property
    def public_events(self) -> list[Event]:
        """What the channel is told of it. A new round alone is no news."""
        return [event for event in self.events if not event.secret and event.kind is not Fact.ROUND]

    def seen_by(self, viewer: Viewer) -> Self:
        events = tuple(witnessed(self.events, viewer))
        if viewer.is_in(self.audience):
            return self.but(events=events)
        return self.but(events=events, say="", ship="")


class Waypoint(NamedTuple):
    """A step's place in the history, without what happened in it."""

    revision: int
    back_to: int
    round: int
    turn: int


def timeline(steps: Sequence[Step | Waypoint]) -> set[int]:
    """The revisions that led to the last of these steps, past whatever was taken back."""
    found: set[int] = set()
    reached = steps[-1].revision if steps else 0
    for step in reversed(steps):
        if step.revision <= reached:
            found.add(step.revision)
            reached = step.back_to or reached
    return found


def taken_back(steps: Sequence[Step]) -> set[int]:
    """The revisions that are void, among a log's latest steps.

    So is an undo, once what it took back stands again.
    """
    played, led_here = {step.revision for step in steps if step.cause.undoable}, timeline(steps)
    stand, undos = played & led_here, (step for step in steps if step.cause is Cause.UNDO)
    redone = {u.revision for u in undos if not stand.isdisjoint(range(u.back_to + 1, u.revision))}
    return played - led_here | redone


def standing(steps: Sequence[Step]) -> list[Step]:
    voided = taken_back(steps)
    return [step for step in steps if step.revision not in voided]


def round_openings(steps: Sequence[Step]) -> list[Step]:
    """Of a whole log, the step with which each round began, as things stand."""
    led_here = timeline(steps)
    played = [step for step in steps if step.revision in led_here]
    rounds = [0, *(step.round for step in played)]
    return [step for step, before in zip(played, rounds, strict=False) if step.round > before]
