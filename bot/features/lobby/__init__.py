"""Before round 1: starting a battle, taking seats and rolling initiative."""

HELP_PAGE = "players"
