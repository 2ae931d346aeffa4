"""The ways in which a request is turned down."""

from collections.abc import Sequence


class Refusal(Exception):
    """The request changed nothing and cost nothing. It reads as its reason, then its cures."""

    def __init__(self, reason: str, cure: str = "", *, gm_cure: str = "", of: object = "") -> None:
        """A reason may be given `of` a ship, whose callsign then opens it."""
        super().__init__(reason)
        self.grounds = reason, cure, gm_cure
        """What it has in common with the same refusal of another ship."""
        self.reason = f"{of} {reason}" if of else reason
        self.cure = cure
        """What to do instead, as things stand now."""
        self.gm_cure = gm_cure
        """A cure that only a GM can give, of no use to a table that has none."""

    def __str__(self) -> str:
        return self.told(gm=True)

    def told(self, *, gm: bool) -> str:
        """To a table that has a GM, or has none."""
        return " ".join(filter(None, (self.reason, self.cure, self.gm_cure * gm)))


class Malformed(Refusal):
    """The input cannot be read, or names nothing."""


class Illegal(Refusal):
    """The input is understood, and the rules forbid it now."""


class Ambiguous(Refusal):
    """A parameter has several possible values, so the person must pick one."""

    def __init__(self, message: str, parameter: str, options: Sequence[tuple[str, str]]) -> None:
        super().__init__(message)
        self.parameter = parameter
        self.options = tuple(options)
        """Pairs of value and label."""
