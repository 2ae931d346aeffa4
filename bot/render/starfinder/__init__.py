"""The drawing for Starfinder."""
