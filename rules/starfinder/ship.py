"""A Starfinder ship in a battle."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, ClassVar, Self

from pydantic import Field

from rules.engine.dice.rolls import Modifier
from rules.engine.model import Frozen, cached_property
from rules.engine.state.crew import Member
from rules.engine.state.effects import DEFENSE, Effect
from rules.engine.state.positions import LEFT, RIGHT
from rules.engine.state.remembering import remembered
from rules.engine.state.ship import Ship, roughly, shield_word
from rules.engine.words import signed, spaced
from rules.starfinder.crew.roster import Roster, npc_roster
from rules.starfinder.design import Arc, Role, Shields, StarfinderDesign
from rules.starfinder.effects import ARMOR_CLASS, CONDITION, SPEED, EffectKind
from rules.starfinder.scanned import DEFENSES, design_as_known, shields_as_guessed
from rules.starfinder.systems import Condition, Fault, System
from rules.starfinder.weapons.mounts import Gun, armament

ARCS = tuple(Arc)
"""By the engine's number for each."""

_SYSTEMS = tuple(System)
_NONE = Shields()
_KNOWN_LAST = ("shots_spent", "resolve_spent", "hands", "armor_spared", "screens_spared")
_OFFICERS = (
    *(Role.GUNNER, Role.PILOT, Role.ENGINEER, Role.SCIENCE_OFFICER),
    *(Role.CHIEF_MATE, Role.MAGIC_OFFICER),
)


class FireOrders(StrEnum):
    FIRE = "fire"
    HOLD = "hold"


class TurnTally(Frozen):
    """What a ship has used since its turn last began."""

    opening_speed: int | None = None
    """Its speed before the first change, which decides whether it is slow or fast."""
    throttled: int = 0
    moved: bool = False
    punished: bool = False
    """It has had its free attack on a ship that flew by."""
    nodes: int = 0
    fired: tuple[str, ...] = ()
    intercepted: tuple[str, ...] = ()
    """The point weapons that have shot at a missile."""
    ordered: tuple[str, ...] = ()
    """The crew members to whom the captain has given a second action."""


