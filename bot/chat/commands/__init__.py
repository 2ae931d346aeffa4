"""The slash commands. Importing a module declares its commands."""

from bot.chat.commands import (
    actions,
    battle,
    general,
    gm,
    hangar,
    initiative,
    me,
    overrides,
    queued,
    seats,
)

__all__ = [
    "actions",
    "battle",
    "general",
    "gm",
    "hangar",
    "initiative",
    "me",
    "overrides",
    "queued",
    "seats",
]

GROUPS = {
    "battle": "Start, look at and end this channel's battle",
    "initiative": "Call, roll and close initiative",
    "crew": "Act for your ship from your seat",
    "orders": "Tell your ship what to do when you are not there",
    "ship": "Your hangar, and your seat in a battle",
    "me": "Your characters and settings",
    "gm": "The game master's commands",
}
"""Descriptions. A group that a rule set brings gets a plain one."""

IN_PRIVATE_TOO = ("me", "help")
