"""A Starfinder starship as its stat block prints it."""

import re
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, PlainSerializer, PlainValidator

from rules.engine.model import MAX_NAME, Frozen, Name
from rules.engine.state.design import MAX_WEAPONS, Design
from rules.engine.state.figures import (
    Bonus,
    Damage,
    Headcount,
    Hull,
    Keyword,
    Points,
    Rating,
    Shots,
)
from rules.engine.words import spaced

MAX_CREW_ENTRIES = 12
MAX_PROPERTIES = 8
MAX_BAYS = 24
MAX_SHIELD = 999_999

TIERS = {text: Fraction(text) for text in ("1/4", "1/3", "1/2", *map(str, range(1, 21)))}


def read_tier(value: object) -> Fraction:
    if tier := TIERS.get(str(value)):
        return tier
    raise ValueError("A tier is 1/4, 1/3, 1/2 or a whole number from 1 to 20.")


def property_words(printed: str) -> str:
    """A later property in its one spelling: "Rail (1d8 × 10)" is "rail 1d8x10"."""
    words = " ".join(re.sub(r"[()\[\]:]|(?<=[a-z])-(?=[a-z])", " ", printed.lower()).split())
    words = re.sub(r"(?<=\d) ?[x×] ?(?=\d)", "x", words)
    return re.sub(r"^(\d+) mines?$|^mines (\d+)$", r"mine \1\2", words)[:MAX_NAME].strip()


LaterProperty = Annotated[Name, AfterValidator(property_words)]
Tier = Annotated[Fraction, PlainValidator(read_tier), PlainSerializer(str, return_type=str)]
Hexes = Annotated[int, Field(ge=0, le=99)]
Ranks = Annotated[int, Field(ge=0, le=30)]


class Arc(Keyword):
    """Clockwise from the bow."""

    FORWARD = "forward"
    STARBOARD = "starboard"
    AFT = "aft"
    PORT = "port"


class Mount(Keyword):
    FORWARD = "forward"
    STARBOARD = "starboard"
    AFT = "aft"
    PORT = "port"
    TURRET = "turret"


class Size(Keyword):
    TINY = "tiny"
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    HUGE = "huge"
    GARGANTUAN = "gargantuan"
    COLOSSAL = "colossal"
    SUPERCOLOSSAL = "supercolossal"


class Maneuverability(Keyword):
    CLUMSY = "clumsy"
    POOR = "poor"
    AVERAGE = "average"
    GOOD = "good"
    PERFECT = "perfect"


class WeaponClass(Keyword):
    LIGHT = "light"
    HEAVY = "heavy"
    CAPITAL = "capital"
    SPINAL = "spinal"


class Property(Keyword):
    """The core weapon properties that take no value."""

    ARRAY = "array"
    BROAD_ARC = "broad-arc"
    EMP = "emp"
    LINE = "line"
    QUANTUM = "quantum"
    RIPPER = "ripper"
    TRACTOR_BEAM = "tractor-beam"
    VORTEX = "vortex"


class Radiation(Keyword):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"
    SEVERE = "severe"


class Role(Keyword):
    CAPTAIN = "captain"
    PILOT = "pilot"
    ENGINEER = "engineer"
    GUNNER = "gunner"
    SCIENCE_OFFICER = "science-officer"
    CHIEF_MATE = "chief-mate"
    MAGIC_OFFICER = "magic-officer"


class Skill(Keyword):
    ACROBATICS = "acrobatics"
    ATHLETICS = "athletics"
    BLUFF = "bluff"
    COMPUTERS = "computers"
    DIPLOMACY = "diplomacy"
    ENGINEERING = "engineering"
    GUNNERY = "gunnery"
    INTIMIDATE = "intimidate"
    MYSTICISM = "mysticism"
    PILOTING = "piloting"


