"""Who may take which seat, and what each seat has left to do."""

from rules.engine.errors import Illegal
from rules.engine.state.crew import Part
from rules.engine.words import in_words, spaced
from rules.starfinder.battle import StarfinderBattle
from rules.starfinder.crew import budget
from rules.starfinder.crew.prospects import can_work
from rules.starfinder.design import Role
from rules.starfinder.ship import StarfinderShip

CORE_SEATS = (Role.PILOT, Role.GUNNER, Role.CAPTAIN, Role.ENGINEER, Role.SCIENCE_OFFICER)
SEATS = (*CORE_SEATS, Role.CHIEF_MATE, Role.MAGIC_OFFICER)
HELPING_SEATS = (
    Role.CAPTAIN,
    Role.CHIEF_MATE,
    Role.MAGIC_OFFICER,
    Role.ENGINEER,
    Role.SCIENCE_OFFICER,
)
"""Each can help those that follow."""

_TASKS = {Role.PILOT: "a maneuver", Role.GUNNER: "a shot"}


def why_not_seat(
    battle: StarfinderBattle, ship: StarfinderShip, person: int, seat: str
) -> Illegal | None:
    holder = ship.person_in(Role(seat))
    if seat in budget.SOLE_ROLES and holder and holder.person != person:
        return Illegal(f"{ship} has a {seat} already.", "Take another seat, or ask them to move.")
    return None


def left(battle: StarfinderBattle, ship: StarfinderShip, part: Part) -> str:
    if not ship.active:
        return ""
    if ship.veiled:
        return "known only to its crew"
    crew = ship.crew_of(part)
    free = {member.seat for member in crew if not budget.why_no_action(ship, member)}
    working = [seat for seat in SEATS if seat in free and can_work(battle, ship, seat)]
    tasks = [task for seat, task in _TASKS.items() if seat in working]
    if Role.PILOT in free and Role.PILOT not in working:
        tasks.insert(0, "a glide")
    snapping = not ship.seated(Role.GUNNER) and any(budget.can_snap(ship, m) for m in crew)
    if snapping and can_work(battle, ship, Role.GUNNER):
        tasks.append("a snap shot")
    if others := [f"{spaced(seat)}'s" for seat in working if seat not in _TASKS]:
        whose = f"the {in_words(others)} action{'s' * (len(others) > 1)}"
        tasks.append(whose if len(crew) > 1 else "an action")
    return in_words(tasks) if tasks else ""
