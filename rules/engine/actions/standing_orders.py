"""The actions and parameters that every rule set has."""

from collections.abc import Mapping
from typing import Any

from rules.engine.actions.action import Action, Move, Param, Provenance
from rules.engine.actions.play import Play
from rules.engine.state.battle import Battle
from rules.engine.state.events import Fact
from rules.engine.state.names import labels_of, title
from rules.engine.state.ship import Ship, Tactic


def other_ships(move: Move[Any, Any]) -> Mapping[str, str]:
    """Options for a parameter that names a ship."""
    return {
        callsign: title(ship)
        for callsign, ship in move.battle.ships.items()
        if ship.present and callsign != move.ship.callsign
    }


def set_tactic(play: Play[Battle], move: Move[Any, Any]) -> None:
    ship = play.change(move.ship, tactic=Tactic(move["tactic"] or move.ship.tactic))
    play.tell(Fact.NOTE, "Its autopilot's tactic is {tactic}.", tactic=ship.tactic)


def _give_standing_orders(play: Play[Battle], move: Move[Battle, Ship]) -> None:
    play.headline("Standing orders for {ship}")
    set_tactic(play, move)


TACTIC: Param[Any, Any] = Param(
    "tactic", "How the autopilot flies this ship", choices=labels_of(Tactic), default=""
)

STANDING_ORDERS: Action[Any, Any] = Action(
    "orders standing",
    "Standing orders",
    "Say how your ship behaves when you are not asked",
    Provenance.HOUSE,
    _give_standing_orders,
    params=(TACTIC,),
    out_of_turn=True,
    private=True,
)
