"""What a whole battle is fought in. Each rule set says what it does."""

from enum import StrEnum

from rules.engine.model import Frozen

ANY_SIDE = ""


class Region(StrEnum):
    ASTEROIDS = "asteroids"
    NEBULA = "nebula"
    STORM = "storm"


class Severity(StrEnum):
    LIGHT = "light"
    DENSE = "dense"
    SEVERE = "severe"


class Terrain(Frozen):
    kind: Region
    severity: Severity = Severity.DENSE
    dcs: tuple[tuple[str, int], ...] = ()
    """The GM's own, by side. Only the GM is shown them, since they may name a hidden side."""

    def dc_for(self, side: str, usual: int) -> int:
        dcs = dict(self.dcs)
        return dcs.get(side, dcs.get(ANY_SIDE, usual))

    def __str__(self) -> str:
        return f"{self.severity} {self.kind}"
