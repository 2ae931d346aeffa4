"""The order in which a crew's choices are played, so that it matters not who chose first.

Help comes first, seat by seat, then the flying, then the guns. A place is a number in that order.
"""

from collections.abc import Collection, Iterator
from enum import IntEnum, auto
from itertools import takewhile

from bot.referee.viewpoint import Viewpoint
from rules.engine.actions.action import Section
from rules.engine.planning.orders import Orders
from rules.engine.state.crew import Part
from rules.engine.state.ship import Ship
from rules.registry import Rules
from storage.records import Awaited, Wait


def flies(rules: Rules, ship: Ship, part: Part) -> bool:
    return any(member.seat == rules.seats[0] for member in ship.crew_of(part))


def _last_place(rules: Rules, ship: Ship, part: Part) -> int:
    """Of a part's flying and firing."""
    return len(rules.helping_seats) + (1 if flies(rules, ship, part) else 2)


def first_place(rules: Rules, ship: Ship, part: Part) -> int:
    """Of someone who has yet to choose."""
    own = ship.aboard(part)
    acted = own and any(made.member == own.key for made in ship.moves_made)
    if own and own.seat in rules.helping_seats and not acted:
        return rules.helping_seats.index(own.seat)
    return _last_place(rules, ship, part)


def places(rules: Rules, ship: Ship, orders: Orders) -> list[int]:
    """Of each move that is left. The help with which they begin goes ahead of the rest."""
    own, seats = ship.aboard(orders.part), rules.helping_seats
    last = _last_place(rules, ship, orders.part)
    if own and own.seat in seats:
        helping = seats.index(own.seat)
    else:
        helping = last if flies(rules, ship, orders.part) else len(seats)
    early = list(takewhile(lambda m: rules.actions[m.action].menu is Section.CREW, orders.left))
    return [helping] * len(early) + [last] * (len(orders.left) - len(early))


def next_place(rules: Rules, ship: Ship, orders: Orders) -> int:
    """Doing nothing waits for nobody."""
    idle = _last_place(rules, ship, orders.part) if orders.fallback else 0
    return next(iter(places(rules, ship, orders)), idle)


def _others(viewpoint: Viewpoint, ship: Ship, part: Part) -> Iterator[tuple[Part, int]]:
    """Each crewmate who has yet to finish, with the place of what they will do next."""
    queued = {o.part: o for o in viewpoint.table.orders if o.ship == ship.callsign and o.given}
    for other in ship.waiting_for:
        if other in queued and other != part:
            yield other, next_place(viewpoint.rules, ship, queued[other])
        elif other != part:
            yield other, first_place(viewpoint.rules, ship, other)


def is_held(viewpoint: Viewpoint, orders: Orders, late: Collection[Part]) -> bool:
    """A crewmate comes first. Of those who are `late`, only the pilot is waited for."""
    rules, ship = viewpoint.rules, viewpoint.battle.ships[orders.ship]
    mine, flying = next_place(rules, ship, orders), len(rules.helping_seats) + 1
    return any(
        place < mine and (other not in late or (mine > flying and flies(rules, ship, other)))
        for other, place in _others(viewpoint, ship, orders.part)
    )


def early_moves(viewpoint: Viewpoint, orders: Orders) -> int:
    """How many to play now, if a crewmate comes between them and the rest. Otherwise 0."""
    ship = viewpoint.battle.ships[orders.ship]
    mine = places(viewpoint.rules, ship, orders)
    others = (place for _, place in _others(viewpoint, ship, orders.part))
    if mine and mine[0] < mine[-1] and any(place < mine[-1] for place in others):
        return mine.count(mine[0])
    return 0


def would_be_early(viewpoint: Viewpoint, ship: Ship, part: Part) -> bool:
    """Whether a crewmate should come before something that this part may yet do."""
    rules, crew = viewpoint.rules, ship.crew_of(part)
    only_helps = all(member.seat in rules.helping_seats for member in crew)
    mine = (first_place if only_helps else _last_place)(rules, ship, part)
    return any(place < mine for _, place in _others(viewpoint, ship, part))


class Stage(IntEnum):
    """The order in which stand-ins play whole parts."""

    HELP = auto()
    FLYING = auto()
    HELP_AND_GUNS = auto()
    GUNS = auto()


def stage_of(viewpoint: Viewpoint, wait: Wait) -> Stage:
    """What is not a turn comes first."""
    ship, rules = viewpoint.battle.ships.get(wait.ship), viewpoint.rules
    if not ship or wait.kind is not Awaited.TURN:
        return Stage.HELP
    if flies(rules, ship, wait.part) or ship.parts == [wait.part]:
        return Stage.FLYING
    seats = {member.seat for member in ship.crew_of(wait.part)}
    if rules.gunner not in seats:
        return Stage.HELP
    return Stage.GUNS if seats.isdisjoint(rules.helping_seats) else Stage.HELP_AND_GUNS


def holds_fire(viewpoint: Viewpoint, ship: Ship, wait: Wait) -> bool:
    """Whether its stand-in would fire, and someone else has yet to fly the ship."""
    others = (other for other in ship.waiting_for if other != wait.part)
    unflown = any(flies(viewpoint.rules, ship, other) for other in others)
    return unflown and stage_of(viewpoint, wait) > Stage.FLYING
