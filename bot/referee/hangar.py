"""Hangars: finding a ship by name, and keeping, sharing and deleting one's own."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cache, cached_property
from itertools import count
from typing import NamedTuple

from bot.referee import kept_ships
from bot.referee.hooks import Departed
from bot.referee.kept_ships import not_yours
from bot.referee.referee import Caller, Referee
from rules.engine.errors import Illegal, Malformed
from rules.engine.model import MAX_NAME
from rules.engine.state.design import Design
from rules.engine.state.names import fold, match
from rules.registry import RULE_SETS
from storage.art import Bearer
from storage.kept import KeptName, KeptShip
from storage.records import HangarShip

MAX_SHIPS = 200
MAX_SHARED = 200


class Source(StrEnum):
    KEPT = "kept"
    OWN = "yours"
    BUNDLED = "bundled"
    SHARED = "shared"


class Listing(NamedTuple):
    name: str
    rules: str
    source: Source
    stored: HangarShip | KeptName | Design

    @property
    def mark(self) -> int | str:
        """Tells it from another of the same name."""
        return self.rules if isinstance(self.stored, Design) else self.stored.id

    @property
    def is_mine(self) -> bool:
        return self.source in (Source.KEPT, Source.OWN)

    @property
    def bearer(self) -> Bearer | None:
        """Where its art is. A bundled ship has none."""
        if isinstance(self.stored, KeptName):
            return Bearer(kept=self.stored.id)
        return Bearer(ship=self.stored.id) if isinstance(self.stored, HangarShip) else None

    @property
    def label(self) -> str:
        return self.name + _origin(self.rules, self.source)


class Readied(NamedTuple):
    """A ship as it leaves the hangar for a battle."""

    design: Design
    art: int = 0
    kept: KeptShip | None = None
    departed: Departed = lambda _: set()

    @property
    def crewed(self) -> bool:
        return bool(self.kept and self.kept.crew)


@cache
def _origin(rules: str, source: Source) -> str:
    return f" ({RULE_SETS[rules].title}, {source})"


class Clash(StrEnum):
    """What to do when a name is taken."""

    REFUSE = "refuse"
    REPLACE = "replace"
    KEEP_BOTH = "keep-both"


class NameTaken(Illegal):
    pass


class Hangar:
    """The ships that one person can use on one server."""

    def __init__(self, referee: Referee, caller: Caller, rules: str = "") -> None:
        self._referee, self._store = referee, referee.store
        self._caller = caller
        self._rules = rules
        self._me = self._store.people.find(caller.user)
        self._stored = self._store.hangars.ships_of(self._me.id, caller.place.guild)
        self._own = [ship for ship in self._stored if ship.owner == self._me.id]

    @cached_property
    def listings(self) -> dict[str, Listing]:
        """By what to type for each. Of two alike, a kept ship or one's own gets the plain name.

        One's own ship that has a kept ship's name is listed as "Name (hangar)".
        """
        listings: dict[str, Listing] = {}
        taken: set[str] = set()

        def add(key: str, listing: Listing) -> None:
            folded = fold(key)
            listings[f"{key} #{listing.mark}" if folded in taken else key] = listing
            taken.add(folded)

        def add_stored(source: Source, ships: Iterable[HangarShip | KeptName]) -> None:
            for ship in ships:
                if self._rules in ("", ship.rules):
                    twin = source is Source.OWN and fold(ship.name) in taken
                    name = f"{ship.name} (hangar)" if twin else ship.name
                    add(ship.name, Listing(name, ship.rules, source, ship))

        add_stored(Source.KEPT, self._kept_names)
        add_stored(Source.OWN, self._own)
        for rules in [RULE_SETS[self._rules]] if self._rules else RULE_SETS.values():
            for key, design in rules.fleet().items():
                add(key, Listing(design.name, rules.key, Source.BUNDLED, design))
        add_stored(Source.SHARED, (ship for ship in self._stored if ship.owner != self._me.id))
        return listings

    @cached_property
    def _kept_names(self) -> list[KeptName]:
        return self._store.kept.names(self._caller.place.guild, self._me.id)

    def find(self, typed: str) -> Listing:
        names = {key: listing.name for key, listing in self.listings.items()}
        if fold(typed) not in map(fold, names):
            self._refuse_kept(typed)
        for stored_ship in self._own:
            if self._rules not in ("", stored_ship.rules) and fold(stored_ship.name) == fold(typed):
                raise Illegal(f"{stored_ship.name} is not a {RULE_SETS[self._rules].title} ship.")
        return self.listings[match(typed, names, "ship")]

    def _refuse_kept(self, name: str) -> None:
        """Say why a kept ship of this name is not listed, if there is one."""
        if kept := self._store.kept.named(self._caller.place.guild, name):
            other_rules = Illegal(f"{kept.name} is a {RULE_SETS[kept.rules].title} ship.")
            raise other_rules if kept.keeper(self._me.id) else not_yours(kept)

    def _kept(self, name: KeptName) -> KeptShip:
        return kept_ships.by_id(self._store, self._caller.place.guild, name.id)

    def design(self, stored: HangarShip | KeptName | Design) -> Design:
        if isinstance(stored, KeptName):
            return self._kept(stored).ship.design
        return self._store.hangars.design(stored) if isinstance(stored, HangarShip) else stored

    def ready(self, typed: str, departed: Departed = lambda _: set()) -> Readied:
        listing = self.find(typed)
        if isinstance(listing.stored, KeptName):
            kept = self._kept(listing.stored)
            return Readied(kept.ship.design, kept=kept, departed=departed)
        art = self._store.art.id_on(listing.bearer) if listing.bearer else 0
        return Readied(self.design(listing.stored), art)

    def own(self, typed: str) -> HangarShip:
        for stored_ship in self._own:
            if fold(stored_ship.name) == fold(typed):
                return stored_ship
        listing = self.find(typed)
        if listing.source is Source.KEPT:
            raise Illegal(
                f"{listing.name} is a kept ship. Refit it with /ship edit, or part with it by"
                " /ship retire."
            )
        if listing.source is not Source.OWN or not isinstance(listing.stored, HangarShip):
            raise Illegal(f"{listing.name} is not yours to change. Copy it with /ship new.")
        return listing.stored

    def own_by_id(self, number: int) -> HangarShip:
        for stored_ship in self._own:
            if stored_ship.id == number:
                return stored_ship
        raise Illegal("That ship is no longer in your hangar.")

    def keep(
        self,
        designs: Sequence[Design],
        clash: Clash = Clash.REFUSE,
        editing: HangarShip | None = None,
        art: Sequence[bytes] = (),
    ) -> list[Design]:
        """Store ships, all or none. Returns them with the names that they got."""
        held = {fold(ship.name): ship for ship in self._own if ship != editing}
        kept = {fold(ship.name) for ship in self._kept_names}
        saving: dict[str, tuple[Design, HangarShip | None]] = {}
        for design in designs:
            key = fold(design.name)
            if not key:
                raise Malformed("A ship needs a name.")
            if key in held and clash is Clash.REFUSE:
                raise NameTaken(f"You already have a ship called {design.name}.")
            if key in saving or (key in held.keys() | kept and clash is Clash.KEEP_BOTH):
                names = (f"{design.name[: MAX_NAME - 4]} {number}" for number in count(2))
                free = next(name for name in names if fold(name) not in {*held, *saving, *kept})
                design, key = design.but(name=free), fold(free)
            saving[key] = design, editing or held.get(key)
        if len(self._own) + sum(not stored_ship for _, stored_ship in saving.values()) > MAX_SHIPS:
            raise Illegal(f"A hangar holds at most {MAX_SHIPS} ships. Make room with /ship delete.")
        owner = self._store.people.enrol(self._caller.user)
        self._store.hangars.save(owner.id, list(saving.values()))
        if any(art):
            stored = self._store.hangars.ships_of(owner.id, self._caller.place.guild)
            ids = {fold(ship.name): ship.id for ship in stored if ship.owner == owner.id}
            for key, image in zip(saving, art, strict=True):
                if image:
                    self._store.art.put(Bearer(ship=ids[key]), owner.id, image)
        return [design for design, _ in saving.values()]

    def namesakes(self, designs: Sequence[Design]) -> list[HangarShip]:
        """The ships that these would replace."""
        names = {fold(design.name) for design in designs}
        return [ship for ship in self._own if fold(ship.name) in names]

    def own_art(self, listing: Listing) -> Bearer | None:
        """Where its art is, if the ship is the caller's. Nobody takes a copy of another's."""
        if isinstance(listing.stored, KeptName):
            mine = self._kept(listing.stored).owner.person == self._me.id
            return listing.bearer if mine else None
        return listing.bearer if listing.is_mine else None

    def share(self, stored_ship: HangarShip, *, shared: bool) -> None:
        others = sum(other.shared for other in self._stored if other != stored_ship)
        if shared and others >= MAX_SHARED:
            raise Illegal(f"A server can share at most {MAX_SHARED} ships. Stop sharing one first.")
        self._store.hangars.share(stored_ship, self._caller.place.guild, shared=shared)

    def delete(self, stored_ship: HangarShip) -> None:
        self._store.hangars.delete(stored_ship)
