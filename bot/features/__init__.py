"""A folder for each thing that a user would name. Importing this declares every command and tap."""

from importlib import import_module
from pkgutil import walk_packages

for _module in walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)

GROUPS = {
    "battle": "Start, look at and end this channel's battle",
    "initiative": "Roll initiative, and start round 1",
    "crew": "Act for your ship from your seat",
    "station": "Work your station aboard a Star Wars ship",
    "mate": "The chief mate's actions aboard a Starfinder ship",
    "magic": "The magic officer's actions aboard a Starfinder ship",
    "assist": "Actions open to any of a Starfinder crew",
    "scenario": "GM: objectives, objects, terrain, triggers and actions of your own",
    "orders": "Tell your ship what to do when you are not there",
    "ship": "Your hangar, and your seat in a battle",
    "me": "Your characters and settings",
    "gm": "The game master's commands",
}
"""Descriptions. A group that a rule set brings gets a plain one."""

IN_PRIVATE_TOO = ("me", "help")
