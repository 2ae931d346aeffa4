"""A person's settings, absence, and being forgotten."""
