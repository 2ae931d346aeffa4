"""Who may take which seat, and what each seat has left to do."""

from rules.engine.crew import Member
from rules.engine.words import spaced
from rules.starfinder import aiming, budget
from rules.starfinder.battle import StarfinderBattle
from rules.starfinder.design import Role
from rules.starfinder.duties import SYSTEM_OF
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.systems import Condition

SEATS = (Role.PILOT, Role.GUNNER, Role.CAPTAIN, Role.ENGINEER, Role.SCIENCE_OFFICER)


def seat_objection(
    battle: StarfinderBattle, ship: StarfinderShip, person: int, seat: str
) -> str | None:
    holder = ship.person_in(Role(seat))
    if seat in budget.SOLE_ROLES and holder and holder.person != person:
        return f"{ship} has a {seat} already. Take another seat, or ask them to move."
    own = ship.aboard(person)
    if own and own.seat != seat and ship.callsign in battle.due and ship.deeds:
        return f"{ship}'s turn is under way. Change seats once it is over."
    return None


def left(battle: StarfinderBattle, ship: StarfinderShip, person: int | None) -> str:
    if not ship.active:
        return ""
    if ship.veiled:
        return "known only to its crew"
    crew = ship.crew_of(person)
    tasks = {
        f"{spaced(member.seat)}: {task}": None
        for seat in SEATS
        for member in crew
        if member.seat == seat and (task := _task(battle, ship, member))
    }
    snapping = not ship.seated(Role.GUNNER) and any(budget.can_snap(ship, m) for m in crew)
    return "; ".join([*tasks, "a snap shot"] if snapping and _has_shot(battle, ship) else tasks)


def _task(battle: StarfinderBattle, ship: StarfinderShip, member: Member) -> str:
    if budget.action_objection(ship, member):
        return ""
    role = Role(member.seat)
    if role is Role.GUNNER:
        return "a shot" if _has_shot(battle, ship) else ""
    # An engineer who has yet to act may still bring a wrecked system back.
    working = ship.state_of(SYSTEM_OF[role]) < Condition.WRECKED
    if not (working or budget.yet_to_act(ship, Role.ENGINEER)):
        return "a glide" if role is Role.PILOT else ""
    return "a maneuver" if role is Role.PILOT else "an action"


def _has_shot(battle: StarfinderBattle, ship: StarfinderShip) -> bool:
    """Now, or perhaps once the pilot has turned or the engineer has mended the weapon."""
    contacts = battle.contacts(ship)
    if not (contacts and ship.design.weapons):
        return False
    if any(aiming.usable(battle, ship, other) for other in contacts):
        return True
    mending = ship.damaged and budget.yet_to_act(ship, Role.ENGINEER)
    return bool(mending or budget.yet_to_act(ship, Role.PILOT))
