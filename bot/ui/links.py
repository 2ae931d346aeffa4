"""The taps that lead into one feature from another, or into a panel from its own parts."""

from enum import StrEnum

from bot.ui.context import Context
from bot.ui.declare import TAPS, tap_id
from bot.ui.reply import Button, Reply

KEPT = "k"
"""Stands before a kept ship's number in the id of `EDIT_SHIP`."""


class Link(StrEnum):
    COCKPIT = "opened"
    TAKE_TURN = "take_turn"
    ANSWER = "answered"
    FINISH_TURN = "finished"
    STATUS = "status_page"
    SEATS = "seats"
    ROLL_INITIATIVE = "rolled_initiative"
    CALL_INITIATIVE = "initiative_called"
    OPENING_MOVE = "opened_with"
    BEGIN = "begun"
    SCREEN = "screened"
    RUN = "ran"
    SPARE = "spared"
    SPRING = "sprung"
    END_DECIDED = "ended"
    TAKE_BACK = "take_back"
    PREPARE = "prepare"
    ALLOW = "action_allowed"
    PLANNER = "planning"
    CHOOSE = "chose"
    SAY = "words_asked"
    UNDO = "undone"
    UNLEASH = "unleashed"
    EDIT_SHIP = "edit_ship"
    CHARACTER = "character_shown"
    IMPORT_CHARACTER = "character_asked"
    JOIN_FIGHT = "play_joined"
    SKIP_FRIEND = "friend_skipped"
    FORECAST = "forecast"
    RECAP = "recapped"
    ROLLS = "rolls"
    END = "ended_for_good"

    def id(self, *args: str | int) -> str:
        return tap_id(self, *args)

    def button(self, *args: str | int) -> Button:
        return TAPS[self].button(*args)

    def run(self, context: Context, *args: str | int) -> Reply:
        return TAPS[self].run(context, *args)
