"""A person's own image on a ship's token."""

from typing import NamedTuple

from bot.referee import kept_ships
from bot.referee.commit import commit
from bot.referee.hangar import Hangar, Listing, Source
from bot.referee.kept_ships import in_play_as
from bot.referee.profiles import carry_into
from bot.referee.referee import Caller, Referee
from bot.referee.viewpoint import Viewpoint
from rules.engine.errors import Illegal
from rules.engine.ruleset import RuledPlay
from rules.engine.state.log import Cause
from rules.engine.state.names import match, title
from rules.engine.state.ship import Ship
from storage.art import Bearer, Image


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
    return flown.tokens[0].design.name == listing.stored.name


class Studio:
    """The ships whose art one person may change, in one channel."""

    def __init__(self, referee: Referee, caller: Caller) -> None:
        self._referee, self._caller = referee, caller
        game = referee.store.games.in_channel(caller.place.channel)
        me = referee.store.people.find(caller.user)
        self._game = game.id if game else 0
        self.subjects: dict[str, Subject] = {}
        self._me = me.id
        self._is_gm = False
        if game:
            viewpoint = Viewpoint(referee, game, me, referee.clock())
            self._is_gm = viewpoint.is_gm
            for ship, _ in viewpoint.seats():
                kept = in_play_as(referee.store, game, ship)
                bearer = Bearer(kept=kept.id) if kept else Bearer(battle=game.id, entrant=ship.id)
                # An ended battle's art is still in its replay.
                if not game.table.ended or referee.store.art.id_on(bearer):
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

    def bearing(self, bearer: Bearer) -> Subject:
        for subject in self.subjects.values():
            if subject.bearer == bearer:
                return subject
        raise Illegal("That ship is no longer yours here, so nothing was done.")

    def shown_on(self, subject: Subject) -> Image | None:
        """A token may show the art of the ship that it was launched from."""
        art = self._referee.store.art
        borrowed = subject.tokens[0].art if subject.bearer.battle else 0
        return art.on(subject.bearer) or art.by_id(borrowed)

    def is_mine(self, image: Image) -> bool:
        return image.sender == self._me

    def require_right(self, subject: Subject) -> None:
        """A kept ship's art is its owner's. In a battle, it is its sender's and the GM's."""
        if subject.bearer.kept:
            kept = kept_ships.by_id(
                self._referee.store, self._caller.place.guild, subject.bearer.kept
            )
            kept_ships.require_owner(kept, self._me, "change its art")
        elif (image := self._referee.store.art.on(subject.bearer)) and not (
            self.is_mine(image) or self._is_gm
        ):
            raise Illegal(
                f"Only whoever sent {subject.label}'s art can change it.", gm_cure="The GM can too."
            )

    def put(self, subject: Subject, image: bytes) -> None:
        self.require_right(subject)
        store = self._referee.store
        owner = store.people.enrol(self._caller.user)
        self._show(subject, store.art.put(subject.bearer, owner.id, image))

    def removable(self, subject: Subject) -> Image:
        if not (image := self.shown_on(subject)):
            raise Illegal(f"{subject.label} has no art. Attach a file to give it some.")
        if not self.is_mine(image):
            self.require_right(subject)
        return image

    def remove(self, subject: Subject) -> Image:
        """Its sender takes it off every ship, and anyone else only off this one."""
        image, art = self.removable(subject), self._referee.store.art
        if self.is_mine(image):
            art.withdraw(image)
        else:
            art.remove(subject.bearer)
        self._show(subject, 0)
        return image

    def _show(self, subject: Subject, art: int) -> None:
        stale = {ship.id for ship in subject.tokens if ship.art != art}

        def change(play: RuledPlay) -> None:
            for ship in play.battle.ships.values():
                if ship.id in stale:
                    play.change(ship, art=art)

        if stale:
            me = self._referee.store.people.find(self._caller.user)
            carry_into(self._referee, me, self._game, lambda at: commit(at, Cause.TABLE, change))
