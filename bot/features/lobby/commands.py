"""Starting a battle, and getting into one."""

from collections.abc import Mapping
from dataclasses import replace

from bot.features.lobby import starting
from bot.features.lobby.board import new_board
from bot.features.lobby.seats import boarded
from bot.referee import seating
from bot.referee.hangar import Hangar
from bot.ui import asking
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash, tap
from bot.ui.options import CALLSIGN, DESIGN, NAME, ORDER, PACE, SEAT, SHIP, SIDE
from bot.ui.reply import FormField, Reply
from bot.ui.result import announce
from bot.ui.who import Who
from rules.engine.scenario.arrivals import Arrival
from rules.engine.state.battle import PLAYERS_SIDE, Order
from rules.registry import RULE_SETS
from storage.records import Pace


@slash(
    "ship launch",
    "Bring a ship into this battle, with you as its pilot or with its kept crew",
    Who.ONLOOKER,
    DESIGN,
    CALLSIGN,
    SIDE,
    NAME,
)
def launch(context: Context, ship: str, side: str = PLAYERS_SIDE, **named: str) -> Reply:
    viewpoint = context.viewpoint
    hangar = Hangar(context.referee, context.caller, viewpoint.battle.rules)
    arrival = Arrival.model_validate({"side": side, **named})
    return announce(seating.launch(viewpoint, hangar.ready(ship, context.departed), arrival))


@slash("ship board", "Take a seat on a ship in this battle", Who.ONLOOKER, SHIP, SEAT)
def board(context: Context, ship: str, seat: str = "") -> Reply:
    return boarded(seating.board(context.viewpoint, ship, seat))


def _scenarios(context: Context) -> Mapping[str, str]:
    chosen = [r for key, r in RULE_SETS.items() if context.filled.get("rules") in (None, "", key)]
    referee, caller = context.referee, context.caller
    return {k: v for r in chosen for k, v in starting.scenario_names(referee, caller, r).items()}


@slash(
    "battle start",
    "Start a battle in this channel, with you as its GM",
    Who.ANYONE,
    Option(
        "rules", "The rule set", required=True, choices={k: r.title for k, r in RULE_SETS.items()}
    ),
    Option("name", "What to call it"),
    PACE,
    ORDER,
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
    obstacle = context.obstacle
    return replace(
        new_board(result),
        notice=obstacle and f"⚠ **I cannot ping anyone for their turn.** {obstacle}",
    )


@slash(
    "scenario import",
    "Set up a battle from a scenario file, or from text that you paste",
    Who.GM_IF_ANY,
    Option("file", "As /scenario export writes it", OptionType.FILE, secret=True),
)
def import_(context: Context, file: bytes | str | None = None) -> Reply:
    if file is None:
        box = FormField("text", "The scenario's text", long=True)
        return asking.form(context, "Import a scenario", read_paste.id(), [box])
    return new_board(
        starting.import_scenario(context.referee, context.caller, file, context.opened)
    )


@tap("scenario_pasted", Who.GM_IF_ANY)
def read_paste(context: Context, *, answers: Mapping[str, str]) -> Reply:
    return import_(context, answers["text"])
