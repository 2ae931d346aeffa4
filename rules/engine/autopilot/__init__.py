"""The autopilot: a rule set's candidate turns, weighed by a tactic and held to legal moves.

It works from the ship's own view and the rules' odds, and never sees the battle's dice.
"""

from rules.engine.autopilot.allowance import STEP_ALLOWANCE, is_spent
from rules.engine.autopilot.choosing import suggest
from rules.engine.autopilot.flying import Halt, fly, fly_as_shown
from rules.engine.autopilot.ordered import obey
from rules.engine.autopilot.proposing import Plan, as_if_due, plans, propose, rehearse

__all__ = [
    "STEP_ALLOWANCE",
    "Halt",
    "Plan",
    "as_if_due",
    "fly",
    "fly_as_shown",
    "is_spent",
    "obey",
    "plans",
    "propose",
    "rehearse",
    "suggest",
]
