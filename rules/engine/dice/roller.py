"""Where faces come from: a keyed hash of a seed and a counter, so that rolls can be checked."""

import hashlib
import hmac
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


class Dice(Protocol):
    def roll(self, sides: int) -> int: ...


def face(seed: str, draw: int, sides: int) -> int:
    """The face of a seed's `draw`-th die. The modulo's bias is below 2⁻²⁴⁰."""
    digest = hmac.digest(seed.encode(), str(draw).encode(), "sha256")
    return int.from_bytes(digest) % sides + 1


def public_seed(secret: str) -> str:
    """The seed of the public rolls. Revealing it says nothing about the secret ones."""
    return hmac.digest(secret.encode(), b"public", "sha256").hex()


def fingerprint(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


@dataclass
class Roller:
    """A battle's dice. The counters only rise, whatever is undone."""

    secret: str = ""
    drawn: int = 0
    drawn_secretly: int = 0
    loaded: Dice | None = None
    """Replaces the seed altogether."""

    def draw(self, dice: Sequence[int], *, secretly: bool) -> tuple[tuple[int, ...], int | None]:
        """A face for each die, given by its sides, and the first one's number if it is public."""
        if self.loaded:
            return tuple(self.loaded.roll(sides) for sides in dice), None
        if secretly:
            seed, first = self.secret, self.drawn_secretly
            self.drawn_secretly += len(dice)
        else:
            seed, first = public_seed(self.secret), self.drawn
            self.drawn += len(dice)
        faces = tuple(face(seed, draw, sides) for draw, sides in enumerate(dice, first))
        return faces, None if secretly else first
