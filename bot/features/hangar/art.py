"""/ship art: a person's own image on a ship's token."""

from collections.abc import Mapping
from typing import NamedTuple
from zlib import crc32

from bot.features.hangar import PANEL
from bot.jobs import uploads
from bot.present.text import safe
from bot.referee import kept_ships
from bot.referee.commit import commit
from bot.referee.hangar import Listing, Source
from bot.referee.profiles import carry_into
from bot.referee.viewpoint import Viewpoint
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash, tap
from bot.ui.reply import ButtonStyle, Document, Picture, Reply
from bot.ui.who import Who
from rules.engine.errors import Illegal
from rules.engine.ruleset import RuledPlay
from rules.engine.state.log import Cause
from rules.engine.state.names import match, title
from rules.engine.state.ship import Ship
from storage.art import Bearer, Image

_OLD_ART = "old-art.jpg"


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

    def __init__(self, context: Context) -> None:
        self._context, self._art = context, context.store.art
        game, me = context.store.games.in_channel(context.caller.place.channel), context.me
        self._game = game.id if game else 0
        self.subjects: dict[str, Subject] = {}
        self._me = me.id
        self._is_gm = False
        if game:
            viewpoint = Viewpoint(context.referee, game, me, context.referee.clock())
            self._is_gm = viewpoint.is_gm
            for ship, _ in viewpoint.seats():
                kept = kept_ships.in_play_as(context.store, game, ship)
                bearer = Bearer(kept=kept.id) if kept else Bearer(battle=game.id, entrant=ship.id)
                # An ended battle's art is still in its replay.
                if not game.table.ended or self._art.id_on(bearer):
                    self.subjects[ship.callsign] = Subject(title(ship), bearer, [ship])
        flown = list(self.subjects.values())
        for key, listing in context.hangar().listings.items():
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
        borrowed = subject.tokens[0].art if subject.bearer.battle else 0
        return self._art.on(subject.bearer) or self._art.by_id(borrowed)

    def is_mine(self, image: Image) -> bool:
        return image.sender == self._me

    def require_right(self, subject: Subject) -> None:
        """A kept ship's art is its owner's. In a battle, it is its sender's and the GM's."""
        if subject.bearer.kept:
            store, guild = self._context.store, self._context.caller.place.guild
            kept = kept_ships.by_id(store, guild, subject.bearer.kept)
            kept_ships.require_owner(kept, self._me, "change its art")
        elif (image := self._art.on(subject.bearer)) and not (self.is_mine(image) or self._is_gm):
            raise Illegal(
                f"Only whoever sent {subject.label}'s art can change it.", gm_cure="The GM can too."
            )

    def put(self, subject: Subject, image: bytes) -> None:
        self.require_right(subject)
        owner = self._context.person(self._context.caller.user)
        self._show(subject, self._art.put(subject.bearer, owner.id, image))

    def removable(self, subject: Subject) -> Image:
        if not (image := self.shown_on(subject)):
            raise Illegal(f"{subject.label} has no art. Attach a file to give it some.")
        if not self.is_mine(image):
            self.require_right(subject)
        return image

    def remove(self, subject: Subject) -> Image:
        """Its sender takes it off every ship, and anyone else only off this one."""
        if self.is_mine(image := self.removable(subject)):
            self._art.withdraw(image)
        else:
            self._art.remove(subject.bearer)
        self._show(subject, 0)
        return image

    def _show(self, subject: Subject, art: int) -> None:
        stale = {ship.id for ship in subject.tokens if ship.art != art}

        def change(play: RuledPlay) -> None:
            for ship in play.battle.ships.values():
                if ship.id in stale:
                    play.change(ship, art=art)

        if stale:
            referee, me = self._context.referee, self._context.me
            carry_into(referee, me, self._game, lambda at: commit(at, Cause.TABLE, change))


def _my_ships(context: Context) -> Mapping[str, str]:
    subjects = Studio(context).subjects
    return {key: subject.label for key, subject in subjects.items()}


@slash(
    "ship art",
    "Put your own image on a ship's token",
    Who.ANYONE,
    Option(
        "ship", "Yours in this battle, kept, or in your hangar", required=True, complete=_my_ships
    ),
    Option("file", "A PNG, JPEG or WebP image; none takes the art off", OptionType.FILE),
)
def art(context: Context, ship: str, file: bytes | None = None) -> Reply:
    studio = Studio(context)
    subject = studio.find(ship)
    if file is None:
        return _ask_to_remove(studio, subject)
    studio.require_right(subject)
    image, old = context.opened(uploads.token, file), context.store.art.on(subject.bearer)
    studio.put(subject, image)
    return Reply(
        f"**{safe(subject.label)}** now has this on its token."
        + (" The file is what it had before." if old else ""),
        picture=Picture(image, f"The art of {subject.label}", "art.jpg"),
        document=old and Document(_OLD_ART, old.content),
    )


def _ask_to_remove(studio: Studio, subject: Subject) -> Reply:
    image = studio.removable(subject)
    reach = ", and off every other ship that has it from you" if studio.is_mine(image) else ""
    button = take_off.button(*(number or 0 for number in subject.bearer), crc32(image.content))
    return Reply(
        f"Take this art off **{safe(subject.label)}**{reach}? To change it, attach a file instead.",
        [[button]],
        Picture(image.content, f"The art of {subject.label}", "art.jpg"),
    )


@PANEL.button(
    "Take it off", "Removes a ship's art, and gives it back as a file", ButtonStyle.DANGER
)
@tap("art_removed", Who.ANYONE)
def take_off(context: Context, ship: int, kept: int, game: int, entrant: int, shown: int) -> Reply:
    studio = Studio(context)
    subject = studio.bearing(Bearer(*(number or None for number in (ship, kept, game, entrant))))
    if crc32(studio.removable(subject).content) != shown:
        return Reply("Its art has changed since, so nothing was done.")
    return Reply(
        f"**{safe(subject.label)}** shows its silhouette. Attach this file to put the art back.",
        document=Document(_OLD_ART, studio.remove(subject).content),
        replace=True,
    )
