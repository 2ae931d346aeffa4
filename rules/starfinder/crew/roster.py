"""Who sits where: the players, and a stat block's NPCs in the seats that are left."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from rules.engine.state.crew import Member
from rules.engine.state.remembering import remembered
from rules.starfinder.design import Role, StarfinderDesign

Roster = Mapping[str, Sequence[Member]]
"""By seat."""


def npc_roster(design: StarfinderDesign, hands: Mapping[Role, int]) -> Roster:
    """With `hands` in place of the stat block's numbers."""
    return _roster(design, hands) if hands else _listed_roster(design)


@remembered
def _listed_roster(design: StarfinderDesign) -> Roster:
    return _roster(design, {})


def _roster(design: StarfinderDesign, hands: Mapping[Role, int]) -> Roster:
    """Every ship has a pilot, and one that lists no crew has a gunner too."""
    listed = {crew.role: crew.count for crew in design.crew} or {Role.GUNNER: 1}
    most = {Role.CAPTAIN: 1, Role.PILOT: 1, Role.GUNNER: len(design.weapons)}
    return {
        role: _npcs(role, min(count, most.get(role, count)))
        for role, count in {Role.PILOT: 1, **listed, **hands}.items()
    }


@lru_cache(maxsize=256)
def _npcs(role: Role, count: int) -> Sequence[Member]:
    return tuple(Member(seat=role.value, number=number + 1) for number in range(count))
