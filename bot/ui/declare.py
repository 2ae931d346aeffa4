"""Declaring slash commands, buttons and forms. A handler is a plain function, run off the loop.

`run` is the one way to a handler, and checks the declared permission first.
"""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from inspect import signature
from typing import Any, NamedTuple

from bot.ui.context import Context
from bot.ui.reply import Button, ButtonStyle, Reply
from bot.ui.who import AtTheTable, Permission

Handler = Callable[..., Reply]
Completer = Callable[[Context], Mapping[str, str]]
"""Labels by value. What the person has typed narrows them afterwards."""

MAX_TEXT = 100


class OptionType(Enum):
    TEXT = auto()
    NUMBER = auto()
    DECIMAL = auto()
    FLAG = auto()
    USER = auto()
    ROLE = auto()
    FILE = auto()


class GuildRole(NamedTuple):
    id: int
    pingable: bool


@dataclass(frozen=True)
class Option:
    name: str
    about: str
    kind: OptionType = OptionType.TEXT
    required: bool = False
    choices: Mapping[str, str] = field(default_factory=dict)
    complete: Completer | None = None
    secret: bool = False
    """It may hold what players must not see, so a public result is posted apart."""
    low: int = 0
    high: int = MAX_TEXT
    """The bounds of a number, or of a text's length."""
    who: AtTheTable | None = None
    """Who may give it, if fewer than may use the command."""


class OutOfDate(Exception):
    """A tap whose panel no longer holds. It does nothing, and brings the present panel."""

    def __init__(self, present: Reply) -> None:
        notice = "That panel was out of date, so nothing was done. This is the present one."
        super().__init__(notice)
        self.reply = replace(present, text=f"{notice}\n{present.text}")


@dataclass(frozen=True)
class Slash:
    path: str
    about: str
    who: Permission
    options: tuple[Option, ...]
    handler: Handler
    """Takes the context, and by keyword the options that were given."""

    def run(self, context: Context, /, **given: Any) -> Reply:
        context = self.who.enter(context)
        self.who.check(context, given)
        for option in self.options:
            if option.who and option.name in given:
                option.who.require(context.viewpoint)
        return self.handler(context, **given)


@dataclass(frozen=True)
class Tap:
    """A button, menu or form. Its id holds its arguments, so it outlives a restart."""

    name: str
    who: Permission
    handler: Handler
    label: str = ""
    style: ButtonStyle = ButtonStyle.PLAIN
    """Of its button, as `Panel.button` declares it."""

    @property
    def parameters(self) -> dict[str, type]:
        """What its id holds, in order. A menu's picked value comes last."""
        _, *own = signature(self.handler).parameters.values()
        held = {p.name: p.annotation for p in own if p.kind is not p.KEYWORD_ONLY}
        return {"game": int, **held} if isinstance(self.who, AtTheTable) else held

    def id(self, *args: str | int) -> str:
        return tap_id(self.name, *args)

    def button(self, *args: str | int) -> Button:
        return Button(self.label, self.id(*args), self.style)

    def run(self, context: Context, *args: str | int, **more: object) -> Reply:
        pairs = zip(self.parameters.items(), args, strict=False)
        given = {name: kind(arg) for (name, kind), arg in pairs}
        game = given.pop("game") if isinstance(self.who, AtTheTable) else 0
        context = self.who.enter(context, game)
        self.who.check(context, given)
        try:
            return self.handler(context, **given, **more)
        except OutOfDate as stale:
            return stale.reply


COMMANDS: dict[str, Slash] = {}
TAPS: dict[str, Tap] = {}


def slash(path: str, about: str, who: Permission, *options: Option) -> Callable[[Handler], Handler]:
    def declare(handler: Handler) -> Handler:
        _require_sound(path, who, COMMANDS)
        COMMANDS[path] = Slash(path, about, who, options, handler)
        return handler

    return declare


def tap(name: str, who: Permission) -> Callable[[Handler], Tap]:
    """The name goes into posted messages, so it never changes. Parameters are `int` or `str`."""

    def declare(handler: Handler) -> Tap:
        _require_sound(name, who, TAPS)
        TAPS[name] = Tap(name, who, handler)
        return TAPS[name]

    return declare


def _require_sound(name: str, who: object, declared: Container[str]) -> None:
    if name in declared:
        raise ValueError(f"{name} is declared twice")
    if not isinstance(who, Permission):
        raise TypeError(f"{name} does not say whom it is for")


def tap_id(name: str, *args: str | int) -> str:
    return ":".join((name, *map(str, args)))


def run_tap(context: Context, custom_id: str, *picked: str, **more: object) -> Reply:
    name, *args = custom_id.split(":")
    return TAPS[name].run(context, *args, *picked, **more)
