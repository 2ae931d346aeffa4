"""What a GM writes into a battle beyond its ships: objectives, triggers and special actions."""

from enum import StrEnum
from typing import ClassVar, Self

from rules.engine.state.links import Linked, Renames
from rules.engine.state.terrain import Terrain
from rules.engine.words import counted, fold, in_words, spaced

MAX_AMOUNT = 99
_SHIPS_NAMED = 3


class Piece(Linked):
    LINKS: ClassVar[tuple[str, ...]] = ("ships",)

    id: int = 0
    """Given as it is written, and never again in that battle. Only the GM sees it."""
    ships: tuple[str, ...] = ()
    hidden: bool = False

    @property
    def title(self) -> str:
        """What a trigger calls it."""
        return str(self)

    def is_called(self, name: str) -> bool:
        return fold(self.title) == fold(name)

    def unplayed(self) -> Self:
        """As it was written."""
        return self

    def goes_with(self, renames: Renames) -> bool:
        """A piece about several ships goes with the last of them."""
        return _none_left(self.ships, renames) or super().goes_with(renames)


def _none_left(callsigns: tuple[str, ...], renames: Renames) -> bool:
    return bool(callsigns) and not any(renames.get(callsign, callsign) for callsign in callsigns)


class Goal(StrEnum):
    DESTROY = "destroy"
    PROTECT = "protect"
    ESCAPE = "escape"
    REACH = "reach"
    SURVIVE = "survive"
    CHECKS = "checks"


class Standing(StrEnum):
    OPEN = "open"
    WON = "won"
    LOST = "lost"


class Objective(Piece):
    LINKS = ("ships", "who", "reached")

    kind: Goal
    side: str
    name: str = ""
    """For `checks`, that of the special action whose successes count."""
    who: tuple[str, ...] = ()
    """For an escort, the ships that must `reach` the place."""
    amount: int = 0
    """Rounds, successes, or how many of the ships that it counts are enough. 0 is all of them."""
    by_round: int = 0
    """It is lost after that round."""
    locked: bool = False
    """Hidden, and out of play besides: it is neither judged nor played for."""
    successes: int = 0
    reached: tuple[str, ...] = ()
    """The places that have been reached, or for an escort the ships that have arrived."""
    state: Standing = Standing.OPEN

    def goes_with(self, renames: Renames) -> bool:
        return _none_left(self.who, renames) or super().goes_with(renames)

    def unplayed(self) -> Self:
        return self.but(successes=0, reached=(), state=Standing.OPEN)

    def with_lock(self, *, locked: bool) -> Self:
        return self.but(hidden=locked, locked=locked)

    @property
    def counted(self) -> tuple[str, ...]:
        return self.who or self.ships

    @property
    def needed(self) -> int:
        most = len(self.counted)
        return min(self.amount or most, most) if most else self.amount

    @property
    def task(self) -> str:
        """What must be done, whatever the GM has called it."""
        if self.kind is Goal.SURVIVE:
            return f"Survive {counted(self.amount, 'round')}"
        if self.kind is Goal.CHECKS:
            return f"Pass {counted(self.amount, 'check')}"
        if len(self.counted) > _SHIPS_NAMED:
            ships = f"{', '.join(self.counted[:_SHIPS_NAMED])}…"
        else:
            ships = in_words(self.counted)
        if self.needed < len(self.counted):
            ships = f"{self.needed} of {ships}"
        if self.who:
            return f"Escort {ships} to {self.ships[0]}"
        return f"Get {ships} away" if self.kind is Goal.ESCAPE else f"{self.kind.title()} {ships}"

    @property
    def title(self) -> str:
        return self.name or self.task

    def __str__(self) -> str:
        return f"{self.title} by round {self.by_round}" if self.by_round else self.title


class Cue(StrEnum):
    """Each is the word that is typed. `triggers/cues.py` says what it means."""

    ROUND = "round"
    EVERY = "every"
    HULL = "hull"
    OUT = "out"
    HIT = "hit"
    SHIELDS_DOWN = "shields down"
    SCANNED = "scanned"
    WITHIN = "within"
    MET = "met"
    LOST = "lost"
    SUCCEEDS = "succeeds"


