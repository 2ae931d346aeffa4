"""Whose a kept ship is: making a guest crew, leaving or being put off it, and handing it over."""

from bot.features.campaign.crews import without_seat
from bot.features.campaign.dock import Dock
from rules.engine.errors import Illegal
from storage.kept import Keeper


def admit(dock: Dock, person: int) -> None:
    guest = _listed(dock, person)
    if not guest.guest:
        raise Illegal(f"They are no guest aboard {dock.kept.name}, so nothing was done.")
    dock.save_keepers(dock.kept.listing(guest._replace(guest=False)))


def dismiss(dock: Dock, person: int) -> None:
    """Whoever is aboard in a running battle stays there as a guest."""
    if _listed(dock, person).owner:
        raise Illegal(f"{dock.kept.name} is yours. Hand it over first, or /ship leave your seat.")
    dock.save_keepers(dock.kept.listing(Keeper(person)))


def hand_over(dock: Dock, person: int) -> None:
    heir = heir_to(dock, person)
    dock.save_keepers(dock.kept.listing(heir).owned_by(person))


def heir_to(dock: Dock, person: int) -> Keeper:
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
    dock.save_keepers(without_seat(dock.kept, dock.me.id))
