"""Standing orders, which say whether automated weapons may fire unasked."""

from rules.engine.actions.action import Param
from rules.engine.actions.standing_orders import TACTIC, standing_orders
from rules.engine.state.events import Fact
from rules.starfinder.battle import StarfinderAction, StarfinderMove, StarfinderPlay
from rules.starfinder.ship import FireOrders

_MEANINGS = {
    FireOrders.FIRE: "shoot at the nearest enemy as your turn ends",
    FireOrders.HOLD: "wait for a gunner",
}


def _give(play: StarfinderPlay, move: StarfinderMove) -> None:
    ship = play.change(move.ship, automated=FireOrders(move["automated"] or move.ship.automated))
    if move["automated"] or any(gun.traits.automatic for gun in ship.guns.values()):
        play.tell(Fact.NOTE, "Any automated weapons {meaning}.", meaning=_MEANINGS[ship.automated])


ORDERS: StarfinderAction = standing_orders(
    _give,
    TACTIC,
    Param(
        "automated",
        "Whether automated weapons fire by themselves",
        choices={orders.value: f"{orders}: {meaning}" for orders, meaning in _MEANINGS.items()},
        default="",
    ),
)
