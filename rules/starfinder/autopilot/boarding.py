"""When a crew boards, and how it meets boarders. Whether a step is legal is left to the rules."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.engine.actions.action import Request
from rules.engine.planning.candidates import PlanStep
from rules.engine.state.positions import FRONT
from rules.starfinder.autopilot.maneuvers import Wake
from rules.starfinder.battle import StarfinderBattle
from rules.starfinder.boarding import actions, parties
from rules.starfinder.design import Role
from rules.starfinder.piloting import chase
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.weapons import aiming


def steps(battle: StarfinderBattle, ship: StarfinderShip, *, running: bool) -> Iterator[PlanStep]:
    """Only an officer who neither flies nor fires is spared to lead a fight below decks."""
    spare = any(member.seat not in (Role.PILOT, Role.GUNNER) for member in ship.crew)
    if spare and battle.parties_aboard(ship):
        yield PlanStep(Request(actions.SUBDUE.command), pivotal=True)
    if running:
        return
    boarded = [party.target for party in battle.parties_from(ship)]
    for callsign in actions.boardable(battle, ship):
        if callsign not in boarded and battle.ships[callsign].is_enemy_of(ship):
            board = Request(actions.BOARD.command, {"target": callsign})
            yield PlanStep(board, pivotal=True)
    for callsign in boarded[:1] if spare else ():
        lead = Request(actions.LEAD.command, {"target": callsign})
        yield PlanStep(lead, pivotal=True)


class Prey(NamedTuple):
    """The ship that it means to board, which it must have ahead of it."""

    ship: StarfinderShip
    reach: int
    pod: str = ""
    """The launcher's key, unless it boards by anchor or by ram."""


def prey(
    battle: StarfinderBattle, ship: StarfinderShip, wanted: Iterable[StarfinderShip]
) -> Prey | None:
    """The first of those, unless its side has boarders there or on their way."""
    other = next((each for each in wanted if not each.is_object), None)
    if not other or is_boarded(battle, ship, other):
        return None
    if other.callsign in actions.boardable(battle, ship) and parties.spare_hands(battle, ship):
        return Prey(other, 1)
    flying = [m.weapon for m in battle.missiles if m.firer == ship.callsign]
    for gun in ship.guns.values():
        loaded = gun.traits.manned and not aiming.out_of_shots(ship, gun)
        if loaded and gun.key not in flying and parties.podload(battle, ship, other).size:
            return Prey(other, gun.weapon.speed, gun.key)
    return None


def is_boarded(battle: StarfinderBattle, ship: StarfinderShip, other: StarfinderShip) -> bool:
    """By this ship's side."""
    return any(battle.ships[p.ship].side == ship.side for p in battle.parties_aboard(other))


def is_exposed(battle: StarfinderBattle, ship: StarfinderShip, other: StarfinderShip) -> bool:
    return not other.screens.at(battle.quadrant(other, ship))


def pod_shot(
    battle: StarfinderBattle, ship: StarfinderShip, prey: Prey | None, wake: Wake
) -> list[PlanStep]:
    """If after that maneuver a pod would arrive at once, and meet no shield."""
    if not (prey and prey.pod) or chase.ended_by_firing(battle, ship, [prey.ship]):
        return []
    other, arc = prey.ship, battle.arc(ship, prey.ship)
    near = wake.distance(other.callsign, arc, battle.range(ship, other)) <= prey.reach
    exposed = not wake.passed and is_exposed(battle, ship, other)
    if not (near and exposed and wake.arc(other.callsign, arc) == FRONT):
        return []
    fire = Request("fire", {"target": other.callsign, "weapon": prey.pod})
    return [PlanStep(fire, pivotal=True)]
