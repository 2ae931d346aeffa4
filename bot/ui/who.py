"""Whom a command or tap is for. Every declaration names one of these, which admits its caller."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from bot.referee import permissions
from bot.referee.viewpoint import Viewpoint
from bot.ui.context import Context


class Permission:
    """Anyone at all. The handler touches only what is the caller's own, or public."""

    def enter(self, context: Context, game: int = 0) -> Context:
        """The handler's context, or a refusal. This much also guards autocomplete."""
        return replace(context, game=game, ended_too=False)

    def check(self, context: Context, given: Mapping[str, Any]) -> None:
        """Refuse what the arguments ask for."""


@dataclass(frozen=True)
class AtTheTable(Permission):
    """By their place in the channel's battle. A tap's id begins with that battle's number."""

    require: Callable[[Viewpoint], None]
    ended_too: bool = False

    def enter(self, context: Context, game: int = 0) -> Context:
        context = replace(context, game=game, ended_too=self.ended_too)
        self.require(context.viewpoint)
        return context


class _GmIfAny(Permission):
    def enter(self, context: Context, game: int = 0) -> Context:
        running = context.store.games.rules_in(context.caller.place.channel)
        return (Who.GM if running else Who.ANYONE).enter(context)


class Who:
    ANYONE = Permission()
    ONLOOKER = AtTheTable(permissions.anyone)
    CREW = AtTheTable(permissions.crew)
    HOST = AtTheTable(permissions.host)
    GM = AtTheTable(permissions.gm)
    GM_IN_PERSON = AtTheTable(permissions.gm_in_person)
    GM_IF_ANY = _GmIfAny()
    """Anyone, in a channel with no running battle."""
    ENDER = AtTheTable(permissions.ender)
    RESUMER = AtTheTable(permissions.resumer)

    # These hold after the battle's end too.
    READER = AtTheTable(permissions.anyone, ended_too=True)
    VETERAN = AtTheTable(permissions.crew, ended_too=True)
    GM_EVEN_AFTER = AtTheTable(permissions.gm, ended_too=True)
    MANAGER = AtTheTable(permissions.manager, ended_too=True)
