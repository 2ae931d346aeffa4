"""What each item of a Scan shows of a design, and what stands in for the rest."""

from functools import cache, lru_cache

from rules.engine.state.remembering import remembered
from rules.starfinder.design import (
    TIERS,
    Arc,
    Maneuverability,
    Shields,
    Size,
    StarfinderDesign,
    Weapon,
)
from rules.starfinder.weapons.mounts import mean_damage

BASICS, DEFENSES = 1, 2
"""The first two items. One for each weapon follows, then the bays, then everything else."""

_SHOWN_BY = {
    BASICS: ("name", "tier", "frame", "speed", "maneuverability", "complement", "crew"),
    DEFENSES: (
        *("ac", "tl", "pilot_ranks", "countermeasures", "hp", "dt", "ct", "fortified_hull"),
        *("fortification", "shields", "deflector", "ablative_armor", "pcu"),
    ),
}


_GUESSED_SHIELD = 20


def weapons_as_scanned(design: StarfinderDesign) -> list[Weapon]:
    """Stat blocks print no PCU for a weapon, so its damage ranks it."""
    return sorted(design.weapons, key=mean_damage, reverse=True)


def _bays_item(design: StarfinderDesign) -> int:
    return DEFENSES + len(design.weapons) + 1


def design_as_known(design: StarfinderDesign, name: str, learned: int) -> StarfinderDesign:
    return _as_scanned(design, learned) if learned >= BASICS else _unknown_ship(name, design.size)


@remembered
def _as_scanned(design: StarfinderDesign, learned: int) -> StarfinderDesign:
    known = {
        field: getattr(design, field)
        for item, fields in _SHOWN_BY.items()
        if learned >= item
        for field in fields
    }
    if learned > DEFENSES:
        known["weapons"] = tuple(weapons_as_scanned(design)[: learned - DEFENSES])
    if learned >= _bays_item(design):
        known["bays"] = design.bays
    return _unknown_ship(design.name, design.size).but(**known)


@cache
def shields_as_guessed(*shares: float) -> Shields:
    """Stand-ins for four shields, of which only a rough share of each is seen to be left."""
    points = (round(_GUESSED_SHIELD * share) for share in shares)
    return Shields(**dict(zip(Arc, points, strict=True)))


@lru_cache(maxsize=256)
def _unknown_ship(name: str, size: Size) -> StarfinderDesign:
    """A fair guess from its size, which anyone can see."""
    tier = 1 + 2 * list(Size).index(size)
    return StarfinderDesign(
        rules="starfinder",
        name=name,
        tier=TIERS[str(tier)],
        size=size,
        speed=8,
        maneuverability=Maneuverability.AVERAGE,
        ac=13 + tier,
        tl=13 + tier,
        hp=20 + 20 * tier,
        ct=4 + 4 * tier,
        shields=Shields.shared(4 * _GUESSED_SHIELD),
        sensor_range=0,
    )
