"""/initiative"""

from dataclasses import replace

from bot.chat.commands.options import MOD, MY_SHIP, SAY, SHIP
from bot.chat.context import Context
from bot.chat.declare import GuildRole, Option, OptionType, slash
from bot.chat.messages.board import new_board, round_one
from bot.chat.messages.result import announce
from bot.chat.reply import Reply
from bot.present import cards
from bot.present.text import MESSAGE, fit, mention, small
from bot.referee import gm_overrides, initiative
from bot.referee.scheduling import delivery
from rules.engine.turns.initiative import set_total

_MOST_PINGED, _ROOM_FOR_SHIPS = 20, 700
"""A message that pings is plain, and so half as long as others."""


@slash(
    "initiative call", "GM: ask everyone to roll", Option("role", "A role to ping", OptionType.ROLE)
)
def call(context: Context, role: GuildRole | None = None) -> Reply:
    result = initiative.call_initiative(context.viewpoint())
    viewpoint = result.viewpoint
    theirs = [wait for wait in viewpoint.table.waits if wait.person != viewpoint.me.id]
    awake = [person.discord_id for person in delivery.to_notify(viewpoint, theirs)[0]][
        :_MOST_PINGED
    ]
    roles = [role.id] if role and role.pingable else []
    lines = [" ".join([*(f"<@&{number}>" for number in roles), *map(mention, awake)])]
    if role and not roles:
        lines.append(small("I cannot ping that role. A moderator can let anyone mention it."))
    board = new_board(result, *filter(None, lines), room=_ROOM_FOR_SHIPS)
    return replace(board, users=awake, roles=roles, plain=bool(awake or roles))


@slash("initiative roll", "Roll initiative for your ships", MY_SHIP, MOD, SAY)
def roll(context: Context, ship: str = "", mod: int = 0, say: str = "") -> Reply:
    return announce(initiative.roll_initiative(context.viewpoint(), ship, mod, say))


@slash(
    "initiative set",
    "GM: give a ship its initiative",
    SHIP,
    Option("total", "Its total", OptionType.NUMBER, required=True, low=-99, high=999),
)
def set_(context: Context, ship: str, total: int) -> Reply:
    viewpoint = context.viewpoint()
    return announce(
        gm_overrides.override(viewpoint, ship, lambda play, s: set_total(play, s, total))
    )


@slash("initiative close", "GM: roll for whoever has not, and start round 1")
def close(context: Context) -> Reply:
    return round_one(initiative.close_initiative(context.viewpoint()))


@slash("initiative show", "The order of play")
def show(context: Context) -> Reply:
    seen = context.viewpoint().seen
    return Reply(
        fit(
            [cards.heading(seen), *cards.order_of_play(seen)],
            MESSAGE,
            "/battle status has the rest.",
        )
    )
