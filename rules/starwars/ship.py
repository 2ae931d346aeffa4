"""A Star Wars ship in a battle."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import Any, Self

from pydantic import Field

from rules.engine.dice.rolls import Modifier
from rules.engine.model import Frozen, cached_property
from rules.engine.state.crew import NPC, Member
from rules.engine.state.effects import Effect
from rules.engine.state.ship import Ship, roughly, shield_word
from rules.engine.words import counted, signed
from rules.starwars.design import Cell, ShipClass, Speed, StarWarsDesign, Weapon

PILOT, GUNNER, CREW = "pilot", "gunner", "crew"
COPILOT, SHIELD_OPERATOR, ENGINEER, SENSOR_OPERATOR = STATIONS = (
    "copilot",
    "shield-operator",
    "engineer",
    "sensor-operator",
)
"""Each holds one person."""
SEATS = (PILOT, GUNNER, *STATIONS, CREW)
ASTROMECH = "astromech"
"""The seat of a ship's droid, which no person takes."""

_STAND_IN_POINTS = 100
_STAND_IN_DEFENSE = 20
_STAND_IN_ARMOR = 10


@cache
def _npc(seat: str, number: int = 1) -> Member:
    return Member(seat=seat, number=number)


class Stance(StrEnum):
    DEFENSIVE = "defensive"
    ALL_OUT = "all-out"


STANCE_WORDS = {Stance.DEFENSIVE: "fighting defensively", Stance.ALL_OUT: "all-out defense"}


class RangeOrders(StrEnum):
    """What a ship wants of the range, and so which changes it resists."""

    AUTO = "auto"
    CLOSE = "close"
    OPEN = "open"
    KEEP = "keep"
    ALLOW = "allow"


class SpentShots(Frozen):
    """Shots that one weapon fired, with the weapon and its key as they were then."""

    weapon: Weapon
    key: str
    shots: int
    missing_from: str = ""
    """The key of the launcher that lacks them now, if any has room for the lack."""


