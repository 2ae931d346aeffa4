"""Who may still act: one action each in the ship's turn, and one minor action."""

from collections.abc import Iterable, Mapping, Sequence

from rules.engine.errors import Illegal
from rules.engine.state.crew import Member, MoveMade
from rules.engine.state.remembering import remembered
from rules.engine.words import spaced
from rules.starfinder.battle import StarfinderMove
from rules.starfinder.design import Role
from rules.starfinder.ship import StarfinderShip

MINOR_ACTIONS = {
    "glide": Role.PILOT,
    "snap-shot": Role.GUNNER,
    "quick-rescan": Role.SCIENCE_OFFICER,
    "visual-identification": Role.SCIENCE_OFFICER,
}
"""The seat that each stands in for. Its cost is its own name, and any other action's is a seat."""

SOLE_ROLES = (Role.CAPTAIN, Role.PILOT)
_ROLES = frozenset(Role)
_MINORS_FOR: Mapping[str, Sequence[str]] = {
    role: [minor for minor, seat in MINOR_ACTIONS.items() if seat is role] for role in Role
}


@remembered
def _ledger(ship: StarfinderShip) -> Mapping[str, Sequence[MoveMade]]:
    """This turn's moves by their cost. One that costs a seat is under its member's key too."""
    ledger: dict[str, list[MoveMade]] = {}
    for made in ship.moves_made:
        for key in (made.cost, made.member) if made.cost in _ROLES else (made.cost,):
            ledger.setdefault(key, []).append(made)
    return ledger


def actions_of(ship: StarfinderShip, member: Member) -> Sequence[MoveMade]:
    """Whoever takes over as captain or pilot finds that seat's action spent."""
    if not ship.moves_made:
        return ()
    ledger, key = _ledger(ship), member.key
    if member.seat not in SOLE_ROLES:
        return ledger.get(key, ())
    return [*ledger.get(key, ()), *(m for m in ledger.get(member.seat, ()) if m.member != key)]


def _has_acted(ship: StarfinderShip, member: Member) -> bool:
    """The captain's Orders give a second action."""
    taken = len(actions_of(ship, member))
    return taken > 1 or (taken == 1 and member.key not in ship.tally.ordered)


def _stood_in_for(ship: StarfinderShip, seat: str) -> bool:
    return bool(ship.moves_made) and not _ledger(ship).keys().isdisjoint(_MINORS_FOR[seat])


def why_no_action(ship: StarfinderShip, member: Member) -> Illegal | None:
    if _has_acted(ship, member):
        return Illegal(
            f"{ship}'s {spaced(member.seat)} has acted this turn.", "End your part with /done."
        )
    if _stood_in_for(ship, member.seat):
        seat = spaced(member.seat)
        return Illegal(
            f"A minor action has stood in for {ship}'s {seat}.", "Wait for its next turn."
        )
    return None


def own_action(move: StarfinderMove) -> str:
    """The cost of what takes the member's action, whichever seat they are in."""
    return move.member.seat


def an_action_left(move: StarfinderMove) -> Illegal | None:
    return why_no_action(move.ship, move.member)


def why_not_again(
    ship: StarfinderShip, earlier: Iterable[MoveMade], command: str
) -> Illegal | None:
    if any(made.action == command for made in earlier):
        return Illegal(f"{ship} has done that this turn.", "Choose a different action.")
    return None


def _player(ship: StarfinderShip, member: Member) -> int:
    return member.person or ship.commander


def is_done(ship: StarfinderShip, member: Member) -> bool:
    """An NPC's turn ends with that of whoever commands it."""
    return bool(ship.done) and _player(ship, member) in ship.done


@remembered
def _players(ship: StarfinderShip, role: Role) -> frozenset[int]:
    return frozenset(_player(ship, member) for member in ship.seated(role))


def also_plays(ship: StarfinderShip, member: Member, role: Role) -> bool:
    """Whether a member's player has that role's own actions, which outdo its minor ones."""
    return _player(ship, member) in _players(ship, role)


def why_no_minor(ship: StarfinderShip, member: Member, minor: str) -> Illegal | None:
    role = MINOR_ACTIONS[minor]
    for made in ship.moves_made:
        if made.cost == role:
            return Illegal(
                f"{ship}'s {spaced(role)} has acted, so no minor action can stand in this turn."
            )
        if made.cost == minor:
            return Illegal(
                f"{ship} has had its {spaced(minor).title()}.", "Wait for its next turn."
            )
        if made.cost in MINOR_ACTIONS and made.member == member.key:
            return Illegal(
                f"{ship}'s {spaced(member.seat)} has taken a minor action.", "One a turn is all."
            )
    # The crew act in any order, so without this a quick player could take another's turn.
    if _players(ship, role) - {_player(ship, member), *ship.done}:
        return Illegal(f"{ship}'s {spaced(role)} may yet act.", "Wait until they are done.")
    return None


@remembered
def yet_to_act(ship: StarfinderShip, role: Role) -> Sequence[Member]:
    seated = () if _stood_in_for(ship, role) else ship.seated(role)
    return [m for m in seated if not (is_done(ship, m) or _has_acted(ship, m))]


def can_snap(ship: StarfinderShip, member: Member) -> bool:
    return not (is_done(ship, member) or why_no_minor(ship, member, "snap-shot"))
