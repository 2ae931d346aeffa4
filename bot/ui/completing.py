"""Autocomplete, and reading back the labels that it offered.

After a paste or an edit, Discord's clients send a suggestion's label in place of its value.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from bot.ui.context import Context
from bot.ui.declare import Option, Slash
from bot.ui.reply import MENU_OPTIONS, label
from rules.engine.errors import Refusal
from rules.engine.state.names import fold


def suggestions(context: Context, command: Slash, option: Option, typed: str) -> dict[str, str]:
    """Labels by value, as Discord shows them. A value that is typed in full comes first."""
    others = {name: value for name, value in context.filled.items() if name != option.name}
    filled = {**context.filled, **as_values(context, command, others)}
    labels = _labels(replace(context, filled=filled), command, option)
    fitting: Iterable[tuple[str, str]] = labels.items()
    if wanted := fold(typed):
        for word in wanted.split():
            fitting = _holding(word, fitting)
        fitting = sorted(fitting, key=lambda entry: fold(entry[0]) != wanted)
    return {value: label(text) for value, text in islice(fitting, MENU_OPTIONS)}


def _holding(word: str, labels: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    return ((value, text) for value, text in labels if word in f"{value} {text}".casefold())


def as_values(context: Context, command: Slash, given: Mapping[str, Any]) -> dict[str, Any]:
    """The options with values for labels. The ship is read first, since others depend on it."""
    values = dict(given)
    for option in sorted(command.options, key=lambda option: option.name != "ship"):
        typed = values.get(option.name)
        # A label of one word differs from its value in nothing that a command minds.
        if option.complete and isinstance(typed, str) and " " in typed.strip():
            labels = _labels(replace(context, filled=values), command, option)
            values[option.name] = _value_of(typed.strip(), labels)
    return values


def _labels(context: Context, command: Slash, option: Option) -> Mapping[str, str]:
    try:
        return option.complete(command.who.enter(context)) if option.complete else {}
    except Refusal:
        return {}


def _value_of(typed: str, labels: Mapping[str, str]) -> str:
    if typed in labels:
        return typed
    if exact := [value for value, text in labels.items() if label(text) == typed]:
        return exact[0] if len(exact) == 1 else typed
    # What follows a colon may be out of date. Such a label begins with its value.
    stem, colon, _ = typed.partition(": ")
    leading = (value for value in labels if colon and f"{stem} ".startswith(f"{value} "))
    return max(leading, key=len, default=typed)
