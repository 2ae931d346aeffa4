"""The panel on which orders are queued."""

from collections.abc import Mapping

from bot.present.text import safe, small
from bot.referee import queuing, speech
from bot.referee.commit import Committed
from bot.referee.queuing import intent
from bot.referee.viewpoint import Seat, Viewpoint
from bot.ui.asking import form
from bot.ui.context import Context
from bot.ui.declare import tap
from bot.ui.links import Link
from bot.ui.paging import is_more, menu_page
from bot.ui.reply import Button, FormField, Menu, MenuEntry, Reply, Row
from bot.ui.result import following
from bot.ui.who import Who
from rules.engine.actions import action
from rules.engine.actions.action import Request
from rules.engine.moves.legal_move import LegalMove
from rules.engine.state.names import title
from rules.engine.words import spaced
from rules.registry import Rules

_HOW_THEY_RUN = (
    "I play these for you when your turn comes, and end it. A shot waits for the pilot. "
    "If an order has become impossible, I play the fallback instead, or else ping you."
)
_FOLLOWS = {"second": "maneuver", "third": "second"}
"""A slot is offered once the one before it is filled."""
_WHILE_HIDDEN = "I never ping you for a hidden ship's turn. An attack brings it out of hiding."


def planner(viewpoint: Viewpoint, seat: Seat, turned: str = "", page: int = 0) -> Reply:
    queued, game, callsign = queuing.queued(viewpoint, seat), viewpoint.game.id, seat.ship.callsign
    lines = [f"**Orders for {safe(title(seat.ship))}**"]
    rows: list[Row] = []
    for slot, choices in queuing.plans(viewpoint, seat).items():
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
    buttons.append(Button("Cockpit", Link.COCKPIT.id(game, callsign)))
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
    given = ", ".join(map(spaced, filter(None, values)))
    return f"{asked.label}: {given}" if given else asked.label


def after(result: Committed, seat: Seat) -> Reply:
    return following(result, planner(result.viewpoint, seat))


@tap(Link.PLANNER, Who.CREW)
def open_planner(context: Context, ship: str) -> Reply:
    viewpoint = context.viewpoint
    return planner(viewpoint, viewpoint.seat(ship))


@tap("planned", Who.CREW)
def plan(context: Context, ship: str, slot: str, code: str) -> Reply:
    viewpoint = context.viewpoint
    seat = viewpoint.seat(ship)
    if is_more(code):
        return planner(viewpoint, seat, slot, int(code))
    return after(queuing.queue(viewpoint, seat, {slot: code}), seat)


@tap(Link.PLAN_SUGGESTED, Who.CREW)
def plan_suggested(context: Context, ship: str) -> Reply:
    viewpoint = context.viewpoint
    seat = viewpoint.seat(ship)
    return after(queuing.queue_suggested(viewpoint, seat), seat)


@tap("line_asked", Who.CREW)
def ask_for_line(context: Context, ship: str) -> Reply:
    field = FormField("text", "What you say as your orders run")
    return form(context, "Say", plan_line.id(context.game, ship), [field])


@tap("line_planned", Who.CREW)
def plan_line(context: Context, ship: str, *, answers: Mapping[str, str]) -> Reply:
    viewpoint = context.viewpoint
    seat = viewpoint.seat(ship)
    return after(queuing.queue(viewpoint, seat, {}, speech.spoken(answers["text"])), seat)


@tap("unplanned", Who.CREW)
def clear_plan(context: Context, ship: str) -> Reply:
    viewpoint = context.viewpoint
    seat = viewpoint.seat(ship)
    return after(queuing.clear(viewpoint, seat), seat)


@tap(Link.UNLEASH, Who.GM)
def leave_to_autopilot(context: Context, ship: str) -> Reply:
    viewpoint = context.viewpoint
    seat = viewpoint.seat(ship)
    return after(queuing.spring(viewpoint, [seat.ship]), seat)
