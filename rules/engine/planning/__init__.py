"""What a rule set declares its pilots with: candidate turns, tactics and the mission."""
