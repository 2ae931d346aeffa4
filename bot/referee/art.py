"""A person's own image on a ship's token."""

from typing import NamedTuple

from bot.referee.campaign.custody import kept_as
from bot.referee.commit import commit
from bot.referee.hangar import Hangar, Listing, Source
from bot.referee.profiles import carry_into
from bot.referee.referee import Caller, Referee
from bot.referee.viewpoint import Viewpoint
from rules.engine.errors import Illegal
from rules.engine.ruleset import RuledPlay
from rules.engine.state.log import Cause
from rules.engine.state.names import match, title
from rules.engine.state.ship import Ship
from storage.art import Bearer


class Subject(NamedTuple):
    """A ship that can be given art."""

    label: str
    bearer: Bearer
    tokens: list[Ship]
    """The ships of this channel's battle that will show it."""


def _copies(flown: Subject, listing: Listing) -> bool:
    """Whether a ship in the battle is that kept ship, or was launched from that hangar ship."""
    if flown.bearer.kept or listing.source is Source.KEPT:
        return flown.bearer == listing.bearer
    return flown.tokens[0].design.name == listing.name


class Studio:
    """The ships whose art one person may change, in one channel."""

    def __init__(self, referee: Referee, caller: Caller) -> None:
        self._referee, self._caller = referee, caller
        game = referee.store.games.in_channel(caller.place.channel)
        me = referee.store.people.find(caller.user)
        self._game = game.id if game else 0
        self.subjects: dict[str, Subject] = {}
        if game and not game.table.ended:
            for ship, _ in Viewpoint(referee, game, me, referee.clock()).seats():
                kept = kept_as(referee.store, game, ship)
                bearer = Bearer(battle=game.id, entrant=ship.id)
                if kept and kept.battle == game.id:
                    bearer = Bearer(kept=kept.id)
                self.subjects[ship.callsign] = Subject(title(ship), bearer, [ship])
        flown = list(self.subjects.values())
        for key, listing in Hangar(referee, caller).listings.items():
            if listing.is_mine and listing.bearer:
                tokens = [ship for s in flown for ship in s.tokens if _copies(s, listing)]
                self.subjects.setdefault(key, Subject(listing.label, listing.bearer, tokens))

    def find(self, typed: str) -> Subject:
        if not self.subjects:
            raise Illegal("You have no ship here. Make one with /ship new, or /ship launch one.")
        labels = {key: subject.label for key, subject in self.subjects.items()}
        return self.subjects[match(typed, labels, "ship", "ship of yours")]

    def put(self, subject: Subject, image: bytes) -> None:
        store = self._referee.store
        owner = store.people.enrol(self._caller.user)
        self._show(subject, store.art.put(subject.bearer, owner.id, image))

    def remove(self, subject: Subject) -> None:
        self._referee.store.art.remove(subject.bearer)
        self._show(subject, 0)

    def _show(self, subject: Subject, art: int) -> None:
        stale = {ship.id for ship in subject.tokens if ship.art != art}

        def change(play: RuledPlay) -> None:
            for ship in play.battle.ships.values():
                if ship.id in stale:
                    play.change(ship, art=art)

        if stale:
            me = self._referee.store.people.find(self._caller.user)
            carry_into(self._referee, me, self._game, lambda at: commit(at, Cause.TABLE, change))