class Weapon(Frozen):
    name: Name
    mount: Mount
    weapon_class: WeaponClass = WeaponClass.LIGHT
    tracking: bool = False
    """Tracking weapons target TL, and direct-fire weapons AC."""
    range: Annotated[int, Field(ge=1, le=99)]
    """The range increment in hexes. A melee or ramming weapon has 1, and reaches no further."""
    speed: Hexes = 0
    """The hexes that a tracking weapon's projectile flies in a round."""
    damage: Damage
    """As printed, so already doubled for a linked pair."""
    linked: bool = False
    limited_fire: Shots | None = None
    point: Bonus | None = None
    irradiate: Radiation | None = None
    properties: Annotated[tuple[Property, ...], Field(max_length=MAX_PROPERTIES)] = ()
    other_properties: Annotated[tuple[LaterProperty, ...], Field(max_length=MAX_PROPERTIES)] = ()
    """The later books' properties, each as words and then any value: "rail 1d8", "nav scram"."""
    attack: Bonus | None = None
    """A creature's own bonus, which stands in for gunnery."""

    def __str__(self) -> str:
        parts = (
            self.mount,
            "" if self.attack is None else f"attack {self.attack:+}",
            self.damage,
            f"range {self.range}",
            f"tracking at speed {self.speed}" if self.tracking else "",
            f"limited fire {self.limited_fire}" if self.limited_fire else "",
            "" if self.point is None else f"point {self.point:+}",
            f"irradiate {self.irradiate}" if self.irradiate else "",
            *map(spaced, self.properties),
            *self.other_properties,
        )
        return ", ".join(filter(None, parts))


class Shields(Frozen):
    """Points in each quadrant."""

    forward: Points = 0
    starboard: Points = 0
    aft: Points = 0
    port: Points = 0

    @classmethod
    def shared(cls, total: int) -> "Shields":
        """An even split, with the remainder forward."""
        each, spare = divmod(total, len(Arc))
        return cls.model_construct(forward=each + spare, starboard=each, aft=each, port=each)

    @property
    def total(self) -> int:
        return self.forward + self.starboard + self.aft + self.port

    @property
    def points(self) -> tuple[int, int, int, int]:
        """Clockwise from the bow."""
        return self.forward, self.starboard, self.aft, self.port

    def at(self, arc: Arc) -> int:
        points: int = vars(self)[arc]
        return points

    def __str__(self) -> str:
        split = ", ".join(f"{arc} {self.at(arc)}" for arc in Arc)
        return f"{self.total} ({split})" if self.total else "none"


class Deflector(Frozen):
    """Deflector shields, which a ship has in place of Shield Points."""

    value: Rating = 0
    """The defense value (DV) of each quadrant. 0 for a ship without them."""
    ac: Bonus = 0
    """The part of the ship's `ac` that a quadrant loses with the last of its defense value."""
    tl: Bonus = 0
    """The like part of its `tl`."""

    def __str__(self) -> str:
        return f"DV {self.value}, AC {self.ac:+}, TL {self.tl:+}"


class Crew(Frozen):
    """The NPCs in one role. Totals include the ship's modifiers, but not its computer."""

    role: Role
    count: Annotated[int, Field(ge=1, le=99)] = 1
    """The officers, each of whom takes an action."""
    ranks: Ranks = 1
    """Their ranks in the role's skill, which is also their level."""
    acrobatics: Bonus | None = None
    athletics: Bonus | None = None
    bluff: Bonus | None = None
    computers: Bonus | None = None
    diplomacy: Bonus | None = None
    engineering: Bonus | None = None
    gunnery: Bonus | None = None
    intimidate: Bonus | None = None
    mysticism: Bonus | None = None
    piloting: Bonus | None = None

    def bonus(self, skill: Skill) -> int | None:
        total: int | None = getattr(self, skill)
        return total

    def __str__(self) -> str:
        skills = (f"{s} {bonus:+}" for s in Skill if (bonus := self.bonus(s)) is not None)
        return ", ".join((*skills, f"level {self.ranks}"))


