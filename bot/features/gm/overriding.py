"""The GM's word: the commands that change ships, and hazards and house numbers."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import Any

from bot.referee import seating
from bot.referee.commit import Committed, commit
from bot.referee.viewpoint import Viewpoint
from bot.ui import options
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash
from bot.ui.links import Link
from bot.ui.options import CALLSIGN, DESIGN, NAME, RANGE, SHIP, SHIPS, SIDE
from bot.ui.reply import Reply
from bot.ui.result import announce
from bot.ui.who import Who
from rules.engine.errors import Malformed
from rules.engine.ruleset import RuledPlay
from rules.engine.scenario import overrides
from rules.engine.scenario.arrivals import Arrival
from rules.engine.state.battle import GM_SIDE, MAX_SHIPS, PLAYERS_SIDE
from rules.engine.state.effects import ATTACKS, COMMON_SUBJECTS
from rules.engine.state.events import Fact
from rules.engine.state.log import Cause
from rules.engine.state.names import find_ship, find_ships, match, whole_number
from rules.engine.state.ship import Ship
from rules.engine.turns.initiative import set_total


def override(
    viewpoint: Viewpoint,
    typed: str,
    change: Callable[[RuledPlay, Ship], object],
    *,
    shown: bool = False,
    fit: Callable[[Ship], bool] = lambda _: True,
) -> Committed:
    """Change one ship or several by the GM's word. `shown` asks for a template in the reply."""
    ships = _named(viewpoint, typed, fit)
    centre = _centre(ships) if shown else ""
    return commit(viewpoint, Cause.OVERRIDE, lambda play: _each(play, ships, change), ship=centre)


def _named(viewpoint: Viewpoint, typed: str, fit: Callable[[Ship], bool]) -> list[Ship]:
    """Of several, those that the command does not `fit` are passed over."""
    ships = find_ships(viewpoint.battle, typed) if typed else [viewpoint.seat().ship]
    return list(filter(fit, ships)) or ships


def _centre(ships: list[Ship]) -> str:
    return min(ships, key=lambda ship: ship.hidden).callsign


def _each(play: RuledPlay, ships: list[Ship], change: Callable[[RuledPlay, Ship], object]) -> None:
    for ship in ships:
        with play.scene():
            change(play, play.now(ship))


def hazard(viewpoint: Viewpoint, typed: str, name: str, size: str) -> Committed:
    """Put a hazard before the ships in a list, or before every ship that can fly."""
    battle = viewpoint.battle
    if typed.strip().casefold() in ("", "all"):
        # A hidden ship's answer can wait indefinitely, and must not hold up the others' hazard.
        asked = {question.ship for question in battle.questions}
        ships = [
            ship
            for ship in battle.ships.values()
            if ship.active
            and not (ship.is_object or ship.carrier)
            and not (ship.hidden and (ship.reserve or ship.callsign in asked))
        ]
    else:
        ships = _named(viewpoint, typed, lambda ship: ship.active and ship.present)
    return commit(
        viewpoint, Cause.OVERRIDE, lambda play: play.rules.hazard(play, ships, name, size)
    )


class Scope(StrEnum):
    SERVER = "server"
    BATTLE = "battle"


def house_rule(viewpoint: Viewpoint, name: str, typed: str, scope: Scope) -> Committed:
    """Replace a house number in this battle, and perhaps in the server's later ones."""
    rules, guild = viewpoint.rules, viewpoint.game.place.guild
    key = match(name, {key: n.about for key, n in rules.house.numbers.items()}, "house number")
    number, house = rules.house.numbers[key], viewpoint.store.servers.house(guild)
    resetting = typed.strip().casefold() == "default"
    value = number.value if resetting else whole_number(typed, key, number.low, number.high)
    # A battle that overrules its server keeps even the default, for when it is saved.
    kept = value != number.value or (scope is Scope.BATTLE and key in house.get(rules.key, {}))

    def replaced(numbers: Mapping[str, int]) -> dict[str, int]:
        return {k: v for k, v in {**numbers, key: value}.items() if k != key or kept}

    def change(play: RuledPlay) -> None:
        options = play.battle.options
        play.update(options=options.but(house=replaced(options.house)))
        where = "on this server" if scope is Scope.SERVER else "in this battle"
        play.headline("House rule: {key} is {value} {where}", key=key, value=value, where=where)
        play.tell(
            Fact.NOTE,
            "{about}. The default is {value}.",
            about=number.about.rstrip("."),
            value=number.value,
        )

    result = commit(viewpoint, Cause.TABLE, change)
    if scope is Scope.SERVER:
        later = {**house, rules.key: replaced(house.get(rules.key, {}))}
        viewpoint.store.servers.set_house(guild, later)
    return result


def _override(
    context: Context, typed: str, change: Callable[[RuledPlay, Ship], object], **how: Any
) -> Reply:
    viewpoint = context.viewpoint
    result = override(viewpoint, typed, change, **how)
    return options.discreetly(viewpoint, typed, announce(result))


@slash(
    "gm add",
    "Add ships to the battle",
    Who.GM,
    replace(DESIGN, secret=True),
    Option(
        "count", "How many; they share one initiative", OptionType.NUMBER, low=1, high=MAX_SHIPS
    ),
    CALLSIGN,
    SIDE,
    RANGE,
    Option("arc", "The enemies' arc in which they appear", complete=options.arcs),
    Option("player", "Who pilots it", OptionType.USER),
    Option("hidden", "Keep them secret until they attack", OptionType.FLAG),
    NAME,
    Option("reserve", "Keep them secret and idle until a trigger brings them in", OptionType.FLAG),
    Option("joinable", "Leave them open for players to Join", OptionType.FLAG),
)
def add(context: Context, ship: str, player: int = 0, **arrival: Any) -> Reply:
    viewpoint = context.viewpoint
    design = context.hangar(viewpoint.battle.rules).ready(ship, context.departed)
    entering = Arrival.model_validate(
        {
            "side": PLAYERS_SIDE if player or design.crewed or arrival.get("joinable") else GM_SIDE,
            **arrival,
        }
    )
    return announce(
        seating.add(viewpoint, design, entering, context.person(player) if player else None)
    )


