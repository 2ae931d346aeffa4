"""/orders: queuing a turn ahead."""

from collections.abc import Mapping
from functools import partial

from bot.chat.commands.options import MY_SHIP
from bot.chat.context import Context
from bot.chat.declare import Option, slash
from bot.chat.messages import planner
from bot.chat.reply import Reply
from bot.referee import orders


def _plans(slot: str, context: Context) -> Mapping[str, str]:
    sitting = context.sitting()
    seat = sitting.seat(str(context.filled.get("ship") or ""))
    return {choice.code: choice.label for choice in orders.plans(sitting, seat)[slot]}


@slash(
    "orders queue",
    "Plan your next turn, privately",
    Option("maneuver", "Such as: close T1", complete=partial(_plans, "maneuver")),
    Option("shot", "Such as: T1 laser", complete=partial(_plans, "shot")),
    Option(
        "fallback", "What to do if one of those is refused", complete=partial(_plans, "fallback")
    ),
    MY_SHIP,
)
def queue(context: Context, ship: str = "", **slots: str) -> Reply:
    sitting = context.sitting()
    seat = sitting.seat(ship)
    if not slots:
        return planner.planner(sitting, seat)
    return planner.after(orders.queue(sitting, seat, slots), seat)


@slash("orders show", "Show your queued orders", MY_SHIP)
def show_orders(context: Context, ship: str = "") -> Reply:
    return queue(context, ship)


@slash("orders clear", "Drop your queued orders", MY_SHIP)
def clear_orders(context: Context, ship: str = "") -> Reply:
    sitting = context.sitting()
    seat = sitting.seat(ship)
    return planner.after(orders.clear(sitting, seat), seat)
