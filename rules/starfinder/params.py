"""The parameters that actions of several seats have in common."""

from collections.abc import Callable, Mapping

from rules.engine.actions.action import Param
from rules.engine.errors import Illegal
from rules.engine.state.names import labels_of, titles
from rules.engine.state.remembering import remembered
from rules.starfinder.battle import StarfinderBattle, StarfinderMove, StarfinderParam
from rules.starfinder.design import Arc
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.weapons.mounts import Gun

ARC_LABELS = labels_of(Arc)


def contacts(move: StarfinderMove) -> Mapping[str, str]:
    return _titles(move.battle, move.ship)


@remembered
def _titles(battle: StarfinderBattle, ship: StarfinderShip) -> Mapping[str, str]:
    return titles(battle.contacts(ship))


def gun_of(move: StarfinderMove) -> Gun:
    return move.ship.guns[move["weapon"]]


def like_weapons(move: StarfinderMove) -> int:
    """What an action amounts to, where either of two like weapons will do."""
    return gun_of(move).likeness


def has_contact(move: StarfinderMove) -> Illegal | None:
    if move.battle.contacts(move.ship):
        return None
    return Illegal(f"{move.ship} has no opponent in sight.", gm_cure="The GM can /gm add one.")


def still_fighting(move: StarfinderMove) -> Illegal | None:
    if move.target.is_object:
        return Illegal(f"{move.target} has no crew, and will roll nothing.", "Choose another.")
    if move.target.active:
        return None
    return Illegal(
        f"{move.target} is {move.target.status}, and will roll nothing.", "Choose another."
    )


def for_a_character(param: StarfinderParam) -> Callable[[StarfinderMove], bool]:
    """Menus give a player's own seat every value, against the nearest opponent at least.

    Whoever runs several NPCs has a long menu already, and gets only the default.
    """

    def offered(move: StarfinderMove) -> bool:
        if move[param.name] == param.default:
            return True
        nearest = next(iter(contacts(move)), None)
        return bool(move.member.person) and move.args.get("target", nearest) == nearest

    return offered


TARGET: StarfinderParam = Param("target", "Which opponent", options=contacts)
ANY_WEAPON: StarfinderParam = Param(
    "weapon", "Which weapon", options=lambda move: move.ship.weapon_labels
)
