"""What a crew may still do this turn, worked out from what it has done."""

from collections.abc import Callable

from rules.engine.errors import Illegal
from rules.engine.state.crew import Member
from rules.engine.words import spaced
from rules.starwars.battle import StarWarsBattle, StarWarsMove
from rules.starwars.ship import GUNNER, PILOT, StarWarsShip

MANEUVER, ATTACK, FREE = "maneuver", "attack", ""
"""What an action costs. An attack action also pays for work such as restoring shields."""

FIRE = "fire"

_PILOT_ACTIONS = 2


def _spent(ship: StarWarsShip, member: Member) -> list[str]:
    if not ship.moves_made:
        return []
    key = member.key
    return [made.cost for made in ship.moves_made if made.member == key and made.cost]


def maneuvers_left(ship: StarWarsShip, pilot: Member) -> int:
    """Two, less what the pilot has done. Handing over the controls buys the ship no more."""
    flown = [made.cost for made in ship.moves_made].count(MANEUVER)
    return max(0, _PILOT_ACTIONS - max(flown, len(_spent(ship, pilot))))


def has_attack_action(ship: StarWarsShip, member: Member) -> bool:
    """Everyone has one, and the pilot may trade it for a second maneuver."""
    spent = _spent(ship, member)
    return ATTACK not in spent and len(spent) < (_PILOT_ACTIONS if member.seat == PILOT else 1)


def may_yet_fire(ship: StarWarsShip, member: Member) -> bool:
    waited_for = (member.person or ship.commander) not in ship.done
    return member.seat in (PILOT, GUNNER) and waited_for and has_attack_action(ship, member)


def players_to_come(ship: StarWarsShip, *seats: str) -> list[Member]:
    """The players in these seats who have yet to act."""
    seated = (m for m in ship.people if m.seat in seats and m.person not in ship.done)
    return [member for member in seated if has_attack_action(ship, member)]


def left_to_players(*seats: str) -> Callable[[StarWarsMove], Illegal | None]:
    """A precondition: no NPC takes a job from a player in these seats who has yet to act."""

    def precondition(move: StarWarsMove) -> Illegal | None:
        if not move.member.person and (players := players_to_come(move.ship, *seats)):
            return Illegal(
                f"That is left to {move.ship}'s {spaced(players[0].seat)}.", "Wait until they act."
            )
        return None

    return precondition


def gunners_to_come(ship: StarWarsShip) -> list[Member]:
    return players_to_come(ship, GUNNER)


def has_done(ship: StarWarsShip, command: str) -> bool:
    return any(made.action == command for made in ship.moves_made)


def fired(ship: StarWarsShip) -> set[str]:
    """The weapons that have fired this turn."""
    return {made.args["weapon"] for made in ship.moves_made if made.action == FIRE}


def fired_this_round(battle: StarWarsBattle, ship: StarWarsShip) -> bool:
    return ship.callsign in (*battle.acted, *battle.due) and bool(fired(ship))


def in_step(battle: StarWarsBattle, leader: StarWarsShip) -> list[StarWarsShip]:
    """The wingmen that share a leader's attack and stance: not one that fired and then joined."""
    return [wingman for wingman in battle.wingmen(leader) if not fired_this_round(battle, wingman)]


def a_maneuver_left(move: StarWarsMove) -> Illegal | None:
    if maneuvers_left(move.ship, move.member):
        return None
    return Illegal(
        f"{move.ship} has no maneuver left: a pilot gets two, or one and an attack.",
        "End the turn with /done.",
    )


def an_attack_action_left(move: StarWarsMove) -> Illegal | None:
    ship, member = move.ship, move.member
    if ship.leader and not ship.people:
        return Illegal(str(ship.why_no_turns))  # Joining the wing has ended its turn.
    if has_attack_action(ship, member):
        return None
    if ATTACK not in _spent(ship, member):
        return Illegal(
            f"{ship}'s second maneuver took the place of its attack.", "End the turn with /done."
        )
    action = "attack action" if member.seat in (PILOT, GUNNER) else "action"
    return Illegal(
        f"{ship}'s {spaced(member.seat)} has used this turn's {action}.", "Wait for the next turn."
    )
