"""Options that several commands share, and their autocomplete."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from bot.referee.viewpoint import Viewpoint
from bot.ui.context import Context
from bot.ui.declare import MAX_TEXT, Option, OptionType
from bot.ui.reply import Reply
from rules.engine.errors import Refusal
from rules.engine.state.battle import Order
from rules.engine.state.names import find_ships, title
from rules.engine.state.ship import NEUTRAL
from rules.engine.words import spaced
from rules.registry import RULE_SETS
from storage.records import Pace

MAX_NARRATION = 300


def visible_ships(context: Context) -> Mapping[str, str]:
    return {key: title(ship) for key, ship in context.viewpoint.seen.ships.items()}


def ship_lists(context: Context, option: str = "ship") -> Mapping[str, str]:
    """Each ship and side. After a comma, each ship added to those that are typed before it."""
    ships = context.viewpoint.seen.ships
    earlier, comma, _ = str(context.filled.get(option) or "").rpartition(",")
    lists = (f"{earlier}, {key}" for key in ships) if comma else ()
    return {
        **{text: text for text in lists if len(text) <= MAX_TEXT},
        **{key: title(ship) for key, ship in ships.items()},
        **{ship.side: f"All of {ship.side}" for ship in ships.values()},
    }


def discreetly(viewpoint: Viewpoint, typed: str, reply: Reply) -> Reply:
    """A list of ships may name a hidden one, and anyone can open what an answer's command held."""
    sides = {"", "all", *(ship.side for ship in viewpoint.seen.ships.values())}
    listed = typed.strip().casefold() not in sides and len(find_ships(viewpoint.battle, typed)) > 1
    return replace(reply, apart=True) if listed and reply.public else reply


def my_ships(context: Context) -> Mapping[str, str]:
    viewpoint = context.viewpoint
    seats = sorted(viewpoint.seats(), key=lambda seat: not viewpoint.is_due(seat))
    return {seat.ship.callsign: title(seat.ship) for seat in seats}


def hangar_ships(context: Context, rules: str = "") -> Mapping[str, str]:
    return {key: listing.label for key, listing in context.hangar(rules).listings.items()}


def kept_names(context: Context) -> Mapping[str, str]:
    mine = context.store.kept.names(context.caller.place.guild, context.me.id)
    return {kept.name: f"{kept.name} ({RULE_SETS[kept.rules].title}, kept)" for kept in mine}


def launchable_ships(context: Context) -> Mapping[str, str]:
    return hangar_ships(context, context.store.games.rules_in(context.caller.place.channel))


def _listed(values: tuple[str, ...]) -> Mapping[str, str]:
    return {value: spaced(value) for value in values}


def sides(context: Context) -> Mapping[str, str]:
    present = (ship.side for ship in context.viewpoint.seen.ships.values())
    return _listed(("blue", "red", NEUTRAL, *present))


def arcs(context: Context) -> Mapping[str, str]:
    return _listed(context.viewpoint.rules.arcs)


def ranges(context: Context) -> Mapping[str, str]:
    """What has been typed comes first if it is a range, since not every distance can be listed."""
    rules, typed = context.viewpoint.rules, str(context.filled.get("range") or "")
    with suppress(Refusal):
        return _listed((str(rules.range_value(rules.read_range(typed))), *rules.ranges))
    return _listed(rules.ranges)


def seats(context: Context) -> Mapping[str, str]:
    return _listed(context.viewpoint.rules.seats)


def check_skills(context: Context) -> Mapping[str, str]:
    return context.viewpoint.rules.check_skills


def hazard_sizes(context: Context) -> Mapping[str, str]:
    return _listed(context.viewpoint.rules.hazard_sizes)


# These three are on every action, and count toward Discord's 8,000 characters for a command.
MY_SHIP = Option("ship", "Which ship, if not yours", complete=my_ships)
MOD = Option("mod", "Situational modifier", OptionType.NUMBER, low=-99, high=99)
SAY = Option("say", "A line of narration", high=MAX_NARRATION)

SHIP = Option("ship", "Callsign or name", required=True, complete=visible_ships)
SHIPS = Option(
    "ship", "One or several: T2, T3 or T2-T6 or a side", required=True, complete=ship_lists
)
RANGE = Option(
    "range", "Such as short (Star Wars), or a number of hexes (Starfinder)", complete=ranges
)
DESIGN = Option("ship", "A bundled ship, or one of yours", required=True, complete=launchable_ships)
CALLSIGN = Option("callsign", "Up to three letters or digits, such as R5")
SIDE = Option("side", "Players are blue and the GM red, unless you say", complete=sides)
NAME = Option("name", "Its name in this battle")
SEAT = Option("seat", "Which seat; the first free one if you don't say", complete=seats)


ORDERS = {
    Order.SHIP.value: "one ship at a time",
    Order.BLOCK.value: "allies next to each other in initiative together (house rule)",
    Order.SIDE.value: "a whole side together (house rule)",
}
PACES = {Pace.LIVE.value: "live", Pace.POST.value: "by post"}
PACE = Option("pace", "Live, or by post: over days, with deadlines", choices=PACES)
ORDER = Option("order", "Who acts at the same time", choices=ORDERS)
