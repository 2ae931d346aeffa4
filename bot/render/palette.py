"""The picture's colours."""

from enum import Enum

Colour = tuple[int, int, int]


class Ink(Colour, Enum):
    SPACE = 6, 9, 20
    TRACK = 52, 62, 88
    GRID = 140, 175, 235
    LABEL = 160, 178, 212
    WHITE = 244, 247, 252
    SHIELD = 120, 220, 255
    SOUND = 104, 226, 150
    CAUTION = 255, 200, 80
    DANGER = 255, 110, 100
    FIRE = 255, 130, 36
    REACH = 50, 225, 205
    TRACTOR = 199, 155, 255
    WRECK = 112, 120, 138

    BLUE = 84, 168, 255
    RED = 255, 98, 84
    GREEN = 125, 220, 95
    YELLOW = 245, 220, 78
    ORANGE = 255, 157, 66
    PURPLE = 178, 135, 255
    PINK = 255, 143, 208
    TEAL = 53, 214, 200
    BROWN = 201, 154, 107
    SILVER = 185, 194, 208

    def thinned(self, opacity: int) -> tuple[int, int, int, int]:
        return *self, opacity

    def mixed(self, other: "Ink", share: float) -> Colour:
        """With that share of the other."""
        r, g, b = (round(a + (z - a) * share) for a, z in zip(self, other, strict=True))
        return r, g, b


def health_ink(left: float) -> Ink:
    return Ink.SOUND if left > 1 / 2 else Ink.CAUTION if left > 1 / 4 else Ink.DANGER
