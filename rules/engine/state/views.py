"""The one filter for secrets. Everything that a person sees is made from a view."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.engine.state.battle import B, Battle
from rules.engine.state.events import Audience, Event, Fact
from rules.engine.state.ship import Ship


class Viewer(NamedTuple):
    sides: frozenset[str] = frozenset()
    aboard: frozenset[str] = frozenset()
    person: int | None = None
    gm: bool = False
    shared: bool = False
    """An audience of several sides knows only what all of them know."""
    parts: frozenset[int] = frozenset()
    """The people whose seats they play."""
    unscanned: frozenset[int] = frozenset()
    """The ids of the ships whose checks they see without bonuses or DCs."""

    def is_in(self, audience: Audience | None) -> bool:
        if audience is None or self.gm or self.person in audience.people:
            return True
        return audience.deputies and not self.parts.isdisjoint(audience.people)

    @classmethod
    def public(cls, battle: Battle) -> "Viewer":
        return cls(battle.listening_sides, shared=True)._watching(battle)

    @classmethod
    def of_ship(cls, ship: Ship) -> "Viewer":
        crew = frozenset(member.person for member in ship.people)
        return cls(frozenset({ship.side}), frozenset({ship.callsign}), parts=crew)

    @classmethod
    def of_player(cls, battle: Battle, person: int, *stood_in_for: int) -> "Viewer":
        parts = (person, *stood_in_for)
        own = [ship for ship in battle.ships.values() if any(map(ship.aboard, parts))]
        if not own:
            return cls.public(battle)._replace(person=person)
        sides, aboard = frozenset(s.side for s in own), frozenset(s.callsign for s in own)
        return cls(sides, aboard, person, parts=frozenset(parts))._watching(battle)

    def _watching(self, battle: Battle) -> "Viewer":
        """A ship that has been removed keeps its secrets."""
        if not (battle.VEILS_CHECKS and battle.options.hide_numbers):
            return self
        known = {ship.id for ship in battle.ships.values() if not _known(ship, self).veiled}
        return self._replace(unscanned=frozenset(range(1, battle.entered + 1)) - known)


GM = Viewer(gm=True)


def view(battle: B, viewer: Viewer) -> B:
    """The battle as far as the viewer knows it: no hidden ships, stand-ins for hidden numbers."""
    if viewer.gm:
        return battle
    if any(piece.hidden for piece in battle.pieces):
        battle = _without_hidden_pieces(battle, viewer)
    if unseen := _unseen(battle, viewer):
        battle = battle.without(*unseen)
    if battle.winner and not battle.has_side(battle.winner):
        battle = battle.but(winner=None)
    if battle.options.hide_numbers:
        battle = battle.but(ships={key: _known(s, viewer) for key, s in battle.ships.items()})
    return battle


def _unseen(battle: Battle, viewer: Viewer) -> list[str]:
    """Whoever sits in a hangar knows of the carrier."""
    hidden = [key for key, ship in battle.ships.items() if ship.hidden and key not in viewer.aboard]
    carriers = {ship.carrier for key in viewer.aboard if hidden and (ship := battle.ships.get(key))}
    return [key for key in hidden if key not in carriers]


def _without_hidden_pieces(battle: B, viewer: Viewer) -> B:
    """A ship that only the GM flies knows what its own side is after."""
    briefed = viewer.sides if viewer.aboard and not viewer.parts else frozenset()
    return battle.but(
        objectives=tuple(
            o for o in battle.objectives if not o.hidden or (o.side in briefed and not o.locked)
        ),
        specials=tuple(special for special in battle.specials if not special.hidden),
        triggers=(),
        hidden_terrain=(),
    )


def own_view(battle: B, ship: Ship) -> tuple[B, Ship]:
    """The battle as a ship knows it, which is all that its moves may rest on, and the ship."""
    seen = view(battle, Viewer.of_ship(ship))
    return seen, seen.ships[ship.callsign]


def _known(ship: Ship, viewer: Viewer) -> Ship:
    strangers = viewer.sides - {ship.side}
    if not strangers or (ship.side in viewer.sides and not viewer.shared):
        return ship
    learned = [ship.learned.get(side, 0) for side in strangers]
    if ship.hull_cut or ship.damage_spared:
        ship = ship.but(hull_cut=0, damage_spared=0)
    return ship.veil(min(learned) if viewer.shared else max(learned))


def witnessed(events: Iterable[Event], viewer: Viewer) -> list[Event]:
    """The events that the viewer may know of, with only the numbers that they may know."""
    return [_as_told(event, viewer) for event in events if viewer.is_in(event.audience)]


def _as_told(event: Event, viewer: Viewer) -> Event:
    if event.kind is Fact.CHECK and event.actor and event.actor.id in viewer.unscanned:
        event = event.but(roll=event.roll and event.roll.veil())
    if event.known_to is None:
        return event
    enough = all if viewer.shared else any
    if viewer.gm or enough(side in event.known_to for side in viewer.sides):
        return event.but(wording=event.exact or event.wording, exact="", known_to=None)
    return event.but(
        roll=event.roll and event.roll.but(target=None),
        amount=0 if event.headline else event.amount,
        parts=tuple(part for part in event.parts if part.value > 0),
        exact="",
        known_to=None,
    )
