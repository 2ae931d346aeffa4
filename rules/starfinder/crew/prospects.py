"""What a ship's seats can still do this turn, and so whether help would reach them in time."""

from collections.abc import Iterator, Sequence

from rules.engine.state.remembering import remembered
from rules.engine.words import spaced
from rules.starfinder.battle import StarfinderBattle, StarfinderMove
from rules.starfinder.crew import budget
from rules.starfinder.crew.duties import SYSTEM_OF
from rules.starfinder.design import Role
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.systems import Condition
from rules.starfinder.weapons import aiming
from rules.starfinder.weapons.mounts import Gun


@remembered
def guns_with_a_shot(
    battle: StarfinderBattle, ship: StarfinderShip, target: StarfinderShip | None = None
) -> Sequence[Gun]:
    """At one ship, or at any. It may need the pilot to turn, or the engineer to see to it."""
    return list(_guns_with_a_shot(battle, ship, [target] if target else battle.contacts(ship)))


@remembered
def has_a_shot(battle: StarfinderBattle, ship: StarfinderShip) -> bool:
    return any(_guns_with_a_shot(battle, ship, battle.contacts(ship)))


def _guns_with_a_shot(
    battle: StarfinderBattle, ship: StarfinderShip, targets: Sequence[StarfinderShip]
) -> Iterator[Gun]:
    engineers = budget.yet_to_act(ship, Role.ENGINEER)
    turning = bool(budget.yet_to_act(ship, Role.PILOT))
    return (
        gun
        for gun in ship.guns.values()
        if not (aiming.not_for_firing(gun) or aiming.spent(battle, ship, gun))
        if (engineers and (ship.damaged or gun.traits.needs_power))
        or not aiming.unready(battle, ship, gun, aiming.GUNNER)
        if any(aiming.can_hit(battle, ship, gun, target, turning=turning) for target in targets)
    )


def can_work(battle: StarfinderBattle, ship: StarfinderShip, role: Role) -> bool:
    """Whether a seat has anything to act with. An engineer may yet mend what is wrecked."""
    if role is Role.GUNNER:
        return has_a_shot(battle, ship)
    if role not in SYSTEM_OF:
        return True
    working = ship.state_of(SYSTEM_OF[role]) < Condition.WRECKED
    return working or bool(budget.yet_to_act(ship, Role.ENGINEER))


def may_snap(ship: StarfinderShip) -> bool:
    """Aboard a ship with no gunner, a Snap Shot is its shot."""
    return not ship.seated(Role.GUNNER) and any(
        budget.can_snap(ship, member) for member in ship.crew
    )


def past_help(move: StarfinderMove, role: Role) -> str | None:
    """Why help that lasts for this turn would be lost on a seat: the first half of a refusal."""
    return nobody_left(move, role) or idle(move, role)


def nobody_left(move: StarfinderMove, role: Role) -> str | None:
    ship, seat = move.ship, spaced(role)
    if not (role is Role.GUNNER and may_snap(ship)):
        if not ship.seated(role):
            return f"{ship} has no {seat}"
        if all(member == move.member for member in budget.yet_to_act(ship, role)):
            return f"{ship} has no {seat} left to act this turn, and help must come first"
    return None


def idle(move: StarfinderMove, role: Role) -> str | None:
    """Why a seat could do nothing with an action, in the same form."""
    if can_work(move.battle, move.ship, role):
        return None
    if role is Role.GUNNER:
        return f"{move.ship} has no shot left to take this turn"
    return f"{move.ship}'s {spaced(role)} can do nothing with wrecked {SYSTEM_OF[role].words}"
