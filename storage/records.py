"""What the stores take and give, besides rules objects. Times are seconds since 1970."""

import secrets
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple, Self

from pydantic import Field

from rules.engine.model import Frozen
from rules.engine.planning.orders import Orders
from rules.engine.scenario.entries import ActionEntry
from rules.engine.state.battle import Battle
from rules.engine.state.crew import UNNAMED, Character
from rules.engine.state.names import fold


class Place(NamedTuple):
    """A channel, thread or forum post."""

    guild: int
    channel: int


class Shards(NamedTuple):
    """The servers that one process looks after."""

    total: int = 1
    ids: tuple[int, ...] = (0,)


class Profile(Frozen):
    time_zone: str = "UTC"
    quiet: tuple[int, int] | None = None
    """The minutes of the local day at which quiet hours begin and end."""
    pings: bool = True
    dm: bool = False
    """They are called by direct message, and not in the channel."""
    dm_refused: bool = False
    """They asked for that, but Discord refused one."""
    away_since: float = 0
    away_until: float = 0
    open_ended: bool = False
    """They named no day for their return."""
    deputies: Mapping[int, int] = Field(default_factory=dict)
    """Who plays for them while they are away, by server."""
    named_in: Mapping[int, int] = Field(default_factory=dict)
    """The channel in which each deputy was named and is told of any change, by server."""
    characters: Mapping[str, Mapping[str, int]] = Field(default_factory=dict)
    actions: Mapping[str, tuple[ActionEntry, ...]] = Field(default_factory=dict)
    """Each character's spells and abilities, which a GM may allow."""
    character: str = ""
    """The one that they play on a server where they have chosen none."""
    chosen: Mapping[int, str] = Field(default_factory=dict)
    """The character that they play, by server."""

    def current(self, guild: int) -> str:
        return self.chosen.get(guild, self.character)

    def playing(self, guild: int) -> Character:
        name = self.current(guild)
        return Character("" if name == UNNAMED else name, self.characters.get(name, {}))


class Person(NamedTuple):
    id: int
    """Battles and logs know a person by this number alone."""
    discord_id: int
    profile: Profile = Profile()


class Pace(StrEnum):
    LIVE = "live"
    POST = "post"


class Detail(StrEnum):
    """How much of a step its post tells."""

    STORY = "story"
    FULL = "full"


class Timeout(StrEnum):
    AUTOPILOT = "autopilot"
    SKIP = "skip"
    WAIT = "wait"


class Pause(StrEnum):
    """Why the clock has stopped."""

    GM = "gm"
    """Or by the host, where there is no GM."""
    IDLE = "idle"


class Awaited(StrEnum):
    TURN = "turn"
    INITIATIVE = "initiative"
    ANSWER = "answer"
    PILOT = "pilot"
    """Someone to fly, in a battle with no GM where no player does."""
    PLAN = "plan"
    """The choice of a turn that is not due yet. It has no deadline."""


class Wait(Frozen):
    """One thing that the battle needs from one person."""

    kind: Awaited
    number: int
    """The turn or the question."""
    ship: str
    part: int
    """Whose part it is."""
    person: int
    """Who is asked: they, their deputy or the GM."""
    revision: int = 0
    """The step whose turn call announces it."""
    since: float = 0
    reminded: bool = False
    called: bool = False
    """The round's call has told them, so the turn's does not ping them again."""

    @property
    def key(self) -> tuple[Awaited, int, str, int, int]:
        return self.kind, self.number, self.ship, self.part, self.person


class Seed(Frozen):
    secret: str
    first: int = 0
    """The first public die that it rolled."""

    @classmethod
    def fresh(cls, first: int = 0) -> Self:
        return cls(secret=secrets.token_hex(), first=first)


class Timing(Frozen):
    """How long people are given."""

    pace: Pace = Pace.LIVE
    reminder_hours: float = 12
    deadline_hours: float = 24
    timeout: Timeout = Timeout.AUTOPILOT
    nudge_minutes: int = 0


class Table(Timing):
    """Everything about a battle that is not the rules' business, and that no undo takes back."""

    gms: tuple[int, ...]
    seeds: tuple[Seed, ...]
    characters: Mapping[int, Character] = Field(default_factory=dict)
    """Those of everyone who has had a seat, in the order of their coming, until forgotten."""
    detail: Detail = Detail.STORY
    drawn: int = 0
    drawn_secretly: int = 0
    head: int = 0
    ended: bool = False
    paused: Pause | None = None
    holding: bool = False
    """Nothing runs by itself straight after an undo, or it would do the same again."""
    attended: int = 0
    """The last round in which a person did something."""
    playing_out: bool = False
    """No player is flying, and with no GM the autopilot finishes the fight."""
    missed: tuple[int, ...] = ()
    """With no GM, who has let a deadline pass and done nothing since."""
    unseated: tuple[int, ...] = ()
    """With no GM, whom the host has put out of the fight."""
    waits: tuple[Wait, ...] = ()
    round_called: int = 0
    """By post, the last round whose call has been made."""
    ahead: tuple[Wait, ...] = ()
    """Whom it called that are not due yet."""
    orders: tuple[Orders, ...] = ()
    carried_out: tuple[tuple[int, Orders], ...] = ()
    """Each seat's last orders with the step that ran them, which an undo puts back."""
    kept: Mapping[int, str] = Field(default_factory=dict)
    """The name of the kept ship that each of these ship ids is."""

    def linking(self, ship: int, name: str) -> Self:
        """Only one of a battle's ships is that kept ship."""
        others = {other: known for other, known in self.kept.items() if fold(known) != fold(name)}
        return self.but(kept={**others, ship: name})

    @property
    def has_deadlines(self) -> bool:
        return self.pace is Pace.POST and not self.paused and self.timeout is not Timeout.WAIT


class Game(NamedTuple):
    id: int
    place: Place
    revision: int
    battle: Battle
    table: Table
    damaged: bool = False
    """What was stored could not be read, and this is the best that is left."""


class SavedScenario(NamedTuple):
    battle: Battle
    timing: Timing


class PostKind(StrEnum):
    RESULT = "result"
    CALL = "call"
    ROUND = "round"
    REMINDER = "reminder"
    BOARD = "board"
    CARD = "card"
    """The victory card of a battle that ended by itself."""


class Holdup(StrEnum):
    """Why a post has not gone out."""

    OUTAGE = "outage"
    NO_ACCESS = "no-access"
    LOCKED = "locked"
    REJECTED = "rejected"


class Post(NamedTuple):
    """A message that is owed to a battle's channel. Its words are chosen when it is sent."""

    kind: PostKind
    people: tuple[int, ...] = ()
    gather: str = ""
    """Posts with one key share one message."""
    revision: int = 0
    id: int = 0
    attempts: int = 0


class HangarShip(NamedTuple):
    """A ship's entry in a hangar."""

    id: int
    owner: int
    name: str
    rules: str
    shared: bool
