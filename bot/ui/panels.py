"""Declaring buttons: each on its tap, with the panel that has it, so that /help can explain it."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from bot.ui.declare import COMMANDS, TAPS, Tap
from bot.ui.reply import ButtonStyle

PANELS: list["Panel"] = []


class Panel:
    """A kind of message that has buttons, and the page of /help that tells of it."""

    def __init__(self, where: str, page: str, buttons: Mapping[str, str] = {}) -> None:
        self.where, self.page = where, page
        self.buttons = dict(buttons)
        """What each does, by its label."""
        PANELS.append(self)

    def button(
        self, label: str, about: str = "", style: ButtonStyle = ButtonStyle.PLAIN
    ) -> Callable[[Tap], Tap]:
        """Without `about`, it does what its command does. `Tap.button` draws a tap's topmost."""

        def declare(tap: Tap) -> Tap:
            commands = (each for each in COMMANDS.values() if each.handler is tap.handler)
            self.buttons[label] = about or next(commands).about
            TAPS[tap.name] = replace(tap, label=label, style=style)
            return TAPS[tap.name]

        return declare


# Several features have buttons on these.
BOARD = Panel("On a battle's first post", "players")
CALL = Panel("On a call or a result", "players")
COCKPIT = Panel("In your cockpit", "players")
FOR_THE_GM = Panel("In the channel, for the GM", "gm")
GM_SCREEN = Panel("On the GM screen", "gm")
PREPARE = Panel("Under Prepare", "scenarios")
VICTORY_CARD = Panel("On a victory card", "campaign")
SEVERAL = Panel(
    "On several panels",
    "start",
    {
        "Refresh": "Draws the panel again, as things stand now",
        "Confirm": "Goes ahead with what I have warned of",
        "Cancel": "Goes back, and does nothing",
        "Back": "Returns to the panel or page before",
    },
)
