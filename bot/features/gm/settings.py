"""How a battle is run, and by whom: its commands, and the GM screen's Settings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.features.gm.overriding import Scope
from bot.referee import lifecycle
from bot.referee.viewpoint import Viewpoint
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash
from bot.ui.links import Link
from bot.ui.options import ORDER, ORDERS, PACE, PACES
from bot.ui.reply import FormField, Reply
from bot.ui.result import announce
from bot.ui.tasks import (
    Choice,
    Given,
    Pick,
    PickPerson,
    Steps,
    Task,
    among,
    offered_on,
    one_ship,
    option,
)
from bot.ui.who import Who
from rules.engine.state.battle import Order
from rules.engine.state.ship import Control
from rules.engine.words import spaced
from storage.records import Detail, Pace, Timeout

_CONTROLS = {
    Control.MANUAL.value: "the GM flies them",
    Control.PROPOSED.value: "the autopilot proposes, and the GM approves",
    Control.AUTOMATIC.value: "the autopilot flies them unasked",
}
_TIMEOUTS = {
    Timeout.AUTOPILOT.value: "the autopilot plays the turn",
    Timeout.SKIP.value: "the turn is skipped",
    Timeout.WAIT.value: "the battle waits",
}
_DETAILS = {
    Detail.STORY.value: "a sentence for each action",
    Detail.FULL.value: "every line of every roll",
}
_LAST_BLOWS = {
    "ask": "the GM is asked before the autopilot takes a player's ship out",
    "fall": "the autopilot takes a player's ship out without asking",
}


def _explained(meanings: Mapping[str, str]) -> dict[str, str]:
    return {value: f"{value}: {meaning}" for value, meaning in meanings.items()}


def _settings(viewpoint: Viewpoint) -> list[str]:
    table, options = viewpoint.table, viewpoint.battle.options
    if table.pace is Pace.POST:
        reminder = f"after {table.reminder_hours:g} h" if table.reminder_hours else "none"
        clock = [f"Deadline: {table.deadline_hours:g} h, then {_TIMEOUTS[table.timeout]}"]
    else:
        reminder, clock = f"after {table.nudge_minutes} min" if table.nudge_minutes else "none", []
    lines = (
        f"Pace: {PACES[table.pace]}",
        f"Order: {ORDERS[options.order]}",
        f"Reminder: {reminder}",
        *clock,
        f"Enemy numbers: {'hidden' if options.hide_numbers else 'open'}",
        f"GM ships: {_CONTROLS[options.control]}",
        f"Last blow: {_LAST_BLOWS['ask' if options.ask_before_last_blow else 'fall']}",
        f"Posts tell: {_DETAILS[table.detail]}",
    )
    return [f"- {line}" for line in lines]


_SETTINGS = (
    PACE,
    ORDER,
    Option(
        "numbers",
        "Whether players see the enemy's defenses and hull points",
        choices={"open": "open", "hidden": "hidden"},
    ),
    Option("detail", "How much the posts tell", choices=_explained(_DETAILS)),
    Option("gm_ships", "Who flies the GM's ships", choices=_explained(_CONTROLS)),
    Option(
        "last_blow",
        "Whether I ask before a player's ship goes down",
        choices=_explained(_LAST_BLOWS),
    ),
    Option(
        "reminder_hours", "By post: hours to the reminder; 0 for none", OptionType.DECIMAL, high=720
    ),
    Option("deadline_hours", "By post: hours to the deadline", OptionType.DECIMAL, low=1, high=720),
    Option("timeout", "By post: what happens at the deadline", choices=_explained(_TIMEOUTS)),
    Option(
        "nudge_minutes", "Live: minutes to the reminder; 0 for none", OptionType.NUMBER, high=600
    ),
)


@slash(
    "battle settings",
    "Show the settings, or as GM change them",
    Who.ONLOOKER,
    *(replace(option, who=Who.GM) for option in _SETTINGS),
)
def settings(
    context: Context,
    order: str = "",
    numbers: str = "",
    gm_ships: str = "",
    last_blow: str = "",
    **clock: Any,
) -> Reply:
    viewpoint = context.viewpoint
    options: dict[str, Any] = {"order": Order(order)} if order else {}
    options |= {"hide_numbers": numbers == "hidden"} if numbers else {}
    options |= {"control": Control(gm_ships)} if gm_ships else {}
    options |= {"ask_before_last_blow": last_blow == "ask"} if last_blow else {}
    if not (options or clock):
        return Reply("\n".join(_settings(viewpoint)))
    result = lifecycle.configure(viewpoint, clock, options)
    return announce(result, *_settings(result.viewpoint))


@slash("battle pause", "GM: stop reminders, deadlines and everything automatic", Who.HOST)
def pause(context: Context) -> Reply:
    return announce(lifecycle.pause(context.viewpoint))


@slash("battle resume", "Start the clock again", Who.RESUMER)
def resume(context: Context) -> Reply:
    return announce(lifecycle.resume(context.viewpoint))


def _seats(context: Context, given: Given) -> Steps:
    viewpoint = context.viewpoint
    found = one_ship(context, "ship", "Aboard which ship?")
    flown = [ship for ship in viewpoint.battle.ships.values() if not ship.is_object]
    flown.sort(key=lambda ship: not (ship.people or ship.joinable))
    yield found._replace(choices={ship.callsign: found.choices[ship.callsign] for ship in flown})
    ship = viewpoint.battle.ships[given["ship"]]
    held = {member.seat: f"Now {member.name or 'a player'}" for member in ship.people}
    seats = (
        Choice(spaced(seat).capitalize(), {"seat": seat}, held.get(seat, ""))
        for seat in viewpoint.rules.seats
    )
    back = Choice("Take the ship back", {}, "Its players leave, and you fly it")
    yield among("Which seat?", *seats, *[back] * bool(ship.people))
    if "seat" in given:
        yield PickPerson("Who gets it?", "player")


def _cogms(context: Context, given: Given) -> Steps:
    yield among(
        "Change what?",
        Choice(
            "Add a co-GM", {"change": "add"}, "They see every secret, and can do all that you can"
        ),
        *[Choice("Remove a co-GM", {"change": "remove"})] * (len(context.viewpoint.table.gms) > 1),
        Choice("Hand the battle over", {"change": "hand-over"}, "You are then its GM no longer"),
    )
    yield PickPerson("Who?", "user")
    if given["change"] == "hand-over":
        yield among("Only they can make you a GM again.", Choice("Yes, hand it over", {}))


def _deadlines(context: Context, given: Given) -> Steps:
    table = context.viewpoint.table
    if table.pace is Pace.POST:
        reminder, deadline = f"{table.reminder_hours:g}", f"{table.deadline_hours:g}"
        yield FormField("reminder_hours", "Hours to the reminder", reminder, hint="Or 0 for none")
        yield FormField("deadline_hours", "Hours to the deadline", deadline)
    else:
        minutes, hint = str(table.nudge_minutes), "0 for none. Only a battle by post has deadlines"
        yield FormField("nudge_minutes", "Minutes to the reminder", minutes, hint=hint)


def _house_rules(context: Context, given: Given) -> Steps:
    battle, house = context.viewpoint.battle, context.viewpoint.rules.house
    keys = sorted(house.numbers, key=lambda key: key not in battle.options.house)
    gives = {key: {"name": key, "scope": Scope.BATTLE} for key in keys}
    yield Pick(
        "Which number, for this battle only?",
        {k: Choice(f"{k} = {house(battle, k)}", gives[k], house.numbers[k].about) for k in keys},
    )
    number = house.numbers[given["name"]]
    bounds = f"{number.low} to {number.high}, or default for {number.value}"
    yield FormField("value", given["name"], str(house(battle, given["name"])), hint=bounds)


_TABLE = offered_on(
    Link.SCREEN,
    {
        "seats": Task("Seats", "Give one to a player, or take a ship back", "gm assign", _seats),
        "cogms": Task("Co-GMs", "Add one, or hand the battle over", "gm cogm", _cogms),
        "deadlines": Task("Deadlines and reminders", "", "battle settings", _deadlines),
        "house": Task("House rules", "For this battle", "gm house-rule", _house_rules),
    },
)


def _which_setting(context: Context, given: Given) -> Steps:
    choices = {each.name: each.about for each in _SETTINGS if each.choices}
    yield among(
        "Which setting?",
        *(Choice(task.label, {}, task.detail, key) for key, task in _TABLE.items()),
        *(Choice(text, {"about": key}) for key, text in choices.items()),
    )
    yield option(context, "battle settings", given["about"], choices[given["about"]])


SETTINGS = Task(
    "Settings", "Seats, co-GMs, deadlines, house rules", "battle settings", _which_setting
)
