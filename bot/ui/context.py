"""What a handler is given: who asks, where, and the referee to ask."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from bot.referee.hangar import Hangar
from bot.referee.referee import Caller, Referee
from bot.referee.viewpoint import Viewpoint, load_by_id, load_for_caller
from bot.ui.errands import Errands, Opening, RollCall
from rules.engine.errors import Illegal
from storage.people import STRANGER
from storage.records import Game, Person
from storage.store import Store

T = TypeVar("T")


@dataclass(frozen=True)
class Context:
    referee: Referee
    caller: Caller
    obstacle: str = ""
    """What keeps the bot from posting in this channel, and the cure."""
    filled: Mapping[str, Any] = field(default_factory=dict)
    """In autocomplete, the other options as typed so far."""
    bots: Collection[int] = ()
    """Those of the users that the caller has named or picked."""
    errands: Errands = field(default_factory=Errands)
    game: int = 0
    """The battle that a tap was made for."""
    ended_too: bool = False

    @property
    def store(self) -> Store:
        return self.referee.store

    @property
    def me(self) -> Person:
        """As stored at this moment. A stranger is not made known by it."""
        return self.store.people.find(self.caller.user)

    @property
    def running(self) -> Game | None:
        """This channel's battle, unless it has ended."""
        game = self.store.games.in_channel(self.caller.place.channel)
        return game if game and not game.table.ended else None

    @property
    def warning(self) -> str:
        """For whoever starts a battle where the bot cannot post."""
        return self.obstacle and f"⚠ **I cannot ping anyone for their turn.** {self.obstacle}"

    @cached_property
    def viewpoint(self) -> Viewpoint:
        """This channel's battle, as it was when the caller was admitted."""
        if self.game and self.ended_too:
            return load_by_id(self.referee, self.caller, self.game)
        viewpoint = load_for_caller(self.referee, self.caller, ended_too=self.ended_too)
        if self.game and self.game != viewpoint.game.id:
            raise Illegal("That button belongs to an earlier battle. /turn opens the present one.")
        return viewpoint

    def opened(self, work: Callable[..., T], *args: Any) -> T:
        """What a module's function makes of an upload, in another process. It is an errand."""
        result: T = self.errands.outcome(Opening(work, args))
        return result

    def departed(self, users: Collection[int]) -> set[int]:
        """Which of some users have left this server. It is an errand."""
        return self.errands.outcome(RollCall(frozenset(users))) if users else set()

    def person(self, user: int) -> Person:
        """Someone who is about to be given a part."""
        if user in self.bots:
            raise Illegal("Choose a person. A bot cannot tap or type for itself.")
        return self.store.people.enrol(user)

    def numbered(self, person: int) -> Person | None:
        """None if they have been forgotten."""
        return self.store.people.by_ids([person]).get(person)

    def hangar(self, rules: str = "") -> Hangar:
        return Hangar(self.referee, self.caller, rules)

    def keep_draft(self, content: Any) -> int:
        owner = self.person(self.caller.user).id
        return self.store.drafts.keep(owner, content, self.referee.clock())

    def keep_picker(self, content: Any) -> int:
        """A draft that does not make a stranger known."""
        me = self.me.id
        return self.store.drafts.keep(None if me == STRANGER else me, content, self.referee.clock())

    def read_draft(self, draft: int) -> Any:
        if content := self.store.drafts.read(self.me.id, draft):
            return content
        raise Illegal("That has been used, or has expired. Give the command again.")
