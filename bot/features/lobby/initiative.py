"""/initiative"""

from dataclasses import replace

from bot.features.lobby import rolling
from bot.features.lobby.board import new_board
from bot.present import cards
from bot.present.text import MESSAGE, fit, mention, small
from bot.referee.scheduling import delivery
from bot.ui.context import Context
from bot.ui.declare import GuildRole, Option, OptionType, slash, tap
from bot.ui.links import Link
from bot.ui.notifying import notes
from bot.ui.options import MOD, MY_SHIP, SAY
from bot.ui.panels import GM_SCREEN
from bot.ui.reply import Reply
from bot.ui.result import announce
from bot.ui.who import Who

_MOST_PINGED, _ROOM_FOR_SHIPS = 20, 700
"""A message that pings is plain, and so half as long as others."""


@GM_SCREEN.button("Let players roll", "Asks everyone for their own initiative roll")
@tap(Link.CALL_INITIATIVE, Who.GM)
@slash(
    "initiative call",
    "GM: ask everyone to roll",
    Who.GM,
    Option("role", "A role to ping", OptionType.ROLE),
)
def call(context: Context, *, role: GuildRole | None = None) -> Reply:
    result = rolling.call_initiative(context.viewpoint)
    viewpoint = result.viewpoint
    theirs = [wait for wait in viewpoint.table.waits if wait.person != viewpoint.me.id]
    awake = delivery.to_notify(viewpoint, theirs)[0][:_MOST_PINGED]
    roles = [role.id] if role and role.pingable else []
    lines = [" ".join([*(f"<@&{number}>" for number in roles), *map(mention, awake)])]
    if role and not roles:
        lines.append(small("I cannot ping that role. A moderator can let anyone mention it."))
    board = new_board(result, *filter(None, lines), room=_ROOM_FOR_SHIPS)
    told = notes(viewpoint, theirs)
    return replace(board, users=awake, roles=roles, plain=bool(awake or roles), notes=told)


@slash("initiative roll", "Roll initiative for your ships", Who.CREW, MY_SHIP, MOD, SAY)
def roll(context: Context, ship: str = "", mod: int = 0, say: str = "") -> Reply:
    return announce(rolling.roll_initiative(context.viewpoint, ship, mod, say))


@slash("initiative show", "The order of play", Who.ONLOOKER)
def show(context: Context) -> Reply:
    seen = context.viewpoint.seen
    lines = [cards.heading(seen), *cards.order_of_play(seen)]
    return Reply(fit(lines, MESSAGE, "/battle status has the rest."))
