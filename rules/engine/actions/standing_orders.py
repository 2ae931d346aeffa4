"""The actions and parameters that every rule set has."""

from collections.abc import Callable, Mapping
from typing import Any

from rules.engine.actions.action import Action, Move, Param, Provenance
from rules.engine.actions.play import Play
from rules.engine.state.battle import B
from rules.engine.state.events import Fact
from rules.engine.state.names import labels_of, titles
from rules.engine.state.ship import S, Tactic


def other_ships(move: Move[Any, Any]) -> Mapping[str, str]:
    """Options for a parameter that names a ship."""
    present = (ship for ship in move.battle.ships.values() if ship.present)
    return titles(ship for ship in present if ship.callsign != move.ship.callsign)


TACTIC: Param[Any, Any] = Param(
    "tactic", "How the autopilot flies this ship", choices=labels_of(Tactic), default=""
)


def standing_orders(
    give_own: Callable[[Play[B], Move[B, S]], None], *params: Param[B, S]
) -> Action[B, S]:
    """A rule set's own standing orders, and then the `TACTIC` that is among the parameters."""

    def give(play: Play[B], move: Move[B, S]) -> None:
        play.headline("Standing orders for {ship}")
        give_own(play, move)
        ship = play.change(move.ship, tactic=Tactic(move["tactic"] or move.ship.tactic))
        play.tell(Fact.NOTE, "Its autopilot's tactic is {tactic}.", tactic=ship.tactic)

    return Action(
        "orders standing",
        "Standing orders",
        "Say how your ship behaves when you are not asked",
        Provenance.HOUSE,
        give,
        params=params,
        out_of_turn=True,
        private=True,
    )
