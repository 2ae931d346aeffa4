"""How to play, and the rules."""
