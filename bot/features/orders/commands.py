"""/orders: queuing a turn ahead."""

from collections.abc import Mapping
from functools import partial

from bot.features.orders import planner
from bot.referee import queuing
from bot.ui.context import Context
from bot.ui.declare import Option, slash
from bot.ui.options import MY_SHIP, SAY
from bot.ui.reply import Reply
from bot.ui.who import Who


def _plans(slot: str, context: Context) -> Mapping[str, str]:
    viewpoint = context.viewpoint
    seat = viewpoint.seat(str(context.filled.get("ship") or ""))
    return {move.code: move.label for move in queuing.plans(viewpoint, seat)[slot]}


@slash(
    "orders queue",
    "Plan your next turn, privately",
    Who.CREW,
    Option("maneuver", "Or a crew action. Such as: close T1", complete=partial(_plans, "maneuver")),
    Option("second", "Another action, after it", complete=partial(_plans, "second")),
    Option("third", "One more", complete=partial(_plans, "third")),
    Option("shot", "Such as: T1 laser", complete=partial(_plans, "shot")),
    Option(
        "fallback",
        "What to do instead, if one of those has become impossible",
        complete=partial(_plans, "fallback"),
    ),
    MY_SHIP,
    SAY,
)
def queue(context: Context, ship: str = "", say: str = "", **slots: str) -> Reply:
    viewpoint = context.viewpoint
    seat = viewpoint.seat(ship)
    if not (slots or say):
        return planner.planner(viewpoint, seat)
    return planner.after(queuing.queue(viewpoint, seat, slots, say), seat)


@slash("orders show", "Show your queued orders", Who.CREW, MY_SHIP)
def show_orders(context: Context, ship: str = "") -> Reply:
    return queue(context, ship)


@slash("orders clear", "Drop your queued orders", Who.CREW, MY_SHIP)
def clear_orders(context: Context, ship: str = "") -> Reply:
    viewpoint = context.viewpoint
    seat = viewpoint.seat(ship)
    return planner.after(queuing.clear(viewpoint, seat), seat)
