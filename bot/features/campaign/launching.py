"""A kept ship entering a battle, and what taking or leaving a seat there does to its crew."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.features.campaign import wear
from bot.referee import hooks, kept_ships
from bot.referee.hooks import Departed, Launch
from bot.referee.referee import retrying
from bot.referee.viewpoint import Viewpoint
from rules.engine.errors import Illegal
from rules.engine.ruleset import RuledPlay
from rules.engine.scenario import returning
from rules.engine.scenario.arrivals import Arrival
from rules.engine.state.crew import Character, Member
from rules.engine.state.ship import Ship
from rules.engine.upkeep import why_grounded
from storage.art import Bearer
from storage.kept import Keeper, KeptShip, KeptToSave
from storage.records import Person


@hooks.LAUNCH.fill
def launch(
    viewpoint: Viewpoint, kept: KeptShip, arrival: Arrival, departed: Departed, extra: Person | None
) -> Launch:
    """`extra` is someone to seat besides its crew."""
    store = viewpoint.store
    kept_ships.require_free(store, kept)
    if reason := why_grounded(kept.ship):
        raise Illegal(reason)
    if arrival.count > 1:
        raise Illegal(f"There is only one {kept.name}. Copy its design with /ship new.")
    people = store.people.by_ids([k.person for k in kept.keepers if k.is_crew or k.owner])
    gone = departed([p.discord_id for p in people.values() if p.id != viewpoint.me.id])
    kept = kept.listing(*(Keeper(p.id) for p in people.values() if p.discord_id in gone))
    # Of two who have had one seat, the owner gets it.
    seats = {k.person: k.seat for k in sorted(kept.crew, key=lambda keeper: not keeper.owner)}
    crew = [_member(kept, people[person], seat) for person, seat in seats.items()]
    crew += [_member(kept, extra, "")] if extra and extra.id not in seats else []
    art = store.art.id_on(Bearer(kept=kept.id))

    def change(play: RuledPlay) -> None:
        ship = returning.enter(play, wear.worn(kept), crew, arrival, by_gm=viewpoint.is_gm)
        play.change(ship, art=art)

    table = viewpoint.table.linking(viewpoint.battle.entered + 1, kept.name)
    # Someone for whom no seat is left is named all the same.
    table = table.but(characters={**table.characters, **{m.person: m.character for m in crew}})
    save = KeptToSave(kept._replace(battle=viewpoint.game.id, in_play=True), launched=True)
    return Launch(change, table, save)


def _member(kept: KeptShip, person: Person, seat: str) -> Member:
    return Member(seat=seat, person=person.id, **wear.character_of(kept, person)._asdict())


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
