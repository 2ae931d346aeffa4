"""A ship in a battle. Each rule set extends it with its own state."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from enum import StrEnum
from math import ceil
from typing import Any, ClassVar, Self, TypeVar

from pydantic import Field

from rules.engine.dice.rolls import Modifier
from rules.engine.model import Frozen, cached_property
from rules.engine.state.crew import EVERY_PART, NPC, Member, MoveMade, Part
from rules.engine.state.design import Design
from rules.engine.state.effects import Effect, Until, after
from rules.engine.state.links import Linked
from rules.engine.state.positions import Placement

_HEALTH = ("crippled", "badly damaged", "damaged", "scratched", "unharmed")
_SHIELDS = ("down", "failing", "weakened", "holding", "full")
NEUTRAL = "neutral"
"""The side that is nobody's enemy."""
DOCKED = "docked"
"""What an event `says` when it tells of a docking or a launch."""


class Status(StrEnum):
    ACTIVE = "active"
    DISABLED = "disabled"
    DESTROYED = "destroyed"
    CAPTURED = "captured"
    ESCAPED = "escaped"


class Tactic(StrEnum):
    ATTACK = "attack"
    PURSUE = "pursue"
    ESCORT = "escort"
    FLEE = "flee"
    CAUTIOUS = "cautious"
    DOGFIGHTER = "dogfighter"
    SKIRMISHER = "skirmisher"
    BOMBER = "bomber"
    WINGMAN = "wingman"
    ACE = "ace"


class Control(StrEnum):
    """How much the autopilot does for the GM."""

    MANUAL = "manual"
    PROPOSED = "proposed"
    AUTOMATIC = "automatic"


class Morale(Frozen):
    """The share of its hull, in percent, at which the autopilot gives up. 0 is never."""

    flee: int = 0
    surrender: int = 0

    def __str__(self) -> str:
        """As it is typed."""
        return ", ".join(f"{name} {percent}" for name, percent in self if percent) or "none"