class StarfinderDesign(Design):
    rules: Literal["starfinder"]
    tier: Tier
    size: Size
    frame: Name = ""
    speed: Hexes
    maneuverability: Maneuverability
    ac: Bonus
    tl: Bonus
    pilot_ranks: Ranks = 0
    """The ranks in Piloting that `ac` and `tl` include, which another pilot's replace."""
    hp: Hull
    dt: Rating = 0
    ct: Hull
    fortified_hull: Rating = 0
    """The part of `ct` that a fortified hull gives."""
    fortification: Annotated[int, Field(ge=0, le=100)] = 0
    """The percent chance that reinforced bulkheads negate critical damage."""
    shields: Shields = Shields()
    deflector: Deflector = Deflector()
    ablative_armor: Shields = Shields()
    """Temporary Hull Points."""
    pcu: Points = 0
    sensor_range: Hexes = 5
    """0 for a ship without sensors."""
    sensor_modifier: Bonus = 0
    computer_bonus: Bonus = 0
    computer_nodes: Annotated[int, Field(ge=0, le=20)] = 0
    countermeasures: Bonus = 0
    anti_hacking: Annotated[int, Field(ge=0, le=20)] = 0
    """The number of anti-hacking systems, which is their mark."""
    piloting_modifier: Bonus = 0
    """From maneuverability and thrusters. A character adds it; an NPC's total holds it."""
    complement: Headcount = 0
    security: Annotated[int, Field(ge=0, le=99)] = 0
    """What locks and a computer's countermeasures add to Boarding Resistance."""
    antipersonnel: Annotated[int, Field(ge=0, le=99)] = 0
    """What an antipersonnel weapon adds to it, until that is spent."""
    bays: Annotated[tuple[Name, ...], Field(max_length=MAX_BAYS)] = ()
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MAX_WEAPONS)] = ()
    crew: Annotated[tuple[Crew, ...], Field(max_length=MAX_CREW_ENTRIES)] = ()

    def crew_in(self, role: Role) -> Crew | None:
        return next((crew for crew in self.crew if crew.role is role), None)

    def has_bay(self, name: str) -> bool:
        return any(name in bay.lower() for bay in self.bays)

    def summary(self) -> str:
        return f"Tier {self.tier} {self.size.title()} {self.frame or 'starship'}"

    def card(self) -> tuple[tuple[str, str], ...]:
        sensors = f"range {self.sensor_range}, {self.sensor_modifier:+}"
        computer = f"{self.computer_bonus:+} to {self.computer_nodes} of each round's checks"
        deflector = str(self.deflector) if self.deflector.value else ""
        rows = (
            ("Frame", self.summary()),
            ("Speed", f"{self.speed}, {self.maneuverability}, Piloting {self.piloting_modifier:+}"),
            ("Defenses", f"AC {self.ac}, TL {self.tl}, countermeasures {self.countermeasures:+}"),
            ("Hull", f"HP {self.hp}, DT {self.dt}, CT {self.ct}"),
            ("Fortified hull", f"{self.fortified_hull} of its CT" if self.fortified_hull else ""),
            ("Bulkheads", f"{self.fortification}% fortification" if self.fortification else ""),
            ("Ablative armor", str(self.ablative_armor) if self.ablative_armor.total else ""),
            ("Shields", str(self.shields) if self.shields.total or not deflector else ""),
            ("Deflector", deflector),
            ("Power core", f"{self.pcu} PCU"),
            ("Sensors", sensors if self.sensor_range else "none"),
            ("Computer", computer if self.computer_nodes else ""),
            ("Anti-hacking", f"mk {self.anti_hacking}" if self.anti_hacking else ""),
            ("Security", f"{self.security:+} against boarders" if self.security else ""),
            ("Antipersonnel", f"{self.antipersonnel:+}, once" if self.antipersonnel else ""),
            ("Bays", ", ".join(self.bays)),
            *((weapon.name, str(weapon)) for weapon in self.weapons),
            *((f"{spaced(c.role).capitalize()} ({c.count})", str(c)) for c in self.crew),
        )
        return tuple(row for row in rows if row[1])

    def report(self) -> dict[str, Any]:
        return self.model_dump(mode="json") | {
            "shield_total": self.shields.total,
            "weapon_damage": [weapon.damage for weapon in self.weapons],
        }
