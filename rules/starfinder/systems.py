"""The systems that critical damage strikes, and the conditions that it leaves them in."""

from enum import IntEnum, StrEnum

from rules.engine.model import Frozen
from rules.engine.words import spaced
from rules.starfinder.design import Arc


class System(StrEnum):
    LIFE_SUPPORT = "life-support"
    SENSORS = "sensors"
    FORWARD_WEAPONS = "forward-weapons"
    STARBOARD_WEAPONS = "starboard-weapons"
    AFT_WEAPONS = "aft-weapons"
    PORT_WEAPONS = "port-weapons"
    ENGINES = "engines"
    POWER_CORE = "power-core"

    @property
    def words(self) -> str:
        return spaced(self)


WEAPONS_IN = {arc: System(f"{arc}-weapons") for arc in Arc}


class Condition(IntEnum):
    NOMINAL = 0
    GLITCHING = 1
    MALFUNCTIONING = 2
    WRECKED = 3

    @property
    def word(self) -> str:
        return self.name.lower()


class Fault(Frozen):
    """The critical damage to one system."""

    severity: Condition
    patched: int = 0
    """How many steps better it counts as, until it is struck again."""
    work: int = 0
    """The successful actions that engineers have put toward a patch."""
