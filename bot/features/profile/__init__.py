"""A person's settings, absence, and being forgotten."""

HELP_PAGE = "post"