class Consequence(StrEnum):
    """`triggers/consequences.py` says what each does."""

    REVEAL = "reveal"
    ARRIVE = "arrive"
    FLEE = "flee"
    SURRENDER = "surrender"
    NARRATE = "narrate"
    DAMAGE = "damage"
    EFFECT = "effect"
    TERRAIN = "terrain"
    LAUNCH = "launch"
    SIDE = "side"
    TACTIC = "tactic"
    UNLOCK = "unlock"
    LOCK = "lock"
    WIN = "win"
    LOSE = "lose"


SHOWING = (Consequence.REVEAL, Consequence.ARRIVE)
LOCKING = (Consequence.LOCK, Consequence.UNLOCK)
ENDINGS = (Consequence.WIN, Consequence.LOSE)


class Trigger(Piece):
    """A consequence that follows a cue. With no `ships`, `reveal` is for the terrain.

    No view but the GM's has it.
    """

    LINKS = ("ships", "watched")

    hidden: bool = True
    cue: Cue
    watched: str = ""
    named: str = ""
    """The ship, or else the objective or action, that its cue is about."""
    amount: int = 0
    """Rounds, a percentage of hull, or a range."""
    range: str = ""
    """That range, as it is typed."""
    then: Consequence
    side: str = ""
    """In place of `ships`: all that this side has by then."""
    what: str = ""
    text: str = ""
    times: int = 1
    """0 has no end."""
    fired: int = 0
    held: bool = False
    """Its cue was true when last looked at, and must be false before it counts again."""
    cued: int = 0
    """How often it is yet to fire in this step."""

    def unplayed(self) -> Self:
        return self.but(fired=0, held=False)

    @property
    def spent(self) -> bool:
        return 0 < self.times <= self.fired

    @property
    def subject(self) -> str:
        return self.watched or self.named

    @property
    def when(self) -> str:
        """As it is typed."""
        if self.cue is Cue.EVERY:
            return "every round" if self.amount == 1 else f"every {self.amount} rounds"
        return " ".join(
            filter(None, (self.subject, self.cue, self.range or str(self.amount or "")))
        )

    def __str__(self) -> str:
        whom = ", ".join(self.ships) or self.side or "the terrain" * (self.then in SHOWING)
        words = (
            self.when[0].upper() + self.when[1:],
            "→",
            self.then,
            f"{whom}:" if whom and self.what else whom,
            self.what,
            f"×{self.times}" * (self.times > 1 or (self.times == 1 and self.cue is Cue.EVERY)),
            self.text if self.text.startswith("“") else self.text and f"“{self.text}”",
        )
        return " ".join(filter(None, words))


class HiddenTerrain(Piece):
    """It does nothing until it is revealed, since every roll that it touched would show it."""

    hidden: bool = True
    terrain: Terrain

    def __str__(self) -> str:
        return str(self.terrain)


class Special(Piece):
    """An action that the GM has made up, for its `ships` or else for the whole of its side."""

    LINKS = ("ships", "near")

    name: str
    side: str
    skill: str
    dc: int
    seat: str = ""
    near: str = ""
    """A ship or object that must be within reach."""
    effect: str = ""
    """As it is typed: `actions/payoffs.py` reads it."""
    times: int = 0
    """How often it can be tried, by all together. 0 has no end."""
    used: int = 0
    person: int = 0
    """The one player who can take it, if it is their character's own."""
    sought: int = 0
    """Only in a forecast: the successes that triggers wait for, which the autopilot plays for."""

    def unplayed(self) -> Self:
        return self.but(used=0)

    def with_lock(self, *, locked: bool) -> Self:
        """Nobody can take a hidden action, so that is all the lock that it needs."""
        return self.but(hidden=locked)

    @property
    def title(self) -> str:
        return self.name

    @property
    def spent(self) -> bool:
        return 0 < self.times <= self.used

    @property
    def uses(self) -> str:
        return f"{counted(self.times - self.used, 'use')} left" if self.times else ""

    def __str__(self) -> str:
        terms = (
            f"{spaced(self.skill)} DC {self.dc}",
            spaced(self.seat),
            " ".join(self.ships),
            self.near and f"near {self.near}",
            self.effect,
            self.uses,
        )
        return f"{self.name}: {', '.join(filter(None, terms))}"
