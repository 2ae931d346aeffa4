"""A battle's settings and its clock."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.referee import lifecycle
from bot.referee.viewpoint import Viewpoint
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash
from bot.ui.options import ORDER, ORDERS, PACE, PACES
from bot.ui.reply import Reply
from bot.ui.result import announce
from bot.ui.who import Who
from rules.engine.state.battle import Order
from rules.engine.state.ship import Control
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
    Option("gm_ships", "How much the autopilot does for the GM", choices=_explained(_CONTROLS)),
    Option("last_blow", "A blow that takes a player's ship out", choices=_explained(_LAST_BLOWS)),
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
