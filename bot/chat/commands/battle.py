"""/battle"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.chat.commands.history import BATTLE, chosen_battle
from bot.chat.context import Context
from bot.chat.declare import Option, OptionType, slash
from bot.chat.messages import lookups
from bot.chat.messages.board import new_board
from bot.chat.messages.ending import end_battle
from bot.chat.messages.exporting import exported
from bot.chat.messages.parts import PACES, seals
from bot.chat.messages.result import announce
from bot.chat.reply import Reply
from bot.present import cards, export
from bot.present.text import small
from bot.referee import lifecycle, scenarios, starting
from bot.referee.viewpoint import Viewpoint
from rules.engine.state.battle import Order
from rules.engine.state.ship import Control
from rules.registry import RULE_SETS
from storage.records import Detail, Pace, Timeout

_ORDERS = {
    Order.SHIP.value: "one ship at a time",
    Order.BLOCK.value: "allies next to each other in initiative together (house rule)",
    Order.SIDE.value: "a whole side together (house rule)",
}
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
_PACE = Option("pace", "Live, or by post: over days, with deadlines", choices=PACES)
_ORDER = Option("order", "Who acts at the same time", choices=_ORDERS)


def _explained(meanings: Mapping[str, str]) -> dict[str, str]:
    return {value: f"{value}: {meaning}" for value, meaning in meanings.items()}


def _scenarios(context: Context) -> Mapping[str, str]:
    chosen = [r for key, r in RULE_SETS.items() if context.filled.get("rules") in (None, "", key)]
    referee, caller = context.referee, context.caller
    return {k: v for r in chosen for k, v in scenarios.scenario_names(referee, caller, r).items()}


@slash(
    "battle start",
    "Start a battle in this channel, with you as its GM",
    Option(
        "rules", "The rule set", required=True, choices={k: r.title for k, r in RULE_SETS.items()}
    ),
    Option("name", "What to call it"),
    _PACE,
    _ORDER,
    Option("scenario", "A ready-made set-up", complete=_scenarios, secret=True),
)
def start(context: Context, rules: str, pace: str = "", order: str = "", **named: str) -> Reply:
    result = starting.start(
        context.referee,
        context.caller,
        RULE_SETS[rules],
        pace=Pace(pace) if pace else None,
        order=Order(order) if order else None,
        **named,
    )
    obstacle = context.access.obstacle
    return replace(
        new_board(result),
        notice=obstacle and f"⚠ **I cannot ping anyone for their turn.** {obstacle}",
    )


@slash("battle status", "Every ship, the order of play, and who is waited for")
def status(context: Context) -> Reply:
    return lookups.status(context.viewpoint(ended_too=True))


@slash("battle recap", "What has happened since you last acted")
def recap(context: Context) -> Reply:
    return lookups.recap(context.viewpoint(ended_too=True))


def _settings(viewpoint: Viewpoint) -> list[str]:
    table, options = viewpoint.table, viewpoint.battle.options
    if table.pace is Pace.POST:
        reminder = f"after {table.reminder_hours:g} h" if table.reminder_hours else "none"
        clock = [f"Deadline: {table.deadline_hours:g} h, then {_TIMEOUTS[table.timeout]}"]
    else:
        reminder, clock = f"after {table.nudge_minutes} min" if table.nudge_minutes else "none", []
    lines = (
        f"Pace: {PACES[table.pace]}",
        f"Order: {_ORDERS[options.order]}",
        f"Reminder: {reminder}",
        *clock,
        f"Enemy numbers: {'hidden' if options.hide_numbers else 'open'}",
        f"GM ships: {_CONTROLS[options.control]}",
        f"Last blow: {_LAST_BLOWS['ask' if options.ask_before_last_blow else 'fall']}",
        f"Posts tell: {_DETAILS[table.detail]}",
    )
    return [f"- {line}" for line in lines]


@slash(
    "battle settings",
    "Show the settings, or as GM change them",
    _PACE,
    _ORDER,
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
def settings(
    context: Context,
    order: str = "",
    numbers: str = "",
    gm_ships: str = "",
    last_blow: str = "",
    **clock: Any,
) -> Reply:
    viewpoint = context.viewpoint()
    options: dict[str, Any] = {"order": Order(order)} if order else {}
    options |= {"hide_numbers": numbers == "hidden"} if numbers else {}
    options |= {"control": Control(gm_ships)} if gm_ships else {}
    options |= {"ask_before_last_blow": last_blow == "ask"} if last_blow else {}
    if not (options or clock):
        return Reply("\n".join(_settings(viewpoint)))
    result = lifecycle.configure(viewpoint, clock, options)
    return announce(result, *_settings(result.viewpoint))


@slash("battle pause", "GM: stop reminders, deadlines and everything automatic")
def pause(context: Context) -> Reply:
    return announce(lifecycle.pause(context.viewpoint()))


@slash("battle resume", "Start the clock again")
def resume(context: Context) -> Reply:
    return announce(lifecycle.resume(context.viewpoint()))


@slash("battle end", "GM: end the battle, and post its victory card")
def end(context: Context) -> Reply:
    return end_battle(context.viewpoint())


@slash("battle reopen", "GM: take back the end of the battle")
def reopen(context: Context) -> Reply:
    result = lifecycle.reopen(context.viewpoint(ended_too=True))
    return announce(result, small(export.seal_line(seals(result.viewpoint)[-1])))


@slash(
    "battle export",
    "The battle's record, as far as you may know it",
    Option("format", "A story, or data", choices={"markdown": "Markdown", "json": "JSON"}),
    BATTLE,
)
def export_(context: Context, format: str = "markdown", battle: str = "") -> Reply:
    viewpoint = chosen_battle(context, battle)
    document = exported(viewpoint, as_json=format == "json")
    warning = " It holds the GM's secrets." if viewpoint.is_gm else ""
    return Reply(f"The record of {cards.heading(viewpoint.seen)}.{warning}", document=document)
