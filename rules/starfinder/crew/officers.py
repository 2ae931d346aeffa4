"""Naming the crew member whom an action helps."""

from collections.abc import Callable, Mapping

from rules.engine.actions.action import Param
from rules.engine.errors import Illegal
from rules.engine.state.crew import Member
from rules.engine.words import spaced
from rules.starfinder.battle import StarfinderMove, StarfinderParam
from rules.starfinder.crew import budget, prospects
from rules.starfinder.design import Role


def officer_of(move: StarfinderMove) -> Member:
    return move.ship.officers[move["officer"]]


def officer_or_seat(move: StarfinderMove) -> str:
    """One NPC is as good as the next in the same seat."""
    officer = officer_of(move)
    return officer.key if officer.person else officer.seat


def able_to_act(move: StarfinderMove) -> Illegal | None:
    if budget.is_done(move.ship, officer_of(move)):
        return Illegal(
            f"The {spaced(move['officer'])} has ended their turn.", "Choose someone else."
        )
    reason = prospects.idle(move, Role(officer_of(move).seat))
    return Illegal(f"{reason}.", "Choose someone else.") if reason else None


def yet_to_roll(move: StarfinderMove) -> Illegal | None:
    if budget.why_no_action(move.ship, officer_of(move)):
        return Illegal(
            f"The {spaced(move['officer'])} has acted.", "Help must come before the roll."
        )
    return None


def in_time_for(
    role: Role, cure: str = "Choose another action."
) -> Callable[[StarfinderMove], Illegal | None]:
    """The precondition of help that lasts a turn, and goes to whoever is in a seat."""

    def precondition(move: StarfinderMove) -> Illegal | None:
        reason = prospects.past_help(move, role)
        return Illegal(f"{reason}.", cure) if reason else None

    return precondition


def _name(key: str, member: Member) -> str:
    return f"{member.name} ({spaced(member.seat)})" if member.name else spaced(key)


def among(*roles: Role) -> StarfinderParam:
    def labels(move: StarfinderMove) -> Mapping[str, str]:
        officers = move.ship.officers.items()
        return {key: _name(key, member) for key, member in officers if member.seat in roles}

    return Param("officer", "Which crew member", options=labels)


OFFICER = among(*Role)
