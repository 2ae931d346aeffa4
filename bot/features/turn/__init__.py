"""Taking a turn: its call, the cockpit, and a command for each action."""

HELP_PAGE = "players"
