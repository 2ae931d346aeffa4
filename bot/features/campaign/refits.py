"""A kept ship's refit, and telling its owner of what someone else has changed."""

from collections.abc import Sequence

from bot.features.campaign.crew import named
from bot.features.campaign.dock import KEEPER, Dock, dock_of
from bot.present.text import MESSAGE, fit, mention, safe
from bot.ui import hooks
from bot.ui.context import Context
from bot.ui.declare import tap
from bot.ui.hooks import Berth
from bot.ui.reply import Button, Reply
from rules.engine.errors import Illegal
from rules.engine.state.design import Design
from rules.importing.reading import Reading
from storage.kept import LogEntry, Occasion


@hooks.KEPT_BERTH.fill
def berth(context: Context, ship: int) -> Berth:
    """Each change that the ship editor makes is a refit."""
    dock = dock_of(context, ship)
    dock.require_free()

    def save(design: Design) -> tuple[Design, Sequence[Reply]]:
        if design.name != dock.kept.name:
            raise Illegal(f"A kept ship keeps its name, {dock.kept.name}. Nothing was changed.")
        return design, refit(context, dock, design).postscripts

    return Berth(dock.kept.ship.design, save)


def offer(dock: Dock, reading: Reading) -> str:
    heading = (
        f"**{safe(dock.kept.name)} is a kept ship.** Replace refits it. Nothing has changed yet."
    )
    return _with_changes(heading, dock.changes(reading.design), reading.notes)


def refit(context: Context, dock: Dock, design: Design) -> Reply:
    """Its postscript tells the channel of a refit that is not the owner's."""
    changes, name = dock.refit(design), safe(dock.kept.name)
    heading = f"**{name} is refitted.** Its crew, art, damage and log are as before."
    posts = []
    if changes is not None and not (dock.keeper.owner or dock.kept.is_secret):
        owner = named(context, dock.kept.owner.person)
        news = f"{mention(dock.me.discord_id)} has refitted {owner}'s **{name}**."
        posts = [Reply(_with_changes(news, changes), [take_back_buttons(dock)], public=True)]
    return Reply(_with_changes(heading, changes or []), replace=True, postscripts=posts)


def _with_changes(heading: str, changes: Sequence[str], notes: Sequence[str] = ()) -> str:
    lines = [f"- {safe(change)}" for change in changes] or ["Every figure on its card is the same."]
    return fit(
        [heading, *lines, *(f"⚠ {safe(note)}" for note in notes)],
        MESSAGE,
        "/ship show has the rest.",
    )


def _deed(entry: LogEntry) -> str:
    return "refit" if entry.occasion is Occasion.REFIT else "stay in dock"


def take_back_buttons(dock: Dock) -> list[Button]:
    """For the latest change that was not the owner's."""
    if not (found := dock.reversible()):
        return []
    return [Button(f"Take back the {_deed(found.entry)}", take_back.id(dock.kept.id, found.id))]


@tap("ship_change_undone", KEEPER)
def take_back(context: Context, ship: int, entry: int) -> Reply:
    dock = dock_of(context, ship)
    deed, now = _deed(dock.take_back(entry)), dock_of(context, ship)
    return Reply(
        f"{mention(dock.me.discord_id)} takes back **{safe(now.kept.name)}**'s {deed}:"
        f" {safe(' · '.join(now.state))}",
        public=not now.kept.is_secret,
    )
