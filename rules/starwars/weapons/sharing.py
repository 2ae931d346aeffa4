"""A weapon fires once a turn, so each player at the guns has one that the others leave alone."""

from rules.engine.errors import Illegal
from rules.starwars.battle import StarWarsBattle, StarWarsMove
from rules.starwars.crew import budget
from rules.starwars.design import Cell, Weapon, WeaponKind
from rules.starwars.ship import GUNNER, StarWarsShip

_CURE = "Fire another weapon, or wait until they are done."


def own_guns(ship: StarWarsShip) -> dict[int, str]:
    """The key of each person's gun. The first at the guns has the handiest, and so on."""
    gunners = [member.person for member in ship.people if member.seat == GUNNER]
    if not gunners:
        return {}
    handiest = sorted(ship.weapons, key=lambda key: _handiness(ship.weapons[key]), reverse=True)
    return dict(zip(gunners, handiest, strict=False))


def not_a_gunners_own(move: StarWarsMove) -> Illegal | None:
    """Nobody else fires a player's gun until that player has acted or is done."""
    guns = own_guns(move.ship)
    for gunner in budget.gunners_to_come(move.ship):
        if guns.get(gunner.person) == move["weapon"] and gunner.key != move.member.key:
            label = move.ship.weapon_labels[move["weapon"]]
            return Illegal(f"{move.ship}'s {label} is kept for a player at the guns.", _CURE)
    return None


def leaves_gunners_a_shot(move: StarWarsMove) -> Illegal | None:
    if not (waiting := _waiting(move)):
        return None
    cells = enemy_cells(move.battle, move.ship)
    if sum(bool(weapon.cells & cells) for weapon in _others(move)) >= waiting:
        return None
    return Illegal(f"That would leave a player at {move.ship}'s guns with no shot.", _CURE)


def ready(ship: StarWarsShip) -> dict[str, Weapon]:
    """The weapons that are loaded, and have yet to fire this turn."""
    spent = budget.fired(ship)
    return {key: weapon for key, weapon in ship.loaded.items() if key not in spent}


def enemy_cells(battle: StarWarsBattle, ship: StarWarsShip) -> set[Cell]:
    """The cells of its template that hold an enemy or its object."""
    marks = (*battle.enemies(ship), *battle.hostile_objects(ship))
    return {battle.cell(ship, other) for other in marks}


def _waiting(move: StarWarsMove) -> int:
    """How many players the shooter must leave a weapon for. They leave only their own."""
    if move.member.person and move.member.seat == GUNNER:
        return 0
    return len(budget.gunners_to_come(move.ship))


def _others(move: StarWarsMove) -> list[Weapon]:
    return [weapon for key, weapon in ready(move.ship).items() if key != move["weapon"]]


def _handiness(weapon: Weapon) -> tuple[bool, int, bool]:
    return weapon.kind is not WeaponKind.TRACTOR, len(weapon.arcs), weapon.ammunition is None
