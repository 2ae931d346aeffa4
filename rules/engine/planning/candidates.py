"""The turns that a rule set puts to the autopilot, each with its aim and its scores."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

from rules.engine.actions.action import Request
from rules.engine.model import Frozen

T = TypeVar("T")


class Aim(StrEnum):
    """What a turn is for. Plans that differ in this are a real choice."""

    STRIKE = "strike"
    """Bring the guns to bear, and fire."""
    RUN_IN = "run-in"
    """Spend something scarce on one heavy blow, such as a torpedo."""
    OUTFLANK = "outflank"
    """Work round to where the enemy is weak: its tail, or its thinnest shield."""
    HIT_AND_RUN = "hit-and-run"
    APPROACH = "approach"
    """Close in, with no shot yet."""
    BREAK_AWAY = "break-away"
    """Get out of a bad place: shake off a pursuer, or turn a weak side away."""
    DEFEND = "defend"
    RECOVER = "recover"
    """Mend the ship, or bring it back in hand."""
    GUARD = "guard"
    """Keep an enemy off another ship."""
    SUPPORT = "support"
    """Help somebody else's roll."""
    OBJECTIVE = "objective"
    ESCAPE = "escape"


class Intent(Frozen):
    """All of a plan that still means something once the ships have moved."""

    aim: Aim
    target: str = ""


class Scores(NamedTuple):
    """What a turn comes to on average, where 1 is worth a good turn of the ship's own guns."""

    harm: float = 0
    """Done now."""
    risk: float = 0
    """The harm taken in reply. More is worse."""
    position: float = 0
    """How well it is left placed for its next turn."""
    progress: float = 0
    """Toward its mission."""

    def plus(self, other: "Scores", chance: float = 1) -> "Scores":
        """With another's, which may not come about."""
        return Scores(
            self.harm + chance * other.harm,
            self.risk + chance * other.risk,
            self.position + chance * other.position,
            self.progress + chance * other.progress,
        )


class PlanStep(NamedTuple):
    """One action of a turn. It is passed over if it is illegal, or for another part's seat."""

    request: Request
    vital: bool = False
    """The plan rests on its roll, so a failure calls for a new plan."""
    pivotal: bool = False
    """Whatever comes of it calls for a new plan."""
    final: bool = False
    """It takes the crew's last action, so a rehearsal need not see what comes of it."""


class Candidate(NamedTuple):
    """The rest of a ship's turn. With no steps, it is to end the turn."""

    aim: Aim
    target: str
    """The callsign of the ship that it is mostly about, if any."""
    reason: str
    """A few words of plain text, as an order would be given: "Get on T1's tail"."""
    scores: Scores
    steps: Callable[[], Iterable[PlanStep]]
    """In order. They are worked out only for the best few candidates."""

    @classmethod
    def of(cls, aim: Aim, reason: str, scores: Scores, *steps: PlanStep) -> "Candidate":
        """With steps that need no working out. It is about the ship that the first names."""
        args = steps[0].request.args
        return cls(
            aim, args.get("target") or args.get("carrier", ""), reason, scores, lambda: steps
        )


class Purpose(NamedTuple, Generic[T]):
    """What a turn is for and how a pilot would put it. `T` is a rule set's outline of the turn."""

    aim: Aim
    words: str
    """A format, in which `it` is the outline."""
    fits: Callable[[T], object] = lambda _: True

    def reason(self, outline: T) -> str:
        words = self.words.format(it=outline)
        return words[0].upper() + words[1:]


def purpose_of(outline: T, purposes: Iterable[Purpose[T]]) -> Purpose[T]:
    """The first that fits. The last of a table fits anything."""
    return next(purpose for purpose in purposes if purpose.fits(outline))
