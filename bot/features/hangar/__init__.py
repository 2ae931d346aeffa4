"""A person's own ships: importing, editing, sharing and art."""

from bot.ui.panels import Panel

HELP_PAGE = "ships"
PANEL = Panel("As you import, edit or delete a ship", HELP_PAGE)
