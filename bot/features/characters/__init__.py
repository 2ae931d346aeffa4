"""A person's characters."""
