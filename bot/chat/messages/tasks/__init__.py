"""The GM's commands, filled in by tapping: a menu for each option, and then one form."""
