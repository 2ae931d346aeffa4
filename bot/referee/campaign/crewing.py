"""Whose a kept ship is: making a guest crew, leaving or being put off it, and handing it over."""

from collections.abc import Callable
from functools import partial

from bot.referee.campaign import custody, wear
from bot.referee.campaign.dock import Dock
from bot.referee.referee import retrying
from bot.referee.viewpoint import Viewpoint
from rules.engine.errors import Illegal
from rules.engine.state.ship import Ship
from storage.kept import Keeper, KeptShip


def admit(dock: Dock, person: int) -> None:
    if not dock.keeper.gm:
        dock.require_owner("make a guest crew", "owner or its GM")
    guest = _listed(dock, person)
    if not guest.guest:
        raise Illegal(f"They are no guest aboard {dock.kept.name}, so nothing was done.")
    dock.save_keepers(dock.kept.listing(guest._replace(guest=False)))


def dismiss(dock: Dock, person: int) -> None:
    """Whoever is aboard in a running battle stays there as a guest."""
    dock.require_owner("put someone off it")
    if _listed(dock, person).owner:
        raise Illegal(f"{dock.kept.name} is yours. Hand it over first, or /ship leave your seat.")
    dock.save_keepers(dock.kept.listing(Keeper(person)))


def hand_over(dock: Dock, person: int) -> None:
    heir = heir_to(dock, person)
    dock.save_keepers(dock.kept.listing(heir).owned_by(person))


def heir_to(dock: Dock, person: int) -> Keeper:
    dock.require_owner("hand it over")
    if (heir := _listed(dock, person)).owner:
        raise Illegal(f"{dock.kept.name} is yours already.")
    return heir


def _listed(dock: Dock, person: int) -> Keeper:
    if not (keeper := dock.present.listed(person)):
        raise Illegal(f"They are not aboard {dock.kept.name}. They can /ship board it in a battle.")
    return keeper


def leave(dock: Dock) -> None:
    """Its owner gives up only the seat."""
    dock.require_free()
    if not dock.keeper.is_crew:
        raise Illegal(f"You are not in {dock.kept.name}'s crew.")
    dock.save_keepers(_without_seat(dock.kept, dock.me.id))


def _without_seat(kept: KeptShip, person: int) -> KeptShip:
    keeper = kept.listed(person) or Keeper(person)
    return kept.listing(Keeper(person, gm=keeper.gm, owner=keeper.owner))


def left_in_battle(viewpoint: Viewpoint, ship: Ship) -> None:
    """Someone who leaves a kept ship of their own accord leaves its crew."""
    _amend(viewpoint, ship, partial(_without_seat, person=viewpoint.me.id))


def seated_by_gm(viewpoint: Viewpoint, ship: Ship, person: int) -> None:
    """Someone to whom the GM gives a seat is crew."""

    def admitted(kept: KeptShip) -> KeptShip:
        aboard = wear.crewed(kept, viewpoint.game, ship).listed(person)
        return kept.listing(aboard._replace(guest=False)) if aboard else kept

    _amend(viewpoint, ship, admitted)


def _amend(viewpoint: Viewpoint, ship: Ship, change: Callable[[KeptShip], KeptShip]) -> None:
    """It follows a step that is written already, which a conflict must not repeat."""

    def attempt() -> None:
        if kept := custody.in_play_as(viewpoint.store, viewpoint.game, ship):
            viewpoint.store.kept.save_keepers(change(kept))

    retrying(attempt)