class Ship(Linked):
    LINKS: ClassVar[tuple[str, ...]] = ("callsign", "effects", "target", "carrier")
    SETTINGS: ClassVar[tuple[str, ...]] = (
        "people",
        "joinable",
        "tactic",
        "control",
        "morale",
        "art",
    )
    """Seats and standing orders, which stay as they are when play is taken back."""
    NUMBERS_KNOWN_AT: ClassVar[int] = 1
    """How much a side must have learned of a ship to know its defenses and health."""
    KNOWN_IN_FULL: ClassVar[int] = 99
    COMMANDING_SEATS: ClassVar[tuple[str, ...]] = ("pilot",)
    """A person in one of these, the first by preference, gives the NPC crew its orders."""

    id: int = 0
    """Given as it enters, and never again in that battle. A callsign can pass to another ship."""
    callsign: str
    name: str
    pilot_name: str = Field(default="", title="pilot")
    """What the NPC who flies or commands it is called, if anything."""
    side: str
    design: Design
    hull: int
    hull_cut: int = 0
    """The points that went when the GM lowered its maximum, which are no damage."""
    damage_spared: int = 0
    """The damage that a refit to a smaller hull had no room for."""
    status: Status = Status.ACTIVE
    people: tuple[Member, ...] = ()
    joinable: bool = False
    """Waits in a scenario's lobby for a player."""
    placement: Placement = Placement()
    squad: str = ""
    """GM ships that were added together roll initiative together."""
    initiative: int | None = None
    tactic: Tactic = Tactic.ATTACK
    target: str = ""
    """The ship that the autopilot goes for, if the GM has named one."""
    morale: Morale = Morale()
    control: Control | None = None
    """None follows the battle's setting."""
    effects: tuple[Effect, ...] = ()
    moves_made: tuple[MoveMade, ...] = ()
    last_turn: tuple[MoveMade, ...] = ()
    """The moves of the turn before, which the autopilot would rather not repeat."""
    done: tuple[int, ...] = ()
    """The people who have ended their part of its turn."""
    is_object: bool = False
    """A station, a probe or a port: it has no crew and no turn, but can be reached and shot."""
    carrier: str = ""
    """The ship aboard which it is docked."""
    has_hangar: bool = Field(default=False, title="hangar")
    """Its side's ships can dock aboard it."""
    uncrewed: bool = Field(default=False, title="automation")
    """A machine flies it."""
    art: int = 0
    """The id of the image on its token."""
    hidden: bool = False
    reserve: bool = False
    """It has yet to arrive, and takes no turns for as long as it lurks."""
    learned: Mapping[str, int] = Field(default_factory=dict, title="revealed numbers")
    """How much each side has found out about it."""
    veiled: bool = False
    """True only in a view, where its defenses and health are stand-ins."""
    shots_spent: Mapping[str, int] = Field(default_factory=dict, title="ammunition")
    """By the key of each weapon that can run out. Less than none is a load beyond the usual."""
    damage_dealt: int = 0
    kills: int = 0

    def __str__(self) -> str:
        return self.callsign

    @cached_property
    def active(self) -> bool:
        return self.status is Status.ACTIVE

    @cached_property
    def present(self) -> bool:
        """Still on the templates."""
        return self.status in (Status.ACTIVE, Status.DISABLED) and not self.carrier

    @property
    def whereabouts(self) -> str:
        """Why it is not `present`."""
        return f"docked aboard {self.carrier}" if self.carrier and self.active else self.status

    @property
    def crewless(self) -> bool:
        """There is nobody aboard to taunt or to harm."""
        return self.is_object or (self.uncrewed and not self.people)

    @property
    def lurking(self) -> bool:
        """Hidden, with no player aboard: nothing that players get may depend on it."""
        return self.hidden and not self.people

    @property
    def in_reserve(self) -> bool:
        return self.reserve and self.lurking

    @property
    def in_space(self) -> bool:
        """Something can befall it, though it may be hidden."""
        return self.present and not self.in_reserve

    @property
    def takes_turns(self) -> bool:
        return self.active and not (self.is_object or self.carrier or self.in_reserve)

    @property
    def is_combatant(self) -> bool:
        """It keeps its side in the fight, if only from a hangar."""
        return self.active and not self.is_object and self.side != NEUTRAL

    @property
    def fights(self) -> bool:
        return self.is_combatant and not self.carrier

    def has_had_enough(self, tactic: Tactic) -> bool:
        """It is so hurt that its morale, or that tactic, takes it out of the fight."""
        cautious = tactic is Tactic.CAUTIOUS and self.hull_at(50)
        return cautious or (self.morale.flee > 0 and self.hull_at(self.morale.flee))

    def is_enemy_of(self, other: "Ship") -> bool:
        """Whether the autopilot would go for it. A crew may fire on any other side's ship."""
        return self.side != other.side and NEUTRAL not in (self.side, other.side)

    @property
    def why_no_turns(self) -> str | None:
        """For an active ship that takes no turns."""
        return None

    @property
    def health(self) -> str:
        return _HEALTH[round(4 * roughly(self.hull, self.max_hull))]

    def hull_at(self, percent: int) -> bool:
        """Whether its hull is down to that share, or lower."""
        return 100 * self.hull <= percent * self.max_hull

    def effects_on(self, subject: str, **occasion: str) -> list[Effect]:
        """The effects that apply to one roll or number."""
        return [effect for effect in self.effects if effect.applies(subject, occasion)]

    def shift(self, subject: str) -> int:
        """What its effects add to one number, in all."""
        return sum(effect.value for effect in self.effects_on(subject))

    def under(self, kind: str) -> Sequence[Effect]:
        """Its effects of one kind."""
        return self._effects_by_kind.get(kind, ())

    def against(self, other: "Ship", kind: str) -> list[Effect]:
        """Those of that kind that concern another ship."""
        return [effect for effect in self.under(kind) if effect.against == other.callsign]

    @cached_property
    def _effects_by_kind(self) -> Mapping[str, list[Effect]]:
        by_kind: dict[str, list[Effect]] = {}
        for effect in self.effects:
            by_kind.setdefault(effect.kind, []).append(effect)
        return by_kind

    def refreshed(self) -> Self:
        """As its next turn will find it, if nothing befalls it first: for planning ahead."""
        effects = after(Until.TURN_STARTS, self.effects)
        return self.but(moves_made=(), last_turn=self.moves_made, done=(), effects=effects)

    def shots_left(self, weapon: str) -> int | None:
        """None for a weapon that never runs out."""
        full = self.full_loads.get(weapon)
        return None if full is None else full - self.shots_spent.get(weapon, 0)

    @property
    def ammunition(self) -> dict[str, int]:
        return {key: full - self.shots_spent.get(key, 0) for key, full in self.full_loads.items()}

    def aboard(self, person: int) -> Member | None:
        return next((member for member in self.people if member.person == person), None)

    @cached_property
    def commander(self) -> int:
        """Who plays its NPC crew."""
        for seat in self.COMMANDING_SEATS:
            for member in self.people:
                if member.seat == seat:
                    return member.person
        return NPC

    @property
    def crew(self) -> list[Member]:
        return [*self.people, *self.npcs]

    def crew_of(self, part: Part) -> list[Member]:
        """The members whom one part plays, a person's own character first."""
        if part == EVERY_PART:
            return self.crew
        own = [member for member in self.people if member.person == part]
        return [*own, *self.npcs] if part == self.commander else own

    @property
    def parts(self) -> list[int]:
        """Who has a part in its turn."""
        parts = [member.person for member in self.people]
        if not parts or (self.commander == NPC and self.npcs):
            parts.append(NPC)
        return parts

    @property
    def waiting_for(self) -> list[int]:
        """Who has yet to end their part of its turn."""
        return [person for person in self.parts if person not in self.done]

    @property
    @abstractmethod
    def max_hull(self) -> int: ...

    @property
    @abstractmethod
    def shields_down(self) -> bool | None:
        """Whether a shot could reach its hull unshielded. None if it never had shields."""

    @property
    @abstractmethod
    def weapon_labels(self) -> Mapping[str, str]:
        """By key."""

    @property
    @abstractmethod
    def full_loads(self) -> Mapping[str, int]:
        """The shots of each weapon that can run out, by key."""

    @abstractmethod
    def within_design(self) -> Self:
        """With no figure above what its design allows."""

    @property
    @abstractmethod
    def npcs(self) -> tuple[Member, ...]:
        """The crew in the seats that no person holds."""

    @abstractmethod
    def initiative_modifiers(self) -> list[Modifier]: ...

    @abstractmethod
    def veil(self, learned: int) -> Self:
        """The ship as known to a side that has learned this much.

        Below `NUMBERS_KNOWN_AT` the result is `veiled`, and is the same for any two ships that
        differ only in what is unknown.
        """

    @abstractmethod
    def condition(self) -> list[str]:
        """Its state in short phrases: "attack speed", "hull 95/120". Words only, if veiled."""

    @abstractmethod
    def report(self) -> dict[str, Any]:
        """Its state as JSON data, for an export. No stand-in goes into it."""


S = TypeVar("S", bound=Ship)


def roughly(points: int, maximum: int) -> float:
    """A share in quarters, which is all that a word such as "damaged" tells."""
    if points >= maximum:
        return 1.0 if maximum else 0.0
    return max(0, ceil(3 * points / maximum)) / 4 if maximum else 0.0


def shield_word(points: int, maximum: int) -> str:
    return _SHIELDS[round(4 * roughly(points, maximum))]
