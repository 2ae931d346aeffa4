"""Declaring slash commands, buttons and forms. A handler is a plain function, run off the loop."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from inspect import signature
from typing import NamedTuple

from bot.chat.context import Context
from bot.chat.reply import Reply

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


@dataclass(frozen=True)
class Slash:
    path: str
    about: str
    options: tuple[Option, ...]
    handler: Handler
    """Takes the context, and by keyword the options that were given."""


@dataclass(frozen=True)
class Tap:
    """A button, menu or form. Its id holds its arguments, so it outlives a restart."""

    name: str
    handler: Handler

    def id(self, *args: str | int) -> str:
        return tap_id(self.name, *args)

    def run(self, context: Context, args: list[str], **more: object) -> Reply:
        kinds = [p.annotation for p in signature(self.handler).parameters.values()][1:]
        return self.handler(
            context, *(kind(arg) for kind, arg in zip(kinds, args, strict=False)), **more
        )


COMMANDS: dict[str, Slash] = {}
TAPS: dict[str, Tap] = {}


def slash(path: str, about: str, *options: Option) -> Callable[[Handler], Handler]:
    def declare(handler: Handler) -> Handler:
        COMMANDS[path] = Slash(path, about, options, handler)
        return handler

    return declare


def tap(name: str) -> Callable[[Handler], Tap]:
    """The name goes into posted messages, so it never changes.

    The handler's parameters are `int` or `str`. A menu's picked value comes last.
    """

    def declare(handler: Handler) -> Tap:
        if name in TAPS:
            raise ValueError(f"Two taps are called {name}")
        TAPS[name] = Tap(name, handler)
        return TAPS[name]

    return declare


def tap_id(name: str, *args: str | int) -> str:
    return ":".join((name, *map(str, args)))


def run_tap(context: Context, custom_id: str, *picked: str, **more: object) -> Reply:
    name, *args = custom_id.split(":")
    return TAPS[name].run(context, [*args, *picked], **more)
