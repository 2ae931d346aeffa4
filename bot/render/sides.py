"""How each side looks: a colour, and a shape for those who cannot tell colours apart."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar
from zlib import crc32

from bot.render.layout.shapes import Plate
from bot.render.palette import Ink
from rules.engine.state.ship import NEUTRAL

T = TypeVar("T")

_COLOUR_WORDS = {
    Ink.BLUE: "blue navy azure",
    Ink.RED: "red crimson scarlet",
    Ink.GREEN: "green lime emerald",
    Ink.YELLOW: "yellow gold",
    Ink.ORANGE: "orange amber",
    Ink.PURPLE: "purple violet indigo",
    Ink.PINK: "pink magenta",
    Ink.TEAL: "teal cyan turquoise",
    Ink.BROWN: "brown bronze copper",
    Ink.SILVER: f"silver grey gray black {NEUTRAL}",
    Ink.WHITE: "white",
}
_NAMED = {word: ink for ink, words in _COLOUR_WORDS.items() for word in words.split()}
_USUAL_PLATES = {Ink.BLUE: Plate.ROUND, Ink.RED: Plate.POINTED, Ink.SILVER: Plate.SQUARE}
_SPARE_INKS = (Ink.GREEN, Ink.YELLOW, Ink.ORANGE, Ink.PURPLE, Ink.PINK, Ink.TEAL, Ink.BROWN)
_SPARE_PLATES = tuple(plate for plate in Plate if plate not in (Plate.ROUND, Plate.POINTED))


class Look(NamedTuple):
    ink: Ink
    plate: Plate


def looks_of(sides: Iterable[str]) -> Mapping[str, Look]:
    """A side's look follows from its name, and gives way only to sides that came before it."""
    return _looks(*dict.fromkeys(sides))


@lru_cache(maxsize=256)
def _looks(*sides: str) -> Mapping[str, Look]:
    looks: dict[str, Look] = {}
    for side in sides:
        seed = crc32(side.encode(errors="replace"))
        named = (_NAMED[word] for word in re.findall("[a-z]+", side.lower()) if word in _NAMED)
        ink = next(named, None) or _pick(_SPARE_INKS, seed, {look.ink for look in looks.values()})
        taken = {look.plate for look in looks.values()}
        plate = _USUAL_PLATES.get(ink)
        if plate is None or plate in taken:
            plate = _pick(_SPARE_PLATES, seed, taken)
        looks[side] = Look(ink, plate)
    return looks


def _pick(choices: Sequence[T], seed: int, taken: Collection[T]) -> T:
    """The first that is free, counting on from the seed's own choice."""
    first = seed % len(choices)
    in_turn = (*choices[first:], *choices[:first])
    return next((choice for choice in in_turn if choice not in taken), choices[first])
