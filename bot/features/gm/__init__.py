"""Running the table: the GM screen, overrides and settings."""
