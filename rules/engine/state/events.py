"""What happened, as facts: who did what to whom, with what result, and who may know of it."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple, Self

from rules.engine.dice.rolls import Modifier, Roll
from rules.engine.model import Frozen
from rules.engine.state.ship import Ship
from rules.engine.words import in_words, spaced


class Fact(StrEnum):
    """The kinds of event."""

    MANEUVER = "maneuver"
    ATTACK = "attack"
    CREW_ACTION = "crew-action"
    TURN_END = "turn-end"
    INITIATIVE = "initiative"
    CHECK = "check"
    ROLL = "roll"
    """Dice that are neither a check nor damage: a duration, a table."""
    DAMAGE_ROLL = "damage-roll"
    DAMAGE = "damage"
    STATUS = "status"
    CONDITION = "condition"
    LINK = "link"
    """A pursuit, a hold, a wing or a missile has begun, gone on or ended."""
    POSITION = "position"
    FINDING = "finding"
    ARRIVAL = "arrival"
    OVERRIDE = "override"
    UNDO = "undo"
    UNDONE = "undone"
    REDONE = "redone"
    KEPT = "kept"
    """These three recall an earlier event in its own words, to say what an undo did with it."""
    ROUND = "round"
    OUTCOME = "outcome"
    SPEECH = "speech"
    """Its words are its step's `say`. Without a speaker it is the GM's narration."""
    NOTE = "note"


_PREFACES = {Fact.UNDONE: "Undone: ", Fact.REDONE: "Stands again: ", Fact.KEPT: "Still stands: "}


class Result(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"
    HIT = "hit"
    CRITICAL = "critical"
    MISS = "miss"
    IN_FLIGHT = "in-flight"
    KILL = "kill"
    """It put an active ship out of the fight."""


class Means(StrEnum):
    """What a ship attacks with."""

    BEAM = "beam"
    MISSILE = "missile"
    MINE = "mine"
    RAM = "ram"
    TRACTOR = "tractor"


class Attempt(NamedTuple):
    """One of an attack's shots."""

    target: int
    """The ship's id."""
    outcome: Result
    means: Means
    shielded: bool = False
    """It hit a shield, which held."""


class ShipRef(NamedTuple):
    id: int
    callsign: str
    flown_by: int = 0
    """The one person aboard, if there was just one. Like the callsign, it is as it was then."""

    @classmethod
    def of(cls, ship: Ship) -> Self:
        people = ship.people
        return cls(ship.id, ship.callsign, people[0].person if len(people) == 1 else 0)


class MemberRef(NamedTuple):
    seat: str
    person: int


class Audience(NamedTuple):
    """Who may know of a secret, besides the GM."""

    people: tuple[int, ...] = ()
    deputies: bool = True
    """Whether it is shared with whoever plays their seats."""

    def among(self, other: "Audience | None") -> "Audience":
        if other is None:
            return self
        people = tuple(person for person in self.people if person in other.people)
        return Audience(people, self.deputies and other.deputies)


GM_ONLY = Audience()


class Event(Frozen):
    kind: Fact = Fact.NOTE
    headline: bool = False
    """It sums up the events that follow it."""
    action: str = ""
    """The command of the action that a headline sums up."""
    feat: str = ""
    """What its doer is credited with, where the command would not say."""
    actor: ShipRef | None = None
    member: MemberRef | None = None
    """Who aboard the actor did it."""
    targets: tuple[ShipRef, ...] = ()
    unaimed: bool = False
    """The deed is not done to its targets, which are only touched by what came of it."""
    outcome: Result | None = None
    attempts: tuple[Attempt, ...] = ()
    """An attack's different shots, of which its targets and outcome tell only the best."""
    weapons: tuple[str, ...] = ()
    """The name of the weapon behind each shot that came to an attack's outcome."""
    shots: int = 0
    """How many shots the attack had in all, if more than those."""
    amount: int = 0
    parts: tuple[Modifier, ...] = ()
    """What adds up to a blow's damage: first the dice, and last what defenses took off."""
    upshot: str = ""
    """What an attack left its targets with: "shields down"."""
    says: str = ""
    """The name of the `State` whose change it tells."""
    routine: bool = False
    """A post that tells the story leaves it out."""
    for_gm: bool = False
    """It asks something of the GM, and so is not told to a table that has none."""
    deed: str = ""
    """What its actor did, without a subject, so that a sentence can hold several."""
    brief: str = ""
    """The deed where its target goes without saying: "closes to short range"."""
    roll: Roll | None = None
    audience: Audience | None = None
    """None is everybody."""
    wording: str = ""
    """A format string, whose {ship}, {who} and {target} stand for the actor, member and targets."""
    exact: str = ""
    """The wording with its hidden numbers in."""
    known_to: tuple[str, ...] | None = None
    """The sides that may have `exact` and the roll's target. None is everybody."""

    @property
    def secret(self) -> bool:
        return self.audience is not None

    @property
    def names(self) -> dict[str, str]:
        """The plainest words for what the wording refers to."""
        ship = self.actor.callsign if self.actor else ""
        who = f"{ship}'s {spaced(self.member.seat)}" if self.member else ship
        return {
            "ship": ship,
            "who": who if ship else "A player",
            "target": in_words(target.callsign for target in self.targets) if self.targets else "",
        }

    @property
    def template(self) -> str:
        return _PREFACES.get(self.kind, "") + self.wording

    @property
    def text(self) -> str:
        return self.template.format_map(self.names)

    def recalled(self, kind: Fact) -> "Event":
        """The same words, as no deed of their own."""
        people = {"actor": self.actor, "member": self.member, "targets": self.targets}
        return Event(kind=kind, wording=self.wording, audience=self.audience).but(**people)

    @property
    def ships(self) -> list[ShipRef]:
        return [self.actor, *self.targets] if self.actor else [*self.targets]


class State(NamedTuple):
    """A link, condition or status. A change that no event `says` is told by these templates."""

    name: str
    kind: Fact
    ship: Ship
    begins: str
    """Empty where whatever causes it always has words for it."""
    ends: str
    target: Ship | None = None
    value: str = ""
    """The templates' {value}. A new one begins the state again."""
    routine: bool = False

    @property
    def key(self) -> tuple[str, int, int]:
        return self.name, self.ship.id, self.target.id if self.target else 0


class _Values(dict[str, object]):
    def __missing__(self, name: str) -> str:
        return f"{{{name}}}"


def worded(template: str, values: Mapping[str, object]) -> str:
    """A template with its values filled in as plain text, and its references left open."""
    filled = {name: v if isinstance(v, int) else literal(str(v)) for name, v in values.items()}
    return template.format_map(_Values(filled))


def literal(text: str) -> str:
    """As a wording that reads exactly so."""
    return text.replace("{", "{{").replace("}", "}}")
