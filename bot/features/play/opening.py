"""/play, and the opening of a fight against the bot."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot.features.play import PANEL, fights
from bot.features.play.fights import Party
from bot.present import cards
from bot.present.export import seal_line
from bot.present.text import fit, safe, small
from bot.referee import kept_ships
from bot.referee.commit import Committed
from bot.referee.hangar import Readied
from bot.referee.viewpoint import Viewpoint
from bot.ui import hooks
from bot.ui.context import Context
from bot.ui.declare import Option, slash, tap
from bot.ui.links import Link
from bot.ui.options import kept_names
from bot.ui.pictures import picture
from bot.ui.reply import Button, ButtonStyle, NewThread, Reply
from bot.ui.result import announce, following
from bot.ui.telling import namer, seals
from bot.ui.who import Who
from rules.engine.errors import Illegal, Refusal
from rules.engine.scenario.bundled import scenarios
from rules.engine.state.names import match, title
from rules.engine.upkeep import why_grounded
from rules.engine.words import spaced
from rules.registry import RULE_SETS, Rules

HINTS = (
    "When I ping you, tap **Take turn**. You get up to three plans, with their odds.",
    "**Whole turn** flies the best in one tap. The menus hold every other move.",
    "The ship named at the top of a picture is at its centre, facing up.",
)


def _offered(rules: str) -> dict[str, Rules]:
    """Each scenario's rules, simplest first. A key that two rule sets share means the first's."""
    offered: dict[str, Rules] = {}
    for each in [RULE_SETS[rules]] if rules in RULE_SETS else RULE_SETS.values():
        offered |= {key: each for key in fights.ladder(each) if key not in offered}
    return offered


def _names(offered: Mapping[str, Rules]) -> dict[str, str]:
    return {key: scenarios(rules)[key].name for key, rules in offered.items()}


@slash(
    "play",
    "Fight the bot at once, alone or with friends: no GM and no set-up",
    Who.ANYONE,
    Option("rules", "The rule set", choices={key: r.title for key, r in RULE_SETS.items()}),
    Option(
        "scenario",
        "Which fight (default: the simplest)",
        complete=lambda context: _names(_offered(context.filled.get("rules", ""))),
    ),
    Option(
        "ship",
        "A kept ship of yours, to fly in place of the scenario's",
        complete=kept_names,
    ),
)
def play(context: Context, rules: str = "", scenario: str = "", ship: str = "") -> Reply:
    kept = kept_ship(context, ship, rules) if ship else None
    offered = _offered(kept.design.rules if kept else rules)
    key = match(scenario, _names(offered), "scenario") if scenario else next(iter(offered))
    opening = partial(begin, rules=offered[key], key=key, party=Party(ship=kept))
    if not fights.is_busy(context.referee, context.caller):
        return opening(context)
    fights.require_room(context.referee, context.caller)
    return Reply(thread=NewThread(_names(offered)[key], opening))


def begin(context: Context, rules: Rules, key: str, party: Party, *notes: str) -> Reply:
    last = context.store.games.id_in(context.caller.place.channel)
    result = fights.start(context.referee, context.caller, rules, key, party)
    reply = following(result, _opening(result, context.warning, notes))
    # The fight that has given way may still owe its card.
    return replace(reply, follow_up=[*filter(None, [last]), *reply.follow_up])


def kept_ship(context: Context, typed: str, rules: str = "") -> Readied:
    """One of the caller's, which is free and fit to fly."""
    ship = context.hangar(rules).ready(typed, context.departed)
    if not ship.kept:
        raise Illegal(f"{ship.design.name} is not a kept ship. Keep one at the end of a fight.")
    kept_ships.require_free(context.store, ship.kept)
    if reason := why_grounded(ship.kept.ship):
        raise Illegal(reason)
    return ship


def _crews(viewpoint: Viewpoint) -> Iterator[str]:
    name = namer(viewpoint)
    for ship in viewpoint.seen.ships.values():
        for member in ship.people:
            flies = member.seat == viewpoint.rules.seats[0]
            post = "flies" if flies else f"is the {spaced(member.seat)} of"
            yield f"{name(member.person)} {post} **{safe(title(ship))}**."


def _opening(result: Committed, warning: str, notes: Sequence[str]) -> Reply:
    me, viewpoint = result.viewpoint.me.id, result.viewpoint.public
    seen = viewpoint.seen
    ship = next((ship.callsign for ship in seen.ships.values() if ship.aboard(me)), "")
    lines = [
        f"### {safe(seen.name)}",
        safe(seen.briefing),
        *(f"**Objective:** {safe(line)}" for line in seen.progress()),
        fit([*_crews(viewpoint)], 1500, "/battle status has the rest."),
        "I fly the rest. Friends can tap **Join**.",
        *([] if seen.round else cards.situation(seen)),
        *notes,
        *(f"{number}. {hint}" for number, hint in enumerate(HINTS, 1)),
        "",
        small(f"{viewpoint.rules.title} · {seal_line(seals(viewpoint)[0])}"),
    ]
    return Reply(
        "\n".join(lines),
        [[Button("Join", join.id(viewpoint.game.id), ButtonStyle.MAIN)]],
        picture(viewpoint, ship),
        public=True,
        notice=warning,
        tells_of=viewpoint.game,
    )


@tap(Link.JOIN_FIGHT, Who.ONLOOKER)
def join(context: Context) -> Reply:
    return announce(fights.join(context.viewpoint))


@PANEL.button("Rematch", "Starts the same fight again")
@PANEL.button("Next", "Starts another fight")
@tap("played", Who.READER)
def play_again(context: Context, key: str) -> Reply:
    viewpoint = context.viewpoint
    if key not in fights.ladder(viewpoint.rules):
        raise Illegal("That scenario is no longer bundled. /play offers the present ones.")
    party, notes = Party(fights.friends_in(viewpoint)), []
    if name := fights.kept_in(viewpoint):
        try:
            party = party._replace(ship=kept_ship(context, name, viewpoint.rules.key))
        except Refusal:
            notes.append(f"{safe(name)} cannot fly now, and stays behind. /ship repair says why.")
    return begin(context, viewpoint.rules, key, party, *notes)


@hooks.NEXT_FIGHT.add
def buttons_after(viewpoint: Viewpoint) -> list[Button]:
    """For the card of a fight that has ended. None for a GM's battle."""
    if not (key := fights.scenario_of(viewpoint)):
        return []
    game, ladder = viewpoint.game.id, fights.ladder(viewpoint.rules)
    following = ladder[(ladder.index(key) + 1) % len(ladder)]
    return [
        play_again.button(game, key),
        Button("Next", play_again.id(game, following), ButtonStyle.MAIN),
    ]
