"""Boarding by the abstract rules: parties, their attacks, and what officers do about them."""
