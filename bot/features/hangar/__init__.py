"""A person's own ships: importing, editing, sharing and art."""
