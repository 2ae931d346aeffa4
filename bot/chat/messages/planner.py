"""The panel on which orders are queued."""

from collections.abc import Mapping

from bot.chat.asking import form
from bot.chat.context import Context
from bot.chat.declare import tap, tap_id
from bot.chat.messages.parts import is_more, menu_page
from bot.chat.messages.result import following
from bot.chat.reply import Button, FormField, Menu, MenuEntry, Reply, Row
from bot.present.text import safe, small
from bot.referee import orders, speech
from bot.referee.commit import Committed
from bot.referee.scheduling import waiting
from bot.referee.viewpoint import Seat, Viewpoint
from rules.engine.actions import action
from rules.engine.actions.action import Request
from rules.engine.moves.legal_move import LegalMove
from rules.engine.state.crew import EVERY_PART
from rules.engine.state.names import title
from rules.engine.state.ship import Control, Ship
from rules.engine.words import spaced
from rules.registry import Rules
from storage.records import Pace

_HOW_THEY_RUN = (
    "I play these for you when your turn comes, and end it. A shot waits for the pilot. "
    "If an order has become impossible, I play the fallback instead, or else ping you."
)
_FOLLOWS = {"second": "maneuver", "third": "second"}
"""A slot is offered once the one before it is filled."""
_WHILE_HIDDEN = "I never ping you for a hidden ship's turn. An attack brings it out of hiding."


def worth_offering(viewpoint: Viewpoint, seat: Seat) -> bool:
    """Orders that would run at once are better given as actions."""
    held = waiting.waits_for_pilot(viewpoint, seat.ship, seat.own_part)
    return seat.ship.active and (not viewpoint.is_due(seat) or held)


def is_wanted(viewpoint: Viewpoint, seat: Seat) -> bool:
    """By post, orders given between one's turns spare the others a wait."""
    battle, ship = viewpoint.battle, seat.ship
    under_way = viewpoint.table.pace is Pace.POST and battle.round > 0 and not battle.decided
    idle = ship.active and not (ship.lurking or viewpoint.is_due(seat))
    return under_way and idle and not orders.queued(viewpoint, seat).requests


def planner(viewpoint: Viewpoint, seat: Seat, turned: str = "", page: int = 0) -> Reply:
    queued, game, callsign = orders.queued(viewpoint, seat), viewpoint.game.id, seat.ship.callsign
    lines = [f"**Orders for {safe(title(seat.ship))}**"]
    rows: list[Row] = []
    for slot, choices in orders.plans(viewpoint, seat).items():
        request = getattr(queued, slot)
        if not request and slot in _FOLLOWS and not getattr(queued, _FOLLOWS[slot]):
            continue
        flown = any(choice.action.menu is action.Section.MANEUVERS for choice in choices)
        name = "Action" if slot == "maneuver" and not flown else slot.capitalize()
        name += " action" * (slot in _FOLLOWS)
        lines += (
            [f"{name}: {safe(_named(viewpoint.rules, request, choices))}"]
            if request or choices
            else []
        )
        if choices:
            shown = menu_page(
                choices, lambda c: MenuEntry(c.code, c.label), page if slot == turned else 0
            )
            rows.append(Menu(f"{name}…", plan.id(game, callsign, slot), shown))
    buttons = [Button("Clear", clear_plan.id(game, callsign))]
    if not queued.requests and not seat.ship.lurking:
        buttons.insert(0, Button("Queue suggested", plan_suggested.id(game, callsign)))
    lines += [f"> *{safe(queued.say)}*"] if queued.say else []
    if queued.requests and seat.part == viewpoint.me.id:
        buttons.insert(0, Button("Say", ask_for_line.id(game, callsign)))
    if seat.ship.lurking:
        lines += [f"On its turn it will {intent(viewpoint, seat.ship)}.", small(_WHILE_HIDDEN)]
        buttons.append(Button("Autopilot", leave_to_autopilot.id(game, callsign)))
    else:
        lines.append(small(_HOW_THEY_RUN))
    # By its id, because the cockpit is built on this module.
    buttons.append(Button("Cockpit", tap_id("opened", game, callsign)))
    return Reply("\n".join(lines), [*rows, buttons], replace=True)


def _named(rules: Rules, request: Request | None, choices: list[LegalMove]) -> str:
    if not request:
        return "none"
    alike = (c for c in choices if (c.action.command, c.args) == (request.action, request.args))
    if listed := next(alike, None):
        return listed.label
    asked = rules.actions[request.action]
    values = (
        request.args.get(p.name) for p in asked.params if request.args.get(p.name) != p.default
    )
    return f"{asked.label}: {', '.join(map(spaced, filter(None, values)))}".removesuffix(": ")


def intent(viewpoint: Viewpoint, ship: Ship) -> str:
    """What a lurking ship will do."""
    queued = orders.queued(viewpoint, Seat(ship, EVERY_PART))
    if queued.requests:
        return "follow your orders"
    if queued.autopilot or viewpoint.battle.control_of(ship) is Control.AUTOMATIC:
        return f"fly by autopilot, with the tactic {ship.tactic}"
    return "hold still"


def after(result: Committed, seat: Seat) -> Reply:
    return following(result, planner(result.viewpoint, seat))


@tap("planning")
def open_planner(context: Context, game: int, ship: str) -> Reply:
    viewpoint = context.viewpoint(game)
    return planner(viewpoint, viewpoint.seat(ship))


@tap("planned")
def plan(context: Context, game: int, ship: str, slot: str, code: str) -> Reply:
    viewpoint = context.viewpoint(game)
    seat = viewpoint.seat(ship)
    if is_more(code):
        return planner(viewpoint, seat, slot, int(code))
    return after(orders.queue(viewpoint, seat, {slot: code}), seat)


@tap("plan_suggested")
def plan_suggested(context: Context, game: int, ship: str) -> Reply:
    viewpoint = context.viewpoint(game)
    seat = viewpoint.seat(ship)
    return after(orders.queue_suggested(viewpoint, seat), seat)


@tap("line_asked")
def ask_for_line(context: Context, game: int, ship: str) -> Reply:
    field = FormField("text", "What you say as your orders run")
    return form(context, "Say", plan_line.id(game, ship), [field])


@tap("line_planned")
def plan_line(context: Context, game: int, ship: str, *, answers: Mapping[str, str]) -> Reply:
    viewpoint = context.viewpoint(game)
    seat = viewpoint.seat(ship)
    return after(orders.queue(viewpoint, seat, {}, speech.spoken(answers["text"])), seat)


@tap("unplanned")
def clear_plan(context: Context, game: int, ship: str) -> Reply:
    viewpoint = context.viewpoint(game)
    seat = viewpoint.seat(ship)
    return after(orders.clear(viewpoint, seat), seat)


@tap("unleashed")
def leave_to_autopilot(context: Context, game: int, ship: str) -> Reply:
    return unleash(context.viewpoint(game), ship)


def unleash(viewpoint: Viewpoint, ship: str) -> Reply:
    seat = viewpoint.seat(ship)
    return after(orders.spring(viewpoint, [seat.ship]), seat)
