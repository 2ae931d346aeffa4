"""The commands that stand alone."""

import secrets
from dataclasses import replace

from bot.chat.commands.options import MAX_NARRATION, MY_SHIP, SAY, visible_ships
from bot.chat.context import Context
from bot.chat.declare import Option, OptionType, slash, tap
from bot.chat.messages import lookups, screen
from bot.chat.messages.parts import paged
from bot.chat.messages.result import announce
from bot.chat.reply import Menu, Reply, entries
from bot.present import rolls
from bot.present.help import topics
from bot.present.text import safe
from bot.referee import acting, undoing
from bot.referee.acting import Visibility
from rules.engine.dice import formula
from rules.engine.dice.roller import Roller
from rules.engine.dice.rolls import rolled
from rules.engine.errors import Illegal
from rules.engine.model import one_line
from rules.engine.state.names import match

_TOPICS = {key: title for key, (title, _) in topics().items()}
_AUDIENCES = {
    Visibility.PUBLIC.value: "everyone",
    Visibility.ME_AND_GM.value: "me and the GM",
    Visibility.GM_ONLY.value: "the GM alone",
}


@slash("turn", "Open your cockpit: what you can do now, with the odds", MY_SHIP)
def turn(context: Context, ship: str = "") -> Reply:
    return screen.panel(context, context.viewpoint(), ship)


@slash("done", "End your turn", MY_SHIP, SAY)
def done(context: Context, ship: str = "", say: str = "") -> Reply:
    return announce(acting.done(context.viewpoint(), ship, say))


@slash(
    "scope",
    "Show where every ship lies, as a picture and in words",
    Option("ship", "Seen from which ship, if not yours", complete=visible_ships),
    Option("share", "Show it to the channel", OptionType.FLAG),
)
def scope(context: Context, ship: str = "", share: bool = False) -> Reply:
    return lookups.scope(context.viewpoint(ended_too=True), ship, share=share)


@slash(
    "undo",
    "Take back your last move, or as GM anyone's",
    Option("redo", "GM: take back the last undo", OptionType.FLAG),
)
def undo(context: Context, redo: bool = False) -> Reply:
    return announce((undoing.redo if redo else undoing.undo)(context.viewpoint()))


@slash(
    "roll",
    "Roll any dice",
    Option(
        "dice",
        "Such as d20+5, 6d10x2, 2d20kh1 or 4d6dl1 # a reason",
        required=True,
        high=MAX_NARRATION,
    ),
    Option("reason", "What it is for", high=MAX_NARRATION),
    Option("visible", "Who sees it", choices=_AUDIENCES),
)
def roll(context: Context, dice: str, reason: str = "", visible: str = Visibility.PUBLIC) -> Reply:
    dice, _, comment = dice.partition("#")
    reason = ": ".join(filter(None, (reason.strip(), comment.strip())))[:MAX_NARRATION]
    notation, audience = str(formula.parse(dice.strip())), Visibility(visible)
    game = context.referee.store.games.in_channel(context.caller.place.channel)
    if game and not game.table.ended:
        if audience is Visibility.GM_ONLY and not game.table.gms:
            raise Illegal("This fight has no GM, so nobody would see that roll.")
        return announce(acting.roll(context.viewpoint(), notation, reason, audience))
    if audience is Visibility.GM_ONLY:
        raise Illegal("There is no battle here, and so no GM to roll for. Use /battle start.")
    roller = Roller(secrets.token_hex(), loaded=context.referee.dice)
    breakdown = rolls.breakdown(rolled(roller, notation, secretly=True))
    return Reply(
        f"{safe(one_line(reason)) or 'Roll'}: {breakdown}", public=audience is Visibility.PUBLIC
    )


@slash(
    "help",
    "How to play, and the rules",
    Option("topic", "What about", complete=lambda _: _TOPICS),
)
def help_(context: Context, topic: str = "start") -> Reply:
    return show_help.handler(context, 0, match(topic, _TOPICS, "topic"))


@tap("helped")
def show_help(_context: Context, page: int, topic: str) -> Reply:
    reply = paged(topics()[topic][1], page, lambda to: show_help.id(to, topic))
    return replace(
        reply, rows=[*reply.rows, Menu("Other topics…", show_help.id(0), entries(_TOPICS))]
    )
