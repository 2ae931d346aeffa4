"""Following queued orders, which are checked again as they run."""

from collections.abc import Sequence

from rules.engine.actions.action import Request, Section
from rules.engine.errors import Illegal, Refusal
from rules.engine.moves.perform import has_nothing_left, perform
from rules.engine.moves.rehearsal import Rehearsal
from rules.engine.planning.orders import Orders
from rules.engine.ruleset import RuledPlay
from rules.engine.state.battle import Battle
from rules.engine.state.events import Audience, Event
from rules.engine.state.views import own_view

_QUEUEING = "orders queue"
"""The command that a refusal's headline sums up."""


def follow(
    play: RuledPlay, orders: Orders, moves: Sequence[Request], fallback: Request | None
) -> bool:
    """The fallback stands in for one refused order. Returns whether their part is over."""
    wanted, spare = ([*moves], fallback) if moves or not fallback else ([fallback], None)
    before = play.battle.ships[orders.ship].moves_made
    refusals: list[Refusal] = []
    unmade: list[Request] = []

    def made(request: Request) -> bool:
        refusal = attempt(play, orders, request)
        refusals.extend([refusal] if refusal else [])
        return not refusal

    for place, order in enumerate(wanted, 1):
        unmade += [] if made(order) else [order]
        if (
            spare
            and _is_called_for(play, spare, wanted, unmade)
            and _fits_before(play, orders, spare, wanted[place:])
        ):
            if made(spare):
                unmade.pop()
            spare = None
    ship = play.battle.ships[orders.ship]
    over = not unmade or (ship.moves_made != before and has_nothing_left(play, ship, orders.part))
    # Once the turn is over, a cure would mislead.
    for reason in dict.fromkeys(refusal.reason if over else str(refusal) for refusal in refusals):
        tell_refusal(play, orders, reason)
    return over


def tell_refusal(play: RuledPlay, orders: Orders, reason: str) -> None:
    ship = play.battle.ships[orders.ship]
    with play.scene(ship, action=_QUEUEING, audience=Audience((orders.part,))):
        play.headline("A queued order was refused: {reason}", reason=reason)


def is_refusal(event: Event) -> bool:
    return event.action == _QUEUEING


def _is_called_for(
    play: RuledPlay, fallback: Request, wanted: list[Request], unmade: list[Request]
) -> bool:
    """Where a shot is queued, a fallback shot stands in for nothing else."""

    def has_a_shot(requests: list[Request]) -> bool:
        return any(play.rules.actions[request.action].menu is Section.SHOTS for request in requests)

    return has_a_shot(unmade) if has_a_shot([fallback]) and has_a_shot(wanted) else bool(unmade)


def _fits_before(play: RuledPlay, orders: Orders, fallback: Request, later: list[Request]) -> bool:
    """Whether it can be made now at no cost to the orders that are still to come."""
    if not later:
        return True
    refused, *after_it = rehearse(play, orders, [fallback, *later])
    without_it = rehearse(play, orders, later)
    lost = (now and not before for now, before in zip(after_it, without_it, strict=True))
    return not (refused or any(lost))


def rehearse(play: RuledPlay, orders: Orders, requests: Sequence[Request]) -> list[Refusal | None]:
    """What would stand in the way of each in turn, as far as their ship knows."""
    seen, _ = own_view(play.battle, play.battle.ships[orders.ship])
    rehearsal = Rehearsal(play.rules, seen)
    return [attempt(rehearsal, orders, request) for request in requests]


def attempt(play: RuledPlay, orders: Orders, request: Request) -> Refusal | None:
    try:
        _require_same_ships(play.battle, orders, request)
        perform(play, request._replace(ship=orders.ship))
    except Refusal as refusal:
        return refusal
    play.between_moves(orders.ship)
    return None


def _require_same_ships(battle: Battle, orders: Orders, request: Request) -> None:
    for callsign in orders.ids.keys() & request.args.values():
        ship = battle.ships.get(callsign)
        if not ship or ship.id != orders.ids[callsign]:
            raise Illegal(f"The {callsign} that it names has left the battle.")
        if callsign in orders.fighting and not ship.active:
            raise Illegal(f"{ship} is {ship.status}.")
