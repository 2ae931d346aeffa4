"""What taking or leaving a seat in a battle does to a kept ship's crew."""

from collections.abc import Callable
from functools import partial

from bot.referee.custody import holding, wear
from bot.referee.referee import retrying
from bot.referee.viewpoint import Viewpoint
from rules.engine.state.ship import Ship
from storage.kept import Keeper, KeptShip


def without_seat(kept: KeptShip, person: int) -> KeptShip:
    keeper = kept.listed(person) or Keeper(person)
    return kept.listing(Keeper(person, gm=keeper.gm, owner=keeper.owner))


def left_in_battle(viewpoint: Viewpoint, ship: Ship) -> None:
    """Someone who leaves a kept ship of their own accord leaves its crew."""
    _amend(viewpoint, ship, partial(without_seat, person=viewpoint.me.id))


def seated_by_gm(viewpoint: Viewpoint, ship: Ship, person: int) -> None:
    """Someone to whom the GM gives a seat is crew."""

    def admitted(kept: KeptShip) -> KeptShip:
        aboard = wear.crewed(kept, viewpoint.game, ship).listed(person)
        return kept.listing(aboard._replace(guest=False)) if aboard else kept

    _amend(viewpoint, ship, admitted)


def _amend(viewpoint: Viewpoint, ship: Ship, change: Callable[[KeptShip], KeptShip]) -> None:
    """It follows a step that is written already, which a conflict must not repeat."""

    def attempt() -> None:
        if kept := holding.in_play_as(viewpoint.store, viewpoint.game, ship):
            viewpoint.store.kept.save_keepers(change(kept))

    retrying(attempt)
