"""Tapping the real panels of a `Club`, with no Discord."""

from bot.ui.context import Context
from bot.ui.declare import run_tap
from bot.ui.reply import Menu


class Panel:
    """A reply as one person reads and taps it."""

    def __init__(self, club, user, reply):
        self.club, self.user = club, user
        self.text = "\n".join(filter(None, (reply.text, reply.caption)))
        rows = [row for row in reply.rows if not isinstance(row, Menu)]
        self.buttons = {button.label: button.tap for row in rows for button in row}
        self.menus = {row.prompt: row for row in reply.rows if isinstance(row, Menu)}

    @classmethod
    def of(cls, club, user, command="turn", /, **options):
        return cls(club, user, club.command(user, command, **options))

    def options(self, prompt):
        return {entry.label: entry for entry in self.menus[prompt].entries}

    def tap(self, label):
        return self.run(self.buttons[label])

    def pick(self, prompt, label):
        return self.run(self.menus[prompt].tap, self.options(prompt)[label].value)

    def run(self, tap, *picked):
        club = self.club
        reply = run_tap(Context(club.referee, club.caller(self.user)), tap, *picked)
        club.deliver(club.game.id)
        return Panel(club, self.user, reply)

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"{self.text}\n{list(self.buttons)} {list(self.menus)}"


def keep_best(club, user):
    """Open the cockpit, and take its best plan."""
    panel = Panel.of(club, user).tap("Whole turn")
    return panel.tap("Confirm") if "Confirm" in panel.buttons else panel
