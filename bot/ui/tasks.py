"""What a task is made of, and the menus that several tasks share."""

from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from bot.ui.context import Context
from bot.ui.declare import COMMANDS
from bot.ui.links import Link
from bot.ui.reply import FormField
from rules.engine.planning.tactics import SUMMARIES
from rules.engine.scenario import overrides
from rules.engine.state.names import find_ships, title
from rules.engine.state.ship import Ship

Given = Mapping[str, Any]
"""A command's options so far."""


class Choice(NamedTuple):
    label: str
    gives: Given
    detail: str = ""
    task: str = ""
    """The key of another task, which takes over from here."""


class Lack(NamedTuple):
    """What a menu says in place of no choices."""

    words: str
    task: str = ""
    """The key of the task that supplies one."""


NO_SHIPS = Lack("There is no ship yet. Add one first.", "ships")


class Pick(NamedTuple):
    prompt: str
    choices: Mapping[str, Choice]
    lack: Lack = NO_SHIPS

    def or_else(self, words: str, task: str = "") -> "Pick":
        return self._replace(lack=Lack(words, task))


class PickPerson(NamedTuple):
    """Anyone on the server, for the option of that name."""

    prompt: str
    name: str


Steps = Iterator[Pick | PickPerson | FormField]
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
    choices = {key: _ship(ship, name) for key, ship in present.items()}
    return Pick(prompt, {f"no {name}": Choice(blank, {}), **choices} if blank else choices)


def _ship(ship: Ship, name: str) -> Choice:
    return Choice(title(ship), {name: ship.callsign}, _about(ship))


def _about(ship: Ship) -> str:
    return ship.side + (", in reserve" if ship.reserve else ", hidden") * ship.hidden


def ships(
    context: Context, prompt: str, name: str = "ship", where: Callable[[Ship], object] = bool
) -> Pick:
    """One ship, those that were added together, or a side."""
    everyone = context.viewpoint.battle.ships.values()
    present = list(filter(where, everyone))
    groups = {}
    for squad, run in groupby(present, lambda ship: ship.squad):
        if squad and len(members := list(run)) > 1:
            label = f"{members[0]} to {members[-1]} {members[0].name}"
            listed = ", ".join(map(str, members))
            groups[f"squad {squad}"] = Choice(label, {name: listed}, _about(members[0]))
    sides = [ship.side for ship in present]
    partial = {ship.side for ship in everyone if not where(ship)}
    for side in (side for side in sides if sides.count(side) > 1 and side not in partial):
        groups[f"side {side}"] = Choice(f"All of {side}", {name: side})
    singly = {ship.callsign: _ship(ship, name) for ship in present}
    return Pick(prompt, {**singly, **groups})


def box(key: str, label: str, value: str = "", *, long: bool = False, hint: str = "") -> FormField:
    return FormField(key, label, value, long, required=False, hint=hint)


def position(context: Context, given: Given) -> Steps:
    yield one_ship(context, "other", "Seen from which ship?")
    yield ships(context, "Which ships move?")
    yield option(context, "gm place", "range", "How far away?")
    yield option(context, "gm place", "other_arc", f"In which arc of {given['other']}?")


def set_number(context: Context, given: Given) -> Steps:
    yield ships(context, "Which ships?")
    battle, known = context.viewpoint.battle, overrides.stats(context.viewpoint.rules)
    choices = {key: Choice(key.capitalize(), {"stat": key}, s.about) for key, s in known.items()}
    yield Pick("Change what?", choices)
    stat, named = known[given["stat"]], find_ships(battle, given["ship"])
    present = stat.typed(battle, named[0]) if stat.typed and len(named) == 1 else ""
    yield FormField("value", given["stat"].capitalize(), present, hint=stat.about)


def set_tactic(context: Context, given: Given) -> Steps:
    yield ships(context, "Which ships?")
    ways = (
        Choice(tactic.capitalize(), {"stat": "tactic", "value": tactic}, summary)
        for tactic, summary in SUMMARIES.items()
    )
    yield among("How should the autopilot fly them?", *ways)


def dock(context: Context, given: Given) -> Steps:
    yield ships(context, "Which ships?")
    battle = context.viewpoint.battle
    named = find_ships(battle, given["ship"])
    carriers = {title(s): key for key, s in battle.ships.items() if s.present and s not in named}
    places = ({"Launch": "none"} if any(ship.carrier for ship in named) else {}) | carriers
    choices = (Choice(label, {"stat": "carrier", "value": key}) for label, key in places.items())
    yield among("Aboard which carrier?", *choices).or_else(
        "No other ship could carry them. Add one first.", "ships"
    )


def no_steps(context: Context, given: Given) -> Steps:
    return iter(())
