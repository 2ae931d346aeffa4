"""What a handler is given: who asks, where, and the referee to ask."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from bot.referee.referee import Caller, Referee
from bot.referee.viewpoint import Viewpoint, load_by_id, load_for_caller
from bot.ui.errands import Errands, Opening, RollCall
from rules.engine.errors import Illegal
from storage.people import STRANGER
from storage.records import Person

T = TypeVar("T")


@dataclass(frozen=True)
class Context:
    referee: Referee
    caller: Caller
    obstacle: str = ""
    """What keeps the bot from posting in this channel, and the cure."""
    filled: Mapping[str, Any] = field(default_factory=dict)
    """In autocomplete, the other options as typed so far."""
    errands: Errands = field(default_factory=Errands)
    game: int = 0
    """The battle that a tap was made for."""
    ended_too: bool = False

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
        return self.referee.store.people.enrol(user)

    def keep_draft(self, content: Any) -> int:
        owner = self.person(self.caller.user).id
        return self.referee.store.drafts.keep(owner, content, self.referee.clock())

    def keep_picker(self, content: Any) -> int:
        """A draft that does not make a stranger known."""
        store = self.referee.store
        me = store.people.find(self.caller.user).id
        return store.drafts.keep(None if me == STRANGER else me, content, self.referee.clock())

    def read_draft(self, draft: int) -> Any:
        store = self.referee.store
        if content := store.drafts.read(store.people.find(self.caller.user).id, draft):
            return content
        raise Illegal("That has been used, or has expired. Give the command again.")
