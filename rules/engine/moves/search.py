"""The search through crew members and arguments for the legal ways to take an action."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from rules.engine.actions.action import Move, Param, Precondition
from rules.engine.errors import Ambiguous, Illegal
from rules.engine.moves.legal_move import AnyAction, AnyMove, LegalMove
from rules.engine.state.battle import Battle
from rules.engine.state.crew import Member, Part
from rules.engine.state.effects import helped
from rules.engine.state.names import match
from rules.engine.state.remembering import remembered
from rules.engine.state.ship import Ship
from rules.engine.words import spaced

MOST_TRIES = 6000
"""One search's allowance: a try at every target with every weapon, in four modes of fire."""

_TRIES_FOR_A_FIND = 20
"""What a legal move counts for, since it is then compared, labelled and given odds."""

Preconditions = tuple[Precondition[Any, Any], ...]


class Search:
    """The legal ways to complete some arguments, and the best reason if there are none.

    Values are tried in their parameter's order until the allowance is spent, so the likeliest
    must come first. A move that is typed in full takes one try for each crew member.
    """

    def __init__(self, battle: Battle, ship: Ship, action: AnyAction, part: Part) -> None:
        self._battle, self._ship, self._action, self._part = battle, ship, action, part
        self._depth = -1
        self._furthest: Illegal | None = None
        self.barred: AnyMove | None = None
        """The move that got furthest before it was barred."""
        self.refusals: list[tuple[Illegal, AnyMove]] = []
        """Each that has barred some arguments, with the move that it barred."""

    @property
    def refusal(self) -> Illegal:
        """Why a search that has run found nothing."""
        battle, ship, action, part = self._battle, self._ship, self._action, self._part
        return (
            self._furthest
            or _why_no_turn(battle, ship, action, part)
            or _why_no_crew(ship, action, part)
            or Illegal(f"{ship} has nothing to choose from for {action.label}.")
        )

    def legal(self, given: Mapping[str, str]) -> Iterator[LegalMove]:
        return self._legal(self._moves(given), listing=False)

    def listed(self, *, explaining: bool) -> Iterator[LegalMove]:
        """Those that menus offer. Unless it is `explaining`, it skips what can only be barred."""
        return self._legal(self._moves({}, listing=True, pruning=not explaining), listing=True)

    def plans(self) -> Iterator[LegalMove]:
        """The moves that nothing lasting stands in the way of."""
        action = self._action
        found: set[Hashable] = set()
        for move in islice(self._moves({}), MOST_TRIES):
            key = tuple(move.args.values())
            if key not in found and self._within(action.lasting_limits, move) and self._shown(move):
                found.add(key)
                yield LegalMove.of(action, move)

    def _moves(
        self, given: Mapping[str, str], *, listing: bool = False, pruning: bool = False
    ) -> Iterator[AnyMove]:
        battle, ship, action, part = self._battle, self._ship, self._action, self._part
        crew = _crew_for(ship, action, part)
        if not crew or _why_no_turn(battle, ship, action, part):
            return
        for member in crew:
            start = Move(battle, ship, member, {})
            if pruning and action.offered_to and not action.offered_to(start):
                continue
            if not self._refusal(action.needs, start, 0):
                yield from completions(start, action.params, given, listing, pruning)

    def _legal(self, moves: Iterator[AnyMove], *, listing: bool) -> Iterator[LegalMove]:
        action = self._action
        found: set[Hashable] = set()
        limits = action.lasting_limits + action.limits
        allowance = MOST_TRIES
        for move in moves:
            if (allowance := allowance - 1) < 0:
                return
            key = tuple(move.args.values())
            if key in found or not self._within(limits, move):
                continue
            allowance -= _TRIES_FOR_A_FIND
            if listing and not self._shown(move):
                self._furthest = Illegal(
                    f"It seldom helps now, but you can type /{action.command}."
                )
                self._depth, self.barred = len(action.needs) + len(limits), None
                continue
            meaning = action.amounts_to(move) if action.amounts_to else key
            if meaning not in found:
                yield LegalMove.of(action, move)
            found.update((key, meaning))

    def _shown(self, move: AnyMove) -> bool:
        offered_to, offered = self._action.offered_to, self._action.offered
        return (not offered_to or offered_to(move)) and (not offered or offered(move))

    def _within(self, limits: Preconditions, move: AnyMove) -> bool:
        if refusal := self._refusal(limits, move, len(self._action.needs)):
            self.refusals.append((refusal, move))
        return not refusal

    def _refusal(self, preconditions: Preconditions, move: AnyMove, start: int) -> Illegal | None:
        for depth, precondition in enumerate(preconditions, start):
            if refusal := precondition(move):
                if depth > self._depth:
                    self._depth, self._furthest, self.barred = depth, refusal, move
                return refusal
        return None


