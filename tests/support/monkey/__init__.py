"""Seeded people who do everything in any order, and what must hold whatever they do."""
