"""Standing orders, which say who resists a change of range so that nobody waits to be asked."""

from rules.engine.actions.action import Param
from rules.engine.actions.standing_orders import TACTIC, standing_orders
from rules.engine.state.events import Fact
from rules.starwars.battle import StarWarsAction, StarWarsMove, StarWarsPlay
from rules.starwars.ship import RangeOrders, StarWarsShip

MEANINGS = {
    RangeOrders.AUTO: "auto: stay close to enemies, except those it tried to get away from",
    RangeOrders.CLOSE: "close: resist whoever opens the range",
    RangeOrders.OPEN: "open: resist whoever closes",
    RangeOrders.KEEP: "keep: resist any change of range",
    RangeOrders.ALLOW: "allow: resist nothing",
}


def resists(ship: StarWarsShip, mover: StarWarsShip, *, closing: bool) -> bool:
    if ship.stopped or ship.is_object or mover.hidden:
        return False
    wanted = range_wanted(ship, mover)
    return wanted in (RangeOrders.KEEP, RangeOrders.OPEN if closing else RangeOrders.CLOSE)


def range_wanted(ship: StarWarsShip, other: StarWarsShip) -> RangeOrders:
    if ship.orders is not RangeOrders.AUTO:
        return ship.orders
    if not other.is_enemy_of(ship):
        return RangeOrders.ALLOW
    return RangeOrders.OPEN if other.callsign in ship.avoiding else RangeOrders.CLOSE


def note_intent(
    play: StarWarsPlay, ship: StarWarsShip, others: list[StarWarsShip], *, away: bool
) -> None:
    """Remember for `auto` whether a ship last tried to get away from these, and their wings."""
    named = [member.callsign for other in others for member in play.battle.wing(other)]
    rest = [callsign for callsign in play.now(ship).avoiding if callsign not in named]
    play.change(ship, avoiding=(*rest, *named) if away else tuple(rest))


def _give(play: StarWarsPlay, move: StarWarsMove) -> None:
    ship = play.change(move.ship, orders=RangeOrders(move["range"] or move.ship.orders))
    play.tell(Fact.NOTE, "Its order for range is {meaning}.", meaning=MEANINGS[ship.orders])


ORDERS: StarWarsAction = standing_orders(
    _give,
    Param(
        "range",
        "Which changes of range your pilot resists",
        choices={orders.value: meaning for orders, meaning in MEANINGS.items()},
        default="",
    ),
    TACTIC,
)
