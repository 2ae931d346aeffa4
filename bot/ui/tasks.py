"""What a task is made of, and the menus that several tasks share."""

from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from bot.ui.context import Context
from bot.ui.declare import COMMANDS
from bot.ui.links import Link
from bot.ui.reply import FormField
from rules.engine.state.names import title
from rules.engine.state.ship import Ship

Given = Mapping[str, Any]
"""A command's options so far."""


class Choice(NamedTuple):
    label: str
    gives: Given
    detail: str = ""


class Pick(NamedTuple):
    prompt: str
    choices: Mapping[str, Choice]


Steps = Iterator[Pick | FormField]
"""Menus, and then the boxes of one form. Each is yielded once those before it are answered."""


class Task(NamedTuple):
    label: str
    detail: str
    command: str
    steps: Callable[[Context, Given], Steps]


TASKS: dict[str, Task] = {}
HOMES: dict[str, Link] = {}
"""The panel to which each task returns."""


def offered_on(home: Link, tasks: dict[str, Task]) -> dict[str, Task]:
    """Declare tasks, by the keys that go into posted menus."""
    TASKS.update(tasks)
    HOMES.update(dict.fromkeys(tasks, home))
    return tasks


def option(context: Context, command: str, name: str, prompt: str, blank: str = "") -> Pick:
    """What the command itself suggests. `blank` is the label for leaving the option out."""
    [found] = (each for each in COMMANDS[command].options if each.name == name)
    labels = found.complete(context) if found.complete else found.choices
    choices = {key: Choice(text[0].upper() + text[1:], {name: key}) for key, text in labels.items()}
    return Pick(prompt, {f"no {name}": Choice(blank, {}), **choices} if blank else choices)


def among(prompt: str, *choices: Choice) -> Pick:
    return Pick(prompt, {choice.label: choice for choice in choices})


def one_ship(context: Context, name: str, prompt: str, blank: str = "") -> Pick:
    present = context.viewpoint.battle.ships
    choices = {key: Choice(title(ship), {name: key}, _about(ship)) for key, ship in present.items()}
    return Pick(prompt, {f"no {name}": Choice(blank, {}), **choices} if blank else choices)


def _about(ship: Ship) -> str:
    return ship.side + (", in reserve" if ship.reserve else ", hidden") * ship.hidden


def ships(context: Context, prompt: str, name: str = "ship") -> Pick:
    """One ship, those that were added together, or a side."""
    present = context.viewpoint.battle.ships.values()
    groups = {}
    for squad, run in groupby(present, lambda ship: ship.squad):
        if squad and len(members := list(run)) > 1:
            label = f"{members[0]} to {members[-1]} {members[0].name}"
            listed = ", ".join(map(str, members))
            groups[f"squad {squad}"] = Choice(label, {name: listed}, _about(members[0]))
    sides = [ship.side for ship in present]
    for side in (side for side in sides if sides.count(side) > 1):
        groups[f"side {side}"] = Choice(f"All of {side}", {name: side})
    return Pick(prompt, {**one_ship(context, name, prompt).choices, **groups})


def box(key: str, label: str, value: str = "", *, long: bool = False) -> FormField:
    return FormField(key, label, value, long, required=False)


def position(context: Context, given: Given) -> Steps:
    yield one_ship(context, "other", "Seen from which ship?")
    yield ships(context, "Which ships move?")
    yield option(context, "gm place", "range", "How far away?")
    yield option(context, "gm place", "other_arc", f"In which arc of {given['other']}?")


def no_steps(context: Context, given: Given) -> Steps:
    return iter(())