def _crew_for(ship: Ship, action: AnyAction, part: Part) -> Sequence[Member]:
    """Those whom a part plays in the action's seats, by its preference."""
    if not action.seats:
        return _unlike(ship, part)
    by_seat = _unlike_by_seat(ship, part)
    return [member for seat in action.seats for member in by_seat.get(seat, ())]


@remembered
def _unlike_by_seat(ship: Ship, part: Part) -> Mapping[str, Sequence[Member]]:
    by_seat: dict[str, list[Member]] = {}
    for member in _unlike(ship, part):
        by_seat.setdefault(member.seat, []).append(member)
    return by_seat


def _unlike(ship: Ship, part: Part) -> list[Member]:
    """NPCs of one seat who have done nothing yet are alike, so one of them is enough to try.

    That is one who has been helped, if any has, so that another does not act in their place.
    """
    busy, favored = {made.member for made in ship.moves_made}, helped(ship.effects)
    first: dict[str, Member] = {}
    for member in ship.crew_of(part):
        like = member.key if member.person or member.key in busy else member.seat
        if like not in first or (member.key in favored and first[like].key not in favored):
            first[like] = member
    return list(first.values())


def _why_no_crew(ship: Ship, action: AnyAction, part: Part) -> Illegal | None:
    if _crew_for(ship, action, part):
        return None
    seats = spaced(" or ".join(action.seats))
    if first_in_seat(action, ship.crew):
        return Illegal(f"{action.label} is for {ship}'s {seats}.", "Change seats with /ship board.")
    return Illegal(f"{ship} has no {seats}.", "A player can take that seat with /ship board.")


def _why_no_turn(battle: Battle, ship: Ship, action: AnyAction, part: Part) -> Illegal | None:
    if not ship.active:
        return Illegal(f"{ship} is {ship.status}, and cannot act.")
    free = action.out_of_turn and (action.private or not battle.on_foot)
    return None if free else not_due(battle, ship, part)


def not_due(battle: Battle, ship: Ship, part: Part) -> Illegal | None:
    """Why it is not this person's turn on this ship, if it is not."""
    if not battle.round:
        return Illegal(
            "The fight has not begun.", gm_cure="The GM starts it with Begin, or /initiative close."
        )
    if battle.on_foot:
        return Illegal(f"{battle.on_foot}.", gm_cure="The GM says how it went with /gm on-foot.")
    if ship.carrier:
        return Illegal(f"{ship} is {ship.whereabouts}, and has no turn.", "Launch it first.")
    if ship.lurking:
        return None  # Its turn passes with no wait, so what is left of it keeps until the next.
    if ship.callsign not in battle.due:
        if reason := ship.why_no_turns:
            return Illegal(reason)
        due = ", ".join(str(battle.ships[callsign]) for callsign in battle.due) or "the GM"
        return Illegal(
            f"It is not {ship}'s turn: wait for {due}.", "You can plan ahead with /orders queue."
        )
    if part in ship.done:
        return Illegal("You are done for this turn.", f"Wait for the rest of {ship}'s crew.")
    return None


def completions(
    move: AnyMove,
    params: tuple[Param[Any, Any], ...],
    given: Mapping[str, str],
    listing: bool = False,
    pruning: bool = False,
) -> Iterator[AnyMove]:
    """Each way to give a move the arguments that it lacks, which are the last of `params`."""
    args = dict(move.args)
    for param in params[len(args) :]:
        typed = given.get(param.name)
        if typed is None and param.default is not None and not (listing and param.listed):
            args[param.name] = param.default
            continue
        for value in _candidates(_having(move, args), param, typed):
            longer = _having(move, {**args, param.name: value})
            if not (pruning and param.promising) or param.promising(longer):
                yield from completions(longer, params, given, listing, pruning)
        return
    yield _having(move, args)


def _having(move: AnyMove, args: Mapping[str, str]) -> AnyMove:
    return move if args == move.args else Move(move.battle, move.ship, move.member, args)


def _candidates(move: AnyMove, param: Param[Any, Any], typed: str | None) -> Iterable[str]:
    if typed is None:
        values = param.values(move)
        return values if param.default is None else dict.fromkeys((param.default, *values))
    if typed == param.default or param.number or not (param.choices or param.options):
        return [typed]
    values = param.values(move)
    if typed in values:
        return [typed]
    if (named := move.battle.ships.get(typed.upper())) and named.callsign not in values:
        if named.callsign == move.ship.callsign:
            raise Illegal(f"{named} cannot be its own {param.name}.", "Name another ship.")
        if not named.present:
            raise Illegal(f"{named} is {named.whereabouts}.", "Name another ship.")
    try:
        return [match(typed, values, param.name)]
    except Ambiguous as several:  # Only one of them may be legal. If not, `bind` asks.
        return [value for value, _ in several.options]


def first_in_seat(action: AnyAction, crew: list[Member]) -> Member | None:
    return next(
        (member for member in crew if not action.seats or member.seat in action.seats), None
    )
