"""What is left of a turn, in words, counting only what is worth waiting for."""

from rules.engine.state.crew import Member, Part
from rules.starwars.battle import StarWarsBattle
from rules.starwars.crew import budget
from rules.starwars.crew.support import assisted, why_no_shields
from rules.starwars.piloting.tractor import may_pull
from rules.starwars.ship import ASTROMECH, GUNNER, PILOT, STATIONS, Stance, StarWarsShip
from rules.starwars.weapons import sharing


def left(battle: StarWarsBattle, ship: StarWarsShip, part: Part) -> str:
    if not ship.takes_turns:
        return ""
    crew = ship.crew_of(part)
    hands = [member for member in crew if budget.has_attack_action(ship, member)]
    if ship.leader:
        return "a wingman's action: assist, cover or restore shields" * any(
            member.seat != ASTROMECH for member in hands
        )
    flying = any(member.seat == PILOT for member in crew)
    maneuvers = _maneuvers(ship) if flying else 0
    weapons = _weapons_worth_waiting_for(battle, ship)
    players = budget.gunners_to_come(ship)
    spare = max(0, weapons - len(players))
    own = sum(member in players for member in hands)
    shots = min(weapons, own + spare, sum(member.seat == GUNNER for member in hands))
    pilot_may_fire = spare and not shots and any(member.seat == PILOT for member in hands)
    parts = [
        _pilot_words(ship, maneuvers, may_fire=bool(pilot_may_fire)),
        _count(shots, "an", "attack") + _own_gun(ship, part) * (shots == 1),
    ]
    at_a_station = any(member.seat in STATIONS for member in hands)
    idle = not (shots or pilot_may_fire) and any(_has_work(ship, member) for member in hands)
    if at_a_station or idle:
        parts.append("a repair" if ship.ionized else "a crew action")
    in_order = (
        "a free ram (lost if anything else comes first)"
        if flying and battle.free_ram(ship)
        else "",
        "a hazard to answer" if flying and battle.hazard(ship) else "",
        " and ".join(filter(None, parts)),
    )
    return ", then ".join(filter(None, in_order))


def _maneuvers(ship: StarWarsShip) -> int:
    """Those that the ship's state lets it use."""
    pinned = ship.captor and not (ship.out_of_control or may_pull(ship))
    return 0 if ship.ionized or pinned else budget.maneuvers_left(ship, ship.pilot)


def _weapons_worth_waiting_for(battle: StarWarsBattle, ship: StarWarsShip) -> int:
    """Those that bear on an enemy, or all that are ready while a maneuver could bring them to."""
    if ship.ionized or ship.stance is Stance.ALL_OUT:
        return 0
    ready = sharing.ready(ship).values()
    if _maneuvers(ship) and ship.commander not in ship.done:
        return len(ready)
    cells = sharing.enemy_cells(battle, ship)
    return sum(bool(weapon.cells & cells) for weapon in ready)


def _has_work(ship: StarWarsShip, member: Member) -> bool:
    """A person is always given the chance to assist; an NPC is not waited for."""
    if member.seat == ASTROMECH:
        return ship.ionized
    may_assist = bool(member.person) and member.seat != PILOT and not assisted(ship)
    return ship.ionized or may_assist or not why_no_shields(ship)


def _own_gun(ship: StarWarsShip, part: Part) -> str:
    gun = sharing.own_guns(ship).get(part)
    return f" (your gun: {ship.weapon_labels[gun]})" if gun and len(ship.weapons) > 1 else ""


def _pilot_words(ship: StarWarsShip, maneuvers: int, *, may_fire: bool) -> str:
    if maneuvers and ship.captor and not ship.out_of_control:
        attack = f" {'and' if maneuvers == 2 else 'or'} an attack"
        return "a pull against the beam" + attack * may_fire
    if not may_fire:
        return _count(maneuvers, "a", "maneuver")
    if maneuvers == 2:
        return "a maneuver and an attack, or two maneuvers"
    return "a maneuver or an attack" if maneuvers else "an attack"


def _count(number: int, article: str, noun: str) -> str:
    if number <= 1:
        return f"{article} {noun}" if number else ""
    return f"{'two' if number == 2 else number} {noun}s"
