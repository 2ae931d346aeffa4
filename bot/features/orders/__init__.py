"""Planning a turn ahead."""