class StarfinderShip(Ship):
    LINKS = (*Ship.LINKS, "course", "taunted")
    SETTINGS = (*Ship.SETTINGS, "automated")
    NUMBERS_KNOWN_AT: ClassVar[int] = DEFENSES
    COMMANDING_SEATS: ClassVar[tuple[str, ...]] = (Role.CAPTAIN.value, Role.PILOT.value)

    design: StarfinderDesign
    speed: int
    shields: Shields
    deflectors: Shields = Shields()
    """The defense value that each quadrant has left."""
    ablative_armor: Shields = Shields()
    """The temporary Hull Points that each quadrant has left."""
    armor_spared: Mapping[Arc, int] = Field(default_factory=dict, title="armor lost before a refit")
    """What each quadrant had lost beyond what a refit had room for. Less than none is what it
    lacks on another's behalf."""
    screens_spared: Mapping[Arc, int] = Field(
        default_factory=dict, title="shields lost before a refit"
    )
    """The same for shields or deflectors, while a wrecked core keeps them from recharging."""
    course: Mapping[str, int] = Field(default_factory=dict)
    """By opponent, the change of distance that comes when its turn ends."""
    faults: Mapping[System, Fault] = Field(default_factory=dict)
    """`damaged` gives what these come to, with patches and effects."""
    tally: TurnTally = TurnTally()
    resolve_spent: Mapping[str, int] = Field(default_factory=dict, title="Resolve Points")
    demanded: tuple[str, ...] = ()
    """The crew members of whom the captain has made a Demand."""
    taunted: tuple[str, ...] = ()
    """The ships that its captain has taunted."""
    glimpsed: Mapping[str, int] = Field(default_factory=dict)
    """How much each side has made out by eye."""
    items_known: int = 0
    """Only in another side's view: how many of a Scan's items that side has."""
    feigned: bool = False
    """It has used this fight's one Feign Disaster."""
    hands: Mapping[Role, int] = Field(default_factory=dict, title="NPC crew")
    """The NPCs in each seat, where the GM has changed the stat block's number."""
    crew_down: int = Field(default=0, title="fallen crew")
    """How many of its complement boarding has put out of the fight."""
    automated: FireOrders = FireOrders.FIRE
    """Its standing order for the weapons that can fire by themselves."""

    @property
    def max_hull(self) -> int:
        return self.design.hp

    @property
    def weapon_labels(self) -> Mapping[str, str]:
        return armament(self.design).labels

    @property
    def full_loads(self) -> Mapping[str, int]:
        return armament(self.design).full_loads

    def within_design(self) -> Self:
        return self.but(
            hull=min(self.hull, self.max_hull), speed=min(self.speed, self.design.speed)
        )

    def refreshed(self) -> Self:
        return super().refreshed().but(tally=TurnTally())

    @cached_property
    def guns(self) -> Mapping[str, Gun]:
        return armament(self.design).guns

    @property
    def best_guns(self) -> Mapping[str, Gun]:
        return armament(self.design).best_first

    def due_this_turn(self, kind: EffectKind) -> list[Effect]:
        """Those of its effects that were given for its next turn, now that it has come."""
        return [effect for effect in self.under(kind) if effect.turns == 1]

    # Speed and facing

    @property
    def top_speed(self) -> int:
        return self.design.speed // 2 if self.under(EffectKind.VORTEX) else self.design.speed

    @property
    def half_speed(self) -> int:
        return self.top_speed // 2

    @property
    def fast(self) -> bool:
        if self.under(EffectKind.CURRENTS):
            return False
        opening = self.speed if self.tally.opening_speed is None else self.tally.opening_speed
        return opening > self.half_speed or bool(self.under(EffectKind.FULL_POWER))

    def quadrant(self, arc: int) -> Arc:
        """The guns and shield that face an arc: a Barrel Roll swaps port and starboard."""
        if arc in (LEFT, RIGHT) and self.under(EffectKind.INVERTED):
            return ARCS[LEFT + RIGHT - arc]
        return ARCS[arc]

    # Defenses and damage

    @property
    def screens(self) -> Shields:
        """Its Shield Points, or the defense values of the deflectors that it has in their place."""
        return self.deflectors if self.design.deflector.value else self.shields

    @property
    def full_screens(self) -> Shields:
        value = self.design.deflector.value
        return Shields.shared(len(Arc) * value) if value else self.design.shields

    def with_screens(self, screens: Shields) -> dict[str, Shields]:
        """The change that gives it these `screens`."""
        return {"deflectors" if self.design.deflector.value else "shields": screens}

    @property
    def shields_down(self) -> bool | None:
        fitted = [arc for arc in Arc if self.full_screens.at(arc)]
        return any(not self.screens.at(arc) for arc in fitted) if fitted else None

    @property
    def health(self) -> str:
        chipped = self.ablative_armor.total < self.design.ablative_armor.total
        worn = chipped or self.screens.total < self.full_screens.total
        return "hull intact" if worn and self.hull >= self.max_hull else super().health

    @property
    def pilot_ranks(self) -> int:
        listed = self.design.pilot_ranks
        pilot = self.person_in(Role.PILOT)
        return pilot.skills.get("piloting_ranks", listed) if pilot else listed

    @property
    def ac(self) -> int:
        return self.design.ac + self._agility + self.shift(ARMOR_CLASS)

    @property
    def tl(self) -> int:
        return self.design.tl + self._agility

    @property
    def _agility(self) -> int:
        return self.pilot_ranks - self.design.pilot_ranks + self.shift(DEFENSE)

    def state_of(self, system: System) -> Condition:
        """The condition that a system counts as being in."""
        return self.damaged.get(system, Condition.NOMINAL)

    @cached_property
    def damaged(self) -> Mapping[System, Condition]:
        if not (self.faults or self.effects):
            return {}
        affected = {effect.system for effect in self.effects if CONDITION in effect.applies_to}
        touched = (system for system in _SYSTEMS if system in self.faults or system in affected)
        return {system: state for system in touched if (state := self._state(system))}

    def _state(self, system: System) -> Condition:
        fault = self.faults.get(system)
        steps = fault.severity - fault.patched if fault else 0
        # What worsens a system comes first, so that a repair is never wasted past wrecked.
        changes = (effect.value for effect in self.effects_on(CONDITION, system=system))
        for change in sorted(changes, reverse=True):
            steps = max(0, min(Condition.WRECKED, steps + change))
        return Condition(steps)

    # Crew

    def person_in(self, role: Role) -> Member | None:
        return next((member for member in self.people if member.seat == role), None)

    @cached_property
    def npcs(self) -> tuple[Member, ...]:
        return tuple(m for seat in self._roster.values() for m in seat if not m.person)

    def seated(self, role: Role) -> Sequence[Member]:
        return self._roster.get(role, ())

    @cached_property
    def _roster(self) -> Roster:
        """A player takes the place of every NPC in their seat."""
        players: dict[str, list[Member]] = {}
        for member in self.people:
            players.setdefault(member.seat, []).append(member)
        return players if self.is_object else {**npc_roster(self.design, self.hands), **players}

    @cached_property
    def officers(self) -> Mapping[str, Member]:
        """Everyone but the captain, by seat: "gunner", then "gunner-2"."""
        return {
            role.value if number == 1 else f"{role}-{number}": member
            for role in _OFFICERS
            for number, member in enumerate(self.seated(role), 1)
        }

    def initiative_modifiers(self) -> list[Modifier]:
        officers = self.seated(Role.CAPTAIN) or self.seated(Role.PILOT)
        return [Modifier(member.seat, member.skills.get("initiative", 0)) for member in officers]

    # What others see

    @remembered
    def veil(self, learned: int) -> Self:
        """Each view of a battle needs this of most ships, and one action takes several views."""
        if learned >= self.KNOWN_IN_FULL:
            return self.but(items_known=learned)
        design = design_as_known(self.design, self.name, learned)
        unknown: dict[str, Any] = {field: {} for field in _KNOWN_LAST}
        if learned < DEFENSES:
            unknown |= self._stand_ins(design)
        return self.but(design=design, items_known=learned, **unknown)

    def _stand_ins(self, guess: StarfinderDesign) -> dict[str, Any]:
        shares = map(roughly, self.screens.points, self.full_screens.points)
        return {
            "veiled": True,
            "hull": round(guess.hp * roughly(self.hull, self.max_hull)),
            "shields": shields_as_guessed(*shares),
            "deflectors": _NONE,
            "ablative_armor": _NONE,
            "people": tuple(member.but(skills={}) for member in self.people),
            "moves_made": (),
            "crew_down": 0,
        }

    def condition(self) -> list[str]:
        boost = self.shift(SPEED)
        speed = f"speed {self.speed}" + (f" {signed(boost)} this turn" if boost else "")
        damage = [f"{system.words} {state.word}" for system, state in self.damaged.items()]
        numbers = self._impressions if self.veiled else self._numbers
        shown = (e for e in self.effects if {SPEED, CONDITION}.isdisjoint(e.applies_to))
        spores = ["spores"] if self.under(EffectKind.INFESTED) else []
        return [speed, *numbers, *damage, *spores, *dict.fromkeys(map(self._in_words, shown))]

    @property
    def _impressions(self) -> list[str]:
        if self.is_object:
            return [self.health]
        worn: dict[str, list[Arc]] = {}
        for arc in ARCS:
            if (points := self.screens.at(arc)) < (full := self.full_screens.at(arc)):
                worn.setdefault(shield_word(points, full), []).append(arc)
        shields = [
            f"{'all' if len(arcs) == len(ARCS) else '/'.join(arcs)} shields {word}"
            for word, arcs in worn.items()
        ]
        return [self.health, *(shields or ["shields up"])]

    @property
    def _numbers(self) -> list[str]:
        layers = {} if self.design.deflector.value else {"shields": self.shields}
        quadrants = (
            " ".join((name.replace("_", " "), *(f"{a[0].upper()}{points.at(a)}" for a in ARCS)))
            for name, points in (layers | self._later_defenses).items()
        )
        defenses = *quadrants, f"AC {self.ac}", f"TL {self.tl}"
        fallen = [f"{self.crew_down} crew down"] if self.crew_down else []
        return [f"hull {self.hull}/{self.max_hull}", *defenses, *fallen]

    @property
    def _later_defenses(self) -> dict[str, Shields]:
        deflectors = {"deflectors": self.deflectors} if self.design.deflector.value else {}
        armored = self.design.ablative_armor.total or self.ablative_armor.total
        return deflectors | ({"ablative_armor": self.ablative_armor} if armored else {})

    def _in_words(self, effect: Effect) -> str:
        if effect.kind == EffectKind.INVERTED:
            return "rolled over"
        seats = (spaced(member.seat) for member in self.crew if member.key == effect.member)
        parts = (
            effect.label,
            signed(effect.value) if effect.value and effect.applies_to else "",
            next((f"for the {seat}" for seat in seats), "") if effect.member else "",
            f"({effect.against})" if effect.against else "",
        )
        return " ".join(filter(None, parts))

    def report(self) -> dict[str, Any]:
        seen = {
            "speed": self.speed,
            "health": super().health,
            "course": dict(self.course),
            "systems": {system.value: state.word for system, state in self.damaged.items()},
        }
        if self.veiled:
            return seen
        return seen | {
            "hull": self.hull,
            "max_hull": self.max_hull,
            "shields": self.shields.model_dump(),
            **{name: points.model_dump() for name, points in self._later_defenses.items()},
            "ac": self.ac,
            "tl": self.tl,
            **({"shots_spent": dict(self.shots_spent)} if self.shots_spent else {}),
        }
