"""What taking or leaving a seat in a battle does to a kept ship's crew."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.features.campaign import wear
from bot.referee import hooks, kept_ships
from bot.referee.referee import retrying
from bot.referee.viewpoint import Viewpoint
from rules.engine.state.crew import Character
from rules.engine.state.ship import Ship
from storage.kept import Keeper, KeptShip
from storage.records import Person


def without_seat(kept: KeptShip, person: int) -> KeptShip:
    keeper = kept.listed(person) or Keeper(person)
    return kept.listing(Keeper(person, gm=keeper.gm, owner=keeper.owner))


@hooks.CHARACTER.fill
def character(viewpoint: Viewpoint, person: Person, ships: Sequence[Ship]) -> Character:
    """A person has one character in a battle, and a kept ship of theirs says which."""
    for ship in kept_ships.copies(viewpoint.game).values():
        if member := ship.aboard(person.id):
            return member.character
    for ship in ships:
        if kept := kept_ships.kept_as(viewpoint.store, viewpoint.game, ship):
            return wear.character_of(kept, person)
    return person.profile.playing(viewpoint.game.place.guild)


@hooks.SEAT_LEFT.fill
def left_in_battle(viewpoint: Viewpoint, ship: Ship) -> None:
    """Someone who leaves a kept ship of their own accord leaves its crew."""
    _amend(viewpoint, ship, partial(without_seat, person=viewpoint.me.id))


@hooks.SEAT_GIVEN.fill
def seated_by_gm(viewpoint: Viewpoint, ship: Ship, person: Person) -> None:
    """Someone to whom the GM gives a seat is crew."""

    def admitted(kept: KeptShip) -> KeptShip:
        aboard = wear.crewed(kept, viewpoint.game, ship).listed(person.id)
        return kept.listing(aboard._replace(guest=False)) if aboard else kept

    _amend(viewpoint, ship, admitted)


def _amend(viewpoint: Viewpoint, ship: Ship, change: Callable[[KeptShip], KeptShip]) -> None:
    """It follows a step that is written already, which a conflict must not repeat."""

    def attempt() -> None:
        if kept := kept_ships.in_play_as(viewpoint.store, viewpoint.game, ship):
            viewpoint.store.kept.save_keepers(change(kept))

    retrying(attempt)
