"""The opening of a fight against the bot."""

from bot.chat.context import Context
from bot.chat.declare import tap
from bot.chat.messages.parts import namer, seals
from bot.chat.messages.pictures import picture
from bot.chat.messages.result import announce, following
from bot.chat.reply import Button, ButtonStyle, Reply
from bot.present.export import seal_line
from bot.present.text import safe, small
from bot.referee import quick_play
from bot.referee.commit import Committed
from rules.engine.errors import Illegal
from rules.engine.state.names import title
from rules.registry import Rules

HINTS = (
    "When I ping you, tap **Take turn**: every move shows its odds.",
    "Unsure? **Suggested** makes a sound move, and **Done** ends your turn.",
    "The ship named at the top of a picture is at its centre, facing up.",
)


def begin(context: Context, rules: Rules, key: str) -> Reply:
    result = quick_play.start(context.referee, context.caller, rules, key)
    return following(result, _opening(result, context.access.obstacle))


def _opening(result: Committed, obstacle: str) -> Reply:
    me, viewpoint = result.viewpoint.me.id, result.viewpoint.public
    seen = viewpoint.seen
    ship = next(ship for ship in seen.ships.values() if ship.aboard(me))
    lines = [
        f"### {safe(seen.name)}",
        safe(seen.briefing),
        *(f"**Objective:** {safe(line)}" for line in seen.progress()),
        f"{namer(viewpoint)(me)} flies **{safe(title(ship))}**. "
        "I fly the rest, until friends tap **Join**.",
        *(f"{number}. {hint}" for number, hint in enumerate(HINTS, 1)),
        "",
        small(f"{viewpoint.rules.title} · {seal_line(seals(viewpoint)[0])}"),
    ]
    return Reply(
        "\n".join(lines),
        [[Button("Join", join.id(viewpoint.game.id), ButtonStyle.MAIN)]],
        picture(viewpoint, ship.callsign),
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
    return begin(context, viewpoint.rules, key)
