"""Terrain as a GM types it. With no battle to check them against, its sides are taken as given."""

import re

from rules.engine.errors import Ambiguous, Malformed
from rules.engine.model import one_line
from rules.engine.state.battle import Battle
from rules.engine.state.names import labels_of, match, whole_number
from rules.engine.state.pieces import MAX_AMOUNT
from rules.engine.state.sides import as_typed, pieces_side, read_side
from rules.engine.state.terrain import ANY_SIDE, Region, Severity, Terrain

NO_TERRAIN = "none"


def read_terrain(typed: str, battle: Battle | None = None) -> Terrain | None:
    """From "nebula", "severe storm" or "asteroids DC blue 20, red 12"."""
    words, *dcs = re.split(r"(?i),? dc ", typed, maxsplit=1)
    severities = [word for word in words.casefold().split() if word in labels_of(Severity)]
    kind = " ".join(word for word in words.casefold().split() if word not in severities[:1])
    kind = match(kind, labels_of(Region) | {NO_TERRAIN: NO_TERRAIN}, "what", "terrain")
    if kind == NO_TERRAIN:
        return None
    terrain = Terrain(kind=Region(kind), severity=Severity(next(iter(severities), Severity.DENSE)))
    return read_dcs(terrain, "".join(dcs), battle)


def read_dcs(terrain: Terrain, typed: str, battle: Battle | None = None) -> Terrain:
    """With the DCs in "15", "blue 20, red 12" or "12, blue 20"."""
    dcs = {}
    for part in filter(None, map(one_line, typed.split(","))):
        side, _, dc = part.rpartition(" ")
        if not dc.isdigit():
            raise Malformed(f"I cannot read the DC “{part}”. Write 15, or blue 20, red 12.")
        try:
            side = side and (pieces_side(side, battle) if battle else read_side(side))
        except Ambiguous as doubt:
            # A pick would stand for the whole list.
            raise Malformed(str(doubt)) from None
        dcs[side or ANY_SIDE] = whole_number(dc, "A DC", 1, MAX_AMOUNT)
    if dcs and terrain.kind is Region.NEBULA:
        raise Malformed("A nebula calls for no check, so it has no DC. Leave that out.")
    return terrain.but(dcs=tuple(dcs.items()))


def typed_dcs(terrain: Terrain) -> str:
    return ", ".join(f"{as_typed(side)} {dc}" if side else str(dc) for side, dc in terrain.dcs)


def typed_terrain(terrain: Terrain | None) -> str:
    if terrain and terrain.dcs:
        return f"{terrain}, DC {typed_dcs(terrain)}"
    return str(terrain or NO_TERRAIN)
