"""A person's characters."""

from bot.ui.panels import Panel

HELP_PAGE = "players"
PANEL = Panel("In /me crew", HELP_PAGE)
