"""/orders, and the posted buttons that do the same."""

from collections.abc import Mapping
from functools import partial

from bot.features.turn import ahead, planning
from bot.ui.context import Context
from bot.ui.declare import Option, slash, tap
from bot.ui.links import Link
from bot.ui.options import MY_SHIP, SAY
from bot.ui.paging import is_more
from bot.ui.panels import CALL
from bot.ui.reply import Reply
from bot.ui.who import Who


def _plans(slot: str, context: Context) -> Mapping[str, str]:
    viewpoint = context.viewpoint
    seat = viewpoint.seat(str(context.filled.get("ship") or ""))
    return {move.code: move.label for move in planning.choices(viewpoint, seat)[slot]}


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
        return ahead.cockpit(viewpoint, seat)
    return ahead.after(planning.queue(viewpoint, seat, slots, say), seat)


@CALL.button("Plan ahead", "Opens your cockpit, to choose your next turn now")
@tap(Link.PLANNER, Who.CREW)
@slash("orders show", "Show your queued orders", Who.CREW, MY_SHIP)
def show_orders(context: Context, ship: str = "") -> Reply:
    return queue(context, ship)


@tap("unplanned", Who.CREW)
@slash("orders clear", "Drop your queued orders", Who.CREW, MY_SHIP)
def clear_orders(context: Context, ship: str = "") -> Reply:
    viewpoint = context.viewpoint
    seat = viewpoint.seat(ship)
    return ahead.after(planning.clear(viewpoint, seat), seat)


@tap("planned", Who.CREW)
def fill_slot(context: Context, ship: str, slot: str, code: str) -> Reply:
    return queue(context, ship, **({} if is_more(code) else {slot: code}))


@tap("plan_suggested", Who.CREW)
def queue_best(context: Context, ship: str) -> Reply:
    """It showed no plan, so one that needs confirming is offered and not queued."""
    viewpoint = context.viewpoint
    seat = viewpoint.seat(ship)
    turn = planning.ahead(viewpoint, seat)
    best = planning.plans(viewpoint, turn)[:1] if not turn.orders.given else []
    if not best or any(move.caution for move in best[0].moves):
        return ahead.cockpit(viewpoint, seat)
    return ahead.after(planning.keep(viewpoint, seat, best[0].moves, best[0].intent), seat)
