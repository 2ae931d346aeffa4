"""The turns that a Star Wars crew could take, scored from the odds."""
