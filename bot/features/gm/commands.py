"""/gm: running the table."""

from collections.abc import Mapping
from dataclasses import replace

from bot.features.gm import cogms, overriding, screen
from bot.features.gm.overriding import Scope
from bot.jobs import uploads
from bot.present.text import MESSAGE, fit, mention, safe
from bot.referee import gm_ships, seating, speech, undoing
from bot.referee.commit import Committed
from bot.referee.speech import MAX_SPEECH
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash, tap
from bot.ui.links import Link
from bot.ui.options import SEAT, SHIPS, discreetly
from bot.ui.panels import FOR_THE_GM
from bot.ui.reply import Picture, Reply
from bot.ui.result import announce, following
from bot.ui.telling import namer
from bot.ui.who import Who
from rules.engine.errors import Ambiguous, Illegal
from rules.engine.state.names import find_ships, labels_of
from rules.engine.words import spaced

_CHANGES = {
    "add": cogms.add_gm,
    "remove": cogms.remove_gm,
    "hand-over": cogms.hand_over,
}


@slash(
    "gm run",
    "Let the autopilot play your ships that are due",
    Who.GM,
    replace(SHIPS, required=False, about="Only these: T2, T2-T6 or a side"),
)
def run(context: Context, ship: str = "") -> Reply:
    viewpoint = context.viewpoint
    named = find_ships(viewpoint.battle, ship) if ship else []
    if len(named) == 1 and named[0].lurking:
        return Link.UNLEASH.run(context, viewpoint.game.id, named[0].callsign)
    result = gm_ships.run(viewpoint, ship)
    if result.viewpoint.battle.held_blow:
        told = [] if result.secret else [announce(result)]
        return following(result, replace(screen.screen(result.viewpoint), postscripts=told))
    return discreetly(viewpoint, ship, announce(result))


@slash(
    "gm rewind",
    "Go back to the start of an earlier turn",
    Who.GM,
    Option(
        "to",
        "A turn from the list, or a round's number",
        complete=lambda c: undoing.turn_choices(c.viewpoint),
    ),
)
def rewind(context: Context, to: str = "") -> Reply:
    viewpoint = context.viewpoint
    if to:
        return announce(undoing.rewind(viewpoint, to))
    if turns := undoing.turn_choices(viewpoint):
        raise Ambiguous("Back to the start of which turn?", "to", list(turns.items()))
    raise Illegal("No turn has begun yet. /undo takes back a step of the set-up.")


@slash(
    "gm assign",
    "Give a ship to a player, or take it back",
    Who.GM,
    SHIPS,
    Option("player", "Who gets it; leave it out to fly it yourself", OptionType.USER),
    replace(SEAT, about="Which seat; the pilot's if you don't say"),
)
def assign(context: Context, ship: str, player: int = 0, seat: str = "") -> Reply:
    viewpoint = context.viewpoint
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
    Who.GM_IN_PERSON,
    Option("user", "Who", OptionType.USER, required=True),
    Option("change", "Add, if you don't say", choices={key: spaced(key) for key in _CHANGES}),
)
def cogm(context: Context, user: int, change: str = "add") -> Reply:
    viewpoint = context.viewpoint
    person = context.store.people.find(user) if change == "remove" else context.person(user)
    return _with_gms(_CHANGES[change](viewpoint, person))


@slash("gm takeover", "Server managers: become the GM of an abandoned battle", Who.MANAGER)
def takeover(context: Context) -> Reply:
    return _with_gms(cogms.take_over(context.viewpoint))


def _house_numbers(context: Context) -> Mapping[str, str]:
    viewpoint = context.viewpoint
    house = viewpoint.rules.house
    return {k: f"{k} = {house(viewpoint.battle, k)}: {n.about}" for k, n in house.numbers.items()}


@slash(
    "gm house-rule",
    "Replace a house number on this server, or in this battle",
    Who.ONLOOKER,
    Option("name", "Which number", complete=_house_numbers, who=Who.GM),
    Option("value", "A whole number, or default"),
    Option("scope", "The server, if you don't say", choices=labels_of(Scope)),
)
def house_rule(
    context: Context, name: str = "", value: str = "", scope: str = Scope.SERVER
) -> Reply:
    viewpoint = context.viewpoint
    if name:
        return announce(overriding.house_rule(viewpoint, name, value, Scope(scope)))
    replaced = [
        f"- {safe(key)} = {number}" for key, number in viewpoint.battle.options.house.items()
    ]
    lines = [
        "**Replaced house numbers**",
        *(replaced or ["None. Give a name and a value to replace one."]),
    ]
    return Reply(fit(lines, MESSAGE, "The name option lists them all."))


@slash(
    "gm narrate",
    "Tell the table what happens",
    Who.GM,
    Option("text", "What happens", required=True, high=MAX_SPEECH),
    Option("image", "A picture to show with it", OptionType.FILE),
)
def narrate(context: Context, text: str, image: bytes | None = None) -> Reply:
    viewpoint = context.viewpoint
    shown = None
    if image is not None:
        shown = Picture(context.opened(uploads.illustration, image), text, "scene.webp")
    return replace(announce(speech.narrate(viewpoint, text)), picture=shown)


@FOR_THE_GM.button("Take back (GM)", "Undoes the step that the post tells of")
@tap(Link.TAKE_BACK, Who.GM)
def take_back(context: Context, revision: int) -> Reply:
    return announce(undoing.redo(context.viewpoint, revision))
