"""The kept ship: one ship and crew through many battles."""

from bot.ui.panels import Panel

HELP_PAGE = "campaign"
PANEL = Panel(
    "For a kept ship",
    "campaign",
    {"Refit": "In /ship repair, changes its figures, weapons or crew"},
)
