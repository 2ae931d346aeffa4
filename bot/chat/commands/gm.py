"""/gm: running the table."""

from collections.abc import Mapping
from dataclasses import replace

from bot.chat.commands.options import SEAT, SHIPS, discreetly
from bot.chat.context import Context
from bot.chat.declare import Option, OptionType, slash
from bot.chat.messages import planner, screen
from bot.chat.messages.parts import namer
from bot.chat.messages.result import announce, following
from bot.chat.reply import Reply
from bot.present.text import MESSAGE, fit, mention, safe
from bot.referee import gm_overrides, gm_ships, gms, scenarios, seating, undoing
from bot.referee.commit import Committed
from rules.engine.errors import Ambiguous, Illegal
from rules.engine.state.names import find_ships
from rules.engine.words import counted, spaced

_CHANGES = {
    "add": gms.add_gm,
    "remove": gms.remove_gm,
    "hand-over": gms.hand_over,
}


@slash("gm screen", "Run the battle: your ships' turns, every secret, and all that you can change")
def gm_screen(context: Context) -> Reply:
    return screen.screen(context.viewpoint())


@slash(
    "gm run",
    "Let the autopilot play your ships that are due",
    replace(SHIPS, required=False, about="Only these: T2, T2-T6 or a side"),
)
def run(context: Context, ship: str = "") -> Reply:
    viewpoint = context.gm_viewpoint()
    named = find_ships(viewpoint.battle, ship) if ship else []
    if len(named) == 1 and named[0].lurking:
        return planner.unleash(viewpoint, named[0].callsign)
    result = gm_ships.run(viewpoint, ship)
    if result.viewpoint.battle.held_blow:
        told = [] if result.secret else [announce(result)]
        return following(result, replace(screen.screen(result.viewpoint), postscripts=told))
    return discreetly(viewpoint, ship, announce(result))


@slash(
    "gm rewind",
    "Go back to the start of an earlier turn",
    Option(
        "to",
        "A turn from the list, or a round's number",
        complete=lambda c: undoing.turn_choices(c.viewpoint()),
    ),
)
def rewind(context: Context, to: str = "") -> Reply:
    viewpoint = context.viewpoint()
    if to:
        return announce(undoing.rewind(viewpoint, to))
    if turns := undoing.turn_choices(viewpoint):
        raise Ambiguous("Back to the start of which turn?", "to", list(turns.items()))
    raise Illegal("No turn has begun yet. /undo takes back a step of the set-up.")


@slash(
    "gm assign",
    "Give a ship to a player, or take it back",
    SHIPS,
    Option("player", "Who gets it; leave it out to fly it yourself", OptionType.USER),
    replace(SEAT, about="Which seat; the pilot's if you don't say"),
)
def assign(context: Context, ship: str, player: int = 0, seat: str = "") -> Reply:
    viewpoint = context.gm_viewpoint()
    result = seating.assign(viewpoint, ship, context.person(player) if player else None, seat)
    given = [f"The GM gives that seat to {mention(player)}."] if player else []
    return discreetly(viewpoint, ship, announce(result, *given))


def _with_gms(result: Committed) -> Reply:
    return announce(
        result, f"GM: {', '.join(map(namer(result.viewpoint), result.viewpoint.table.gms))}"
    )


@slash(
    "gm cogm",
    "Add or remove a co-GM, or hand the battle over",
    Option("user", "Who", OptionType.USER, required=True),
    Option("change", "Add, if you don't say", choices={key: spaced(key) for key in _CHANGES}),
)
def cogm(context: Context, user: int, change: str = "add") -> Reply:
    viewpoint = context.gm_viewpoint()
    return _with_gms(_CHANGES[change](viewpoint, context.person(user)))


@slash("gm takeover", "Server managers: become the GM of an abandoned battle")
def takeover(context: Context) -> Reply:
    return _with_gms(gms.take_over(context.viewpoint(ended_too=True)))


def _house_numbers(context: Context) -> Mapping[str, str]:
    viewpoint = context.viewpoint()
    house = viewpoint.rules.house
    return {k: f"{k} = {house(viewpoint.battle, k)}: {n.about}" for k, n in house.numbers.items()}


@slash(
    "gm house-rule",
    "Replace a house number on this server",
    Option("name", "Which number", complete=_house_numbers),
    Option("value", "A whole number, or default"),
)
def house_rule(context: Context, name: str = "", value: str = "") -> Reply:
    viewpoint = context.viewpoint()
    if name:
        return announce(gm_overrides.house_rule(viewpoint, name, value))
    replaced = [
        f"- {safe(key)} = {number}" for key, number in viewpoint.battle.options.house.items()
    ]
    lines = [
        "**Replaced house numbers**",
        *(replaced or ["None. Give a name and a value to replace one."]),
    ]
    return Reply(fit(lines, MESSAGE, "The name option lists them all."))


@slash(
    "gm save-scenario",
    "Keep this battle's set-up, to start it again",
    Option("name", "What to call it", required=True),
    Option("replace", "Overwrite your scenario of that name", OptionType.FLAG),
)
def save_scenario(context: Context, name: str, replace: bool = False) -> Reply:
    name, setup = scenarios.save_scenario(context.viewpoint(ended_too=True), name, replace=replace)
    return Reply(
        f"Saved **{safe(name)}** as it stood before round 1, with "
        f"{counted(len(setup.ships), 'ship')}. Start it with /battle start."
    )
