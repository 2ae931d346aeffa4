"""Which launchers are short of shots after a refit.

A weapon has no identity but its figures, so spent shots go to the launcher most like the one that
fired them. Those that fit nowhere are remembered until the ship is rearmed.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from rules.starwars.design import Weapon
from rules.starwars.ship import SpentShots, StarWarsShip


def unloaded(worn: StarWarsShip, fresh: StarWarsShip) -> dict[str, Any]:
    """The fields that leave a fresh ship's launchers as short as a worn one's."""
    if worn.weapons == fresh.weapons:
        return {"shots_spent": worn.shots_spent, "shots_moved": worn.shots_moved}
    taken: Counter[str] = Counter()
    moved = []
    for spent, keys in _by_claim(worn, fresh):
        left = spent.shots
        for key in keys:
            shots = min(left, fresh.full_loads[key] - taken[key])
            taken[key], left = taken[key] + shots, left - shots
            if fresh.weapons[key] != spent.weapon:
                moved.append(spent.but(shots=shots, missing_from=key))
        moved.append(spent.but(shots=left, missing_from=""))
    for key, shots in worn.shots_spent.items():
        if shots < 0 and fresh.weapons.get(key) == worn.weapons[key]:
            taken[key] += shots
    return {
        "shots_spent": {key: shots for key, shots in taken.items() if shots},
        "shots_moved": tuple(spent for spent in moved if spent.shots),
    }


def shots_to_replace(ship: StarWarsShip) -> int:
    return sum(spent.shots for spent in _all_spent(ship))


def _all_spent(ship: StarWarsShip) -> Iterator[SpentShots]:
    """Each under the weapon that fired it. The GM may have given some back since they moved."""
    own = +Counter(ship.shots_spent)
    for spent in ship.shots_moved:
        if key := spent.missing_from:
            spent = spent.but(shots=min(spent.shots, own[key]))
            own[key] -= spent.shots
        yield spent
    for key, shots in own.items():
        yield SpentShots(weapon=ship.weapons[key], key=key, shots=shots, missing_from=key)


def _by_claim(worn: StarWarsShip, fresh: StarWarsShip) -> list[tuple[SpentShots, list[str]]]:
    """With the launchers that can take them, best first. The closest matches choose first."""

    def likeness(spent: SpentShots, key: str) -> tuple[int, bool]:
        figures = dict(fresh.weapons[key])
        return sum(figures[name] == value for name, value in spent.weapon), key == spent.key

    def launchers(spent: SpentShots) -> list[str]:
        """Taking out the torpedoes does not empty the missile tubes that were there all along."""
        kin = [spent.weapon, worn.weapons.get(spent.missing_from, spent.weapon)]
        keys = (
            key
            for key in fresh.full_loads
            if _akin(fresh.weapons[key], kin) or not _akin(fresh.weapons[key], old)
        )
        return sorted(keys, key=lambda key: likeness(spent, key), reverse=True)

    old = [worn.weapons[key] for key in worn.full_loads]
    claims = [(spent, launchers(spent)) for spent in _all_spent(worn)]
    return sorted(claims, key=lambda c: [likeness(c[0], key) for key in c[1][:1]], reverse=True)


def _akin(weapon: Weapon, others: list[Weapon]) -> bool:
    return any(weapon.name == other.name or weapon.damage == other.damage for other in others)