@slash("gm remove", "Take a ship out of the battle", Who.GM, SHIPS)
def remove(context: Context, ship: str) -> Reply:
    return _override(context, ship, overrides.remove)


@slash(
    "gm place",
    "Set the range and arcs between two ships",
    Who.GM,
    SHIPS,
    replace(SHIP, name="other", about="The other ship"),
    RANGE,
    Option("arc", "Where the other lies, seen from the ship", complete=options.arcs),
    Option("other_arc", "Where the ship lies, seen from the other", complete=options.arcs),
)
def place(
    context: Context, ship: str, other: str, range: str = "", arc: str = "", other_arc: str = ""
) -> Reply:
    second = find_ship(context.viewpoint.battle, other, "other")
    change = partial(overrides.place, other=second, range_=range, arc=arc, back=other_arc)
    return _override(context, ship, change, shown=True, fit=lambda each: each.id != second.id)


def _stats(context: Context) -> Mapping[str, str]:
    stats = overrides.stats(context.viewpoint.rules)
    return {key: f"{key}: {stat.about}" for key, stat in stats.items()}


@slash(
    "gm set",
    "Set any of a ship's numbers or states",
    Who.GM,
    SHIPS,
    Option("stat", "Speed, hull, shields and so on", required=True, complete=_stats),
    Option("value", "What it becomes", required=True, secret=True),
)
def set_stat(context: Context, ship: str, stat: str, value: str) -> Reply:
    change = partial(overrides.set_stat, name=stat, typed=value)
    return _override(context, ship, change)


@slash(
    "gm damage",
    "Deal damage to a ship",
    Who.GM,
    SHIPS,
    Option("amount", "How much", OptionType.NUMBER, low=1, high=100_000),
    Option("dice", "Or dice to roll for it, such as 4d6"),
    Option("arc", "Where it strikes, if shields have arcs", complete=options.arcs),
    Option("direct", "Straight to the hull, past shields and armor", OptionType.FLAG),
)
def damage(
    context: Context,
    ship: str,
    amount: int = 0,
    dice: str = "",
    arc: str = "",
    direct: bool = False,
) -> Reply:
    viewpoint = context.viewpoint
    ships = _named(viewpoint, ship, lambda each: each.present)
    if bool(amount) == bool(dice):
        raise Malformed("Give either an amount or dice, such as 4d6.")

    def change(play: RuledPlay) -> None:
        dealt = amount or overrides.roll_damage(play, ships, dice)
        _each(play, ships, partial(overrides.damage, amount=dealt, arc=arc, direct=direct))

    result = commit(viewpoint, Cause.OVERRIDE, change, ship=_centre(ships))
    return options.discreetly(viewpoint, ship, announce(result))


@slash(
    "gm effect",
    "Give a ship a timed bonus or penalty",
    Who.GM,
    SHIPS,
    Option("name", "What the rolls will call it, such as jammed", required=True),
    Option("value", "The modifier", OptionType.NUMBER, low=-99, high=99),
    Option(
        "to",
        "What it applies to; attacks if you don't say",
        choices={t: t for t in COMMON_SUBJECTS},
    ),
    Option("rounds", "How many of its turns it lasts; 0 lifts it", OptionType.NUMBER, high=99),
)
def effect(
    context: Context, ship: str, name: str, value: int = 0, to: str = ATTACKS, rounds: int = 1
) -> Reply:
    change = partial(overrides.effect, name=name, value=value, subject=to, rounds=rounds)
    return _override(context, ship, change)


def _hazard_ships(context: Context) -> Mapping[str, str]:
    return {"all": "all", **options.ship_lists(context, "ships")}


@slash(
    "gm hazard",
    "Put a hazard in some ships' path",
    Who.GM,
    Option("size", "How large it is", required=True, complete=options.hazard_sizes),
    Option(
        "ships", "Callsigns, or all (the default)", complete=_hazard_ships, high=300, secret=True
    ),
    Option("name", "What it is; an asteroid if you don't say"),
)
def put_hazard(context: Context, size: str, ships: str = "", name: str = "asteroid") -> Reply:
    return announce(hazard(context.viewpoint, ships, name, size))


@slash(
    "gm reveal",
    "Show a hidden ship",
    Who.GM,
    SHIPS,
    Option("numbers", "Show its numbers too", OptionType.FLAG),
)
def reveal(context: Context, ship: str, numbers: bool = False) -> Reply:
    change = partial(overrides.reveal, numbers=numbers)
    return _override(context, ship, change, shown=True, fit=lambda each: each.hidden or numbers)


@slash("gm skip", "End a ship's turn", Who.HOST, replace(SHIPS, required=False))
def skip(context: Context, ship: str = "") -> Reply:
    if not (viewpoint := context.viewpoint).table.gms:
        return Link.SKIP_FRIEND.run(context, viewpoint.game.id, viewpoint.battle.turn)
    due = context.viewpoint.battle.due
    return _override(context, ship, overrides.skip, fit=lambda each: each.callsign in due)


@slash(
    "initiative set",
    "GM: give a ship its initiative",
    Who.GM,
    SHIP,
    Option("total", "Its total", OptionType.NUMBER, required=True, low=-99, high=999),
)
def set_initiative(context: Context, ship: str, total: int) -> Reply:
    return announce(override(context.viewpoint, ship, partial(set_total, total=total)))
