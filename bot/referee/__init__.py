"""What features share: the viewpoint, permissions, the one commit path and scheduling."""
