"""Queued orders: storing them, and playing them when their place comes."""

from dataclasses import replace

from bot.referee.commit import Committed, commit, turn_post
from bot.referee.viewpoint import Seat, Viewpoint
from rules.engine import autopilot
from rules.engine.errors import Illegal
from rules.engine.moves.perform import finish
from rules.engine.planning.orders import Orders
from rules.engine.ruleset import RuledPlay
from rules.engine.state.battle import Battle
from rules.engine.state.crew import EVERY_PART, NPC
from rules.engine.state.log import Cause
from rules.engine.state.ship import Control, Ship


def queued(viewpoint: Viewpoint, seat: Seat) -> Orders:
    """New orders have the fallback that their owner chose for the last."""
    table, key = viewpoint.table, (seat.ship.callsign, seat.own_part)
    if mine := next((orders for orders in table.orders if orders.seat == key), None):
        return mine
    call_me = any(orders.call_me for _, orders in table.carried_out if orders.seat == key)
    return Orders(ship=key[0], part=key[1], call_me=call_me).given_in(viewpoint.battle)


def lurking(battle: Battle) -> list[Ship]:
    return [ship for ship in battle.ships.values() if ship.lurking and ship.takes_turns]


def spring(viewpoint: Viewpoint, ships: list[Ship]) -> Committed:
    """Have the autopilot fly these lurking ships from their next turn on, until they are seen."""
    if not (ships and all(ship.lurking for ship in ships)):
        raise Illegal("That is for hidden ships.", gm_cure="/gm screen shows how things stand.")
    new = (
        Orders(ship=s.callsign, part=NPC, autopilot=True).given_in(viewpoint.battle) for s in ships
    )
    return replace_orders(viewpoint, _gm_seats(ships), *new)


def sprung(viewpoint: Viewpoint, ships: list[Ship]) -> bool:
    return all(queued(viewpoint, seat).autopilot for seat in _gm_seats(ships))


def call_off(viewpoint: Viewpoint, ships: list[Ship]) -> Committed:
    """Have these lurking ships hold still again."""
    return replace_orders(viewpoint, _gm_seats(ships))


def _gm_seats(ships: list[Ship]) -> list[Seat]:
    return [Seat(ship, EVERY_PART) for ship in ships]


def replace_orders(viewpoint: Viewpoint, seats: list[Seat], *new: Orders) -> Committed:
    old = [queued(viewpoint, seat) for seat in seats]
    orders = (*(other for other in viewpoint.table.orders if other not in old), *new)
    return commit(viewpoint, Cause.TABLE, table=viewpoint.table.but(orders=orders))


def carry_out(viewpoint: Viewpoint, orders: Orders, early: int = 0) -> Committed:
    """If the orders fall short and leave something to do, their owner is called."""

    def change(play: RuledPlay) -> None:
        play.orders.remove(orders)
        if autopilot.obey(play, orders, early):
            finish(play, play.battle.ships[orders.ship], orders.part)

    post, say = turn_post(viewpoint), "" if orders.played else orders.say
    # The step is its owner's, so that their line is forgotten with them.
    owner = replace(viewpoint, me=viewpoint.people.get(orders.part, viewpoint.me))
    result = commit(owner, Cause.ORDERS, change, ship=orders.ship, say=say, post=post)
    return result._replace(viewpoint=viewpoint.at(result.viewpoint.game))


def intent(viewpoint: Viewpoint, ship: Ship) -> str:
    """What a lurking ship will do."""
    orders = queued(viewpoint, Seat(ship, EVERY_PART))
    if orders.given:
        return "follow your orders"
    if orders.autopilot or viewpoint.battle.control_of(ship) is Control.AUTOMATIC:
        return f"fly by autopilot, with the tactic {ship.tactic}"
    return "hold still"
