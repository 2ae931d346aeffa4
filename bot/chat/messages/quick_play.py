"""The opening of a fight against the bot."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.chat.context import Context
from bot.chat.declare import tap
from bot.chat.messages.parts import namer, seals
from bot.chat.messages.pictures import picture
from bot.chat.messages.result import announce, following
from bot.chat.reply import Button, ButtonStyle, Reply
from bot.present import cards
from bot.present.export import seal_line
from bot.present.text import fit, safe, small
from bot.referee import quick_play
from bot.referee.campaign import custody
from bot.referee.commit import Committed
from bot.referee.hangar import Hangar, Readied
from bot.referee.quick_play import Party
from bot.referee.viewpoint import Viewpoint
from rules.engine.errors import Illegal, Refusal
from rules.engine.state.names import title
from rules.engine.upkeep import why_grounded
from rules.engine.words import spaced
from rules.registry import Rules

HINTS = (
    "When I ping you, tap **Take turn**: every move shows its odds.",
    "Unsure? **Suggested** makes a sound move, and **Done** ends your turn.",
    "The ship named at the top of a picture is at its centre, facing up.",
)


def begin(context: Context, rules: Rules, key: str, party: Party, *notes: str) -> Reply:
    last = context.referee.store.games.id_in(context.caller.place.channel)
    result = quick_play.start(context.referee, context.caller, rules, key, party)
    reply = following(result, _opening(result, context.access.obstacle, notes))
    # The fight that has given way may still owe its card.
    return replace(reply, follow_up=[*filter(None, [last]), *reply.follow_up])


def kept_ship(context: Context, typed: str, rules: str = "") -> Readied:
    """One of the caller's, which is free and fit to fly."""
    ship = Hangar(context.referee, context.caller, rules).ready(typed, context.departed)
    if not ship.kept:
        raise Illegal(f"{ship.design.name} is not a kept ship. Keep one at the end of a fight.")
    custody.require_free(context.referee.store, ship.kept)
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


def _opening(result: Committed, obstacle: str, notes: Sequence[str]) -> Reply:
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
        notice=obstacle and f"⚠ **I cannot ping anyone for their turn.** {obstacle}",
        tells_of=viewpoint.game,
    )


@tap("play_joined")
def join(context: Context, game: int) -> Reply:
    return announce(quick_play.join(context.viewpoint(game)))


@tap("played")
def play_again(context: Context, game: int, key: str) -> Reply:
    viewpoint = context.viewpoint(game, ended_too=True)
    if key not in quick_play.ladder(viewpoint.rules):
        raise Illegal("That scenario is no longer bundled. /play offers the present ones.")
    party, notes = Party(quick_play.friends_in(viewpoint)), []
    if name := quick_play.kept_in(viewpoint):
        try:
            party = party._replace(ship=kept_ship(context, name, viewpoint.rules.key))
        except Refusal:
            notes.append(f"{safe(name)} cannot fly now, and stays behind. /ship repair says why.")
    return begin(context, viewpoint.rules, key, party, *notes)
