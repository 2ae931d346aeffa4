"""What has happened: recaps, the victory card, replays and exports."""

HELP_PAGE = "campaign"
