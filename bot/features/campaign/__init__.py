"""The kept ship: one ship and crew through many battles."""
