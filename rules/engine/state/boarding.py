"""A fight on foot, which the table plays by other rules while the battle stands still."""

from enum import StrEnum

from rules.engine.state.links import Linked, Renames

BOARDED = "boarded"
"""The state of having boarders aboard another ship."""


class Verdict(StrEnum):
    """How it went, from the boarders' best to their worst."""

    CAPTURED = "captured"
    OVERRUN = "overrun"
    SABOTAGED = "sabotaged"
    UNDECIDED = "undecided"
    REPELLED = "repelled"
    ROUTED = "routed"


class FootFight(Linked):
    LINKS = ("ship", "boarders", "due")

    ship: str = ""
    """Where it is fought, if aboard a ship that is in sight."""
    boarders: str = ""
    """The ship that they came from, if the GM has said."""
    due: tuple[str, ...] = ()
    """The turns that it broke into. No ship is due while it lasts."""

    def goes_with(self, renames: Renames) -> bool:
        """The battle is held all the same."""
        return False

    def __str__(self) -> str:
        return "Held for a fight on foot" + (f" aboard {self.ship}" if self.ship else "")
