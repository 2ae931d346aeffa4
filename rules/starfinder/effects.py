"""The kinds of effect that Starfinder's rules give, and the subjects that only they have."""

from enum import StrEnum

from rules.engine.state.effects import Effect
from rules.starfinder.design import Role

CONDITION = "condition"
"""An effect on it is in steps worse."""
SPEED, ARMOR_CLASS = "speed", "armor-class"
SCIENCE, ENGINEERING, NPC_ROLLS = "science", "engineering", "npc-rolls"
TURNING = "turning"
"""The checks for Turn, Flip and Burn, and Turn in Place."""
SENSING = "sensing"
"""The checks for Scan and Lock On."""
DIVERT_CHECK, SCAN_CHECK = "divert-check", "scan-check"
ALONGSIDE = "alongside"
"""Piloting checks at 1 hex from the ship that the effect is against."""
COMPUTING = "computing"
"""What a computer node gives."""
DIVERTING, BALANCING = "diverting", "balancing"
"""The DCs of putting points into the shield of the effect's arc."""


class EffectKind(StrEnum):
    AIDED = "aided"
    AIMED = "aimed"
    """Its system is a row of the critical table."""
    ANCHORED = "anchored"
    """Its value is the chain's length, and its weapon the holder's."""
    BREACH = "breach"
    """Its ram has holed the ship that it is against, so that boarders can cross."""
    BUGGED = "bugged"
    COMPUTER_NODE = "computer-node"
    CURRENTS = "currents"
    DISARMED = "disarmed"
    EMPOWERED = "empowered"
    ENCHANTED = "enchanted"
    ERRATIC = "erratic"
    FEARED = "feared"
    FLYBY = "flyby"
    """After a success, it has the arc that fires and the quadrant that is struck."""
    FOOLED = "fooled"
    FULL_POWER = "full-power"
    HACKED = "hacked"
    HAZE = "haze"
    HELD_TOGETHER = "held-together"
    INFESTED = "infested"
    INSPIRED = "inspired"
    """The checks that it applies to keep the better of two rolls."""
    INVERTED = "inverted"
    JAMMED = "jammed"
    KEEN = "keen"
    LOCKED_ON = "locked-on"
    MISALIGNED = "misaligned"
    NAV_SCRAMBLED = "nav-scrambled"
    NUMBED = "numbed"
    OVERCHARGED = "overcharged"
    PANELS_OPEN = "panels-open"
    PHASING = "phasing"
    """Its value is how far the ship that it is against can be teleported."""
    POWERED = "powered"
    RALLIED = "rallied"
    """Its value is added to Boarding Resistance."""
    READIED = "readied"
    REALIGNED = "realigned"
    REDLINED = "redlined"
    REINFORCED = "reinforced"
    SCRAMBLED = "scrambled"
    SHIELDS_DISRUPTED = "shields-disrupted"
    SMOLDERING = "smoldering"
    SPURRED = "spurred"
    STIRRED = "stirred"
    STUNT = "stunt"
    SUPERCHARGED = "supercharged"
    TAUNTED = "taunted"
    TETHERED = "tethered"
    UNGUARDED = "unguarded"
    """Its antipersonnel weapon is spent."""
    VANDALIZED = "vandalized"
    VORTEX = "vortex"
    WEAK_SPOT = "weak-spot"


def for_next_turn(kind: EffectKind, label: str) -> Effect:
    """An effect that waits out its bearer's present turn, to be `due_this_turn` in the next."""
    return Effect(kind=kind, label=label, turns=2)


class Phase(StrEnum):
    """The core rules' phases. Ships take whole turns here, so a phase is a group of seats."""

    ENGINEERING = "engineering"
    HELM = "helm"
    GUNNERY = "gunnery"


PHASE_OF = {
    Role.ENGINEER: Phase.ENGINEERING,
    Role.MAGIC_OFFICER: Phase.ENGINEERING,
    Role.PILOT: Phase.HELM,
    Role.CHIEF_MATE: Phase.HELM,
    Role.SCIENCE_OFFICER: Phase.HELM,
    Role.GUNNER: Phase.GUNNERY,
}