class StarWarsShip(Ship):
    """A link to another ship is that ship's callsign, and is empty when there is none."""

    LINKS = (*Ship.LINKS, "quarry", "leader", "captor", "avoiding", "eluded")
    SETTINGS = (*Ship.SETTINGS, "orders")

    design: StarWarsDesign
    size_modifier: int
    speed: Speed
    shields: int
    stance: Stance | None = None
    out_of_control: bool = False
    surprised: bool = False
    ion_dc: int = 0
    """The DC to clear an ion hit, while one has it stopped."""
    orders: RangeOrders = RangeOrders.AUTO
    quarry: str = ""
    """The ship that it pursues."""
    leader: str = ""
    """The ship in whose wing it flies. A leader has none."""
    captor: str = ""
    """The ship whose tractor beam holds it."""
    avoiding: tuple[str, ...] = ()
    """The ships that it last tried to get away from."""
    eluded: tuple[str, ...] = ()
    """The enemies that it has escaped while others are still in contact."""
    plotted: int = 0
    """Its successes so far at plotting a jump to hyperspace."""
    force_spent: Mapping[str, int] = Field(default_factory=dict)
    """The Force points spent aboard it, by member key."""
    shots_moved: tuple[SpentShots, ...] = Field(default=(), title="shots spent before a refit")
    """Those of weapons that a refit has since changed or taken out."""

    @property
    def max_hull(self) -> int:
        return self.design.hull

    @property
    def max_shields(self) -> int:
        return self.design.shields

    @property
    def health(self) -> str:
        """A ship that has lost shields is not unharmed."""
        worn = self.shields < self.max_shields
        return "hull intact" if worn and self.hull >= self.max_hull else super().health

    @property
    def shield_strength(self) -> str:
        """In words, like `health`. Drained shields read the same as none at all."""
        word = shield_word(self.shields, self.max_shields)
        return f"shields {word}" if self.shields and self.max_shields else "no shields"

    @property
    def takes_turns(self) -> bool:
        """A wingman flies in its leader's turn, unless a player is aboard."""
        return super().takes_turns and (bool(self.people) or not self.leader)

    @property
    def why_no_turns(self) -> str | None:
        if self.is_object:
            return f"{self} is an object, and takes no turns. Name a ship."
        if self.leader and not self.people:
            return f"{self} flies in its leader's turn. Use /fly leave to act on its own."
        return None

    @cached_property
    def flies_free(self) -> bool:
        """It is in working order and linked to no other ship, so it needs no tidying."""
        linked = self.quarry or self.captor or self.leader or self.eluded
        return self.active and self.hull > 0 and not (linked or self.ionized)

    @property
    def shields_down(self) -> bool | None:
        return not self.shields if self.max_shields else None

    @property
    def stopped(self) -> bool:
        return self.speed is Speed.STOPPED

    @property
    def ionized(self) -> bool:
        return self.ion_dc > 0

    @property
    def capital(self) -> bool:
        return self.design.ship_class is ShipClass.CAPITAL

    def refreshed(self) -> Self:
        return super().refreshed().but(stance=None)

    # Weapons

    @property
    def weapons(self) -> Mapping[str, Weapon]:
        return self.design.weapons_by_key

    @property
    def weapon_labels(self) -> Mapping[str, str]:
        return self.design.weapon_labels

    @property
    def full_loads(self) -> Mapping[str, int]:
        return {key: w.ammunition for key, w in self.weapons.items() if w.ammunition}

    @property
    def loaded(self) -> Mapping[str, Weapon]:
        """The weapons that have something left to fire."""
        weapons, spent = self.weapons, self.shots_spent
        if not spent:
            return weapons
        return {key: w for key, w in weapons.items() if spent.get(key, 0) != w.ammunition}

    def within_design(self) -> Self:
        return self.but(
            hull=min(self.hull, self.max_hull), shields=min(self.shields, self.max_shields)
        )

    def reach(self) -> frozenset[Cell]:
        """The cells of its template that a loaded weapon covers."""
        return frozenset(cell for weapon in self.loaded.values() for cell in weapon.cells)

    # Crew

    @property
    def pilot(self) -> Member:
        for member in self.people:
            if member.seat == PILOT:
                return member
        return _npc(PILOT)

    @cached_property
    def npcs(self) -> tuple[Member, ...]:
        """A pilot if no person flies it, and in a crewed GM or capital ship the other hands.

        An astromech is aboard whoever flies.
        """
        if self.is_object:
            return ()
        gm_flies = self.commander == NPC
        npcs = [_npc(PILOT)] if gm_flies else []
        if self.design.crew > 1 and (gm_flies or self.capital):
            seated, guns = [member.seat for member in self.people], len(self.design.weapons)
            npcs += (_npc(GUNNER, n + 1) for n in range(seated.count(GUNNER), guns))
            if self.design.crew > 1 + guns and CREW not in seated:
                npcs.append(_npc(CREW))
        if self.design.astromech:
            npcs.append(_npc(ASTROMECH))
        return tuple(npcs)

    def skill(self, member: Member, key: str, crew_bonus: int | None = None) -> Modifier:
        """A character's own bonus, or else the crew's."""
        if key in member.skills:
            return Modifier(key, member.skills[key])
        return Modifier("crew", self.design.crew_bonus if crew_bonus is None else crew_bonus)

    def initiative_modifiers(self) -> list[Modifier]:
        return [self.skill(self.pilot, "initiative"), Modifier("size", self.size_modifier)]

    # What others see

    def veil(self, learned: int) -> Self:
        if learned >= self.NUMBERS_KNOWN_AT:
            return self
        design = self.design.but(
            defense=_STAND_IN_DEFENSE + self.size_modifier,
            armor=_STAND_IN_ARMOR,
            dr=0,
            hull=_STAND_IN_POINTS,
            shields=_STAND_IN_POINTS,
        )
        return self.but(
            veiled=True,
            design=design,
            hull=round(_STAND_IN_POINTS * roughly(self.hull, self.max_hull)),
            shields=round(_STAND_IN_POINTS * roughly(self.shields, self.max_shields)),
            ion_dc=min(self.ion_dc, 1),
        )

    def condition(self) -> list[str]:
        phrases = {
            "stopped" if self.stopped else f"{self.speed} speed": not self.is_object,
            **dict.fromkeys(self._health(), True),
            **{words: self.stance is stance for stance, words in STANCE_WORDS.items()},
            "out of control": self.out_of_control,
            "ionized": self.ionized,
            "surprised": self.surprised,
            f"pursuing {self.quarry}": bool(self.quarry),
            f"in {self.leader}'s wing": bool(self.leader),
            f"held by {self.captor}": bool(self.captor),
            f"{counted(self.plotted, 'leg')} of a jump plotted": bool(self.plotted),
            **dict.fromkeys(map(_in_brief, self.effects), True),
        }
        shots = (f"{key} ×{left}" for key, left in self.ammunition.items())
        return [*(phrase for phrase, holds in phrases.items() if holds), *shots]

    def _health(self) -> list[str]:
        if self.veiled:
            return [self.health, self.shield_strength]
        shields = [f"shields {self.shields}/{self.max_shields}"] if self.max_shields else []
        return [f"hull {self.hull}/{self.max_hull}", *shields]

    def report(self) -> dict[str, Any]:
        numbers = {
            "hull": self.hull,
            "max_hull": self.max_hull,
            "shields": self.shields,
            "max_shields": self.max_shields,
            "defense": self.design.defense,
            "dr": self.design.dr,
        }
        return {
            "speed": self.speed.value,
            "health": self.health,
            **({} if self.veiled else numbers),
            "ammunition": self.ammunition,
            "stance": self.stance and self.stance.value,
            "out_of_control": self.out_of_control,
            "ionized": self.ionized,
            "jump_plotted": self.plotted,
        }


def _in_brief(effect: Effect) -> str:
    """Such as "shaken −2", "assist +2 waiting" or "targeting T1 +2"."""
    amount = f"+{effect.d6}d6" if effect.d6 else signed(effect.value)
    words = effect.label, effect.against, effect.arc, amount, "waiting" * effect.single_use
    return " ".join(filter(None, words))
