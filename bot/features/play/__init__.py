"""A fight against the bot, with no GM."""

from bot.ui.panels import Panel

HELP_PAGE = "players"
PANEL = Panel("In a fight with no GM", HELP_PAGE)
