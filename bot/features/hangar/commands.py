"""/ship: the hangar."""

from collections.abc import Mapping

from bot.features.hangar import PANEL, editing
from bot.present import cards
from bot.present.text import MESSAGE, fit, safe, small
from bot.referee.hangar import Listing, Source
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash, tap
from bot.ui.links import KEPT
from bot.ui.options import hangar_ships
from bot.ui.paging import paged
from bot.ui.reply import ButtonStyle, Reply
from bot.ui.ship_files import document, with_art
from bot.ui.who import Who
from rules.engine.model import MAX_NAME, one_line
from rules.engine.state.design import Design
from rules.engine.state.names import fold
from rules.registry import RULE_SETS
from storage.art import Bearer
from storage.kept import KeptName
from storage.records import HangarShip


def _own_ships(context: Context) -> Mapping[str, str]:
    listings = context.hangar().listings.items()
    return {key: listing.label for key, listing in listings if listing.source is Source.OWN}


def _own_and_kept_ships(context: Context) -> Mapping[str, str]:
    listings = context.hangar().listings.items()
    return {key: listing.label for key, listing in listings if listing.is_mine}


_MINE = Option("ship", "One of your own or kept ships", required=True, complete=_own_and_kept_ships)
_ANY = Option("ship", "A bundled ship, or one of yours", required=True, complete=hangar_ships)
_OWN = Option("ship", "One of your ships", required=True, complete=_own_ships)
_HEADINGS = {Source.KEPT: "Kept", Source.OWN: "Yours", Source.SHARED: "Shared here"}


def _card(design: Design, *more: str) -> Reply:
    return Reply(fit([*more, *cards.design(design)], MESSAGE, "/ship export has the rest."))


@slash(
    "ship new",
    "Make your own copy of any ship",
    Who.ANYONE,
    _ANY,
    Option("name", "The copy's name"),
)
def new(context: Context, ship: str, name: str = "") -> Reply:
    hangar = context.hangar()
    design = hangar.design(hangar.find(ship).stored)
    (kept,) = hangar.keep([design.but(name=one_line(name or f"My {design.name}")[:MAX_NAME])])
    return _card(kept, "This is now in your hangar. Change it with /ship edit.")


@slash("ship edit", "Change the figures, weapons or crew of one of your ships", Who.ANYONE, _MINE)
def edit(context: Context, ship: str) -> Reply:
    hangar = context.hangar()
    if isinstance(kept := hangar.find(ship).stored, KeptName):
        return editing.show_ship.run(context, f"{KEPT}{kept.id}")
    stored_ship = hangar.own(ship)
    return editing.panel(stored_ship.id, hangar.design(stored_ship))


@slash("ship show", "Show a ship's figures", Who.ANYONE, _ANY)
def show(context: Context, ship: str) -> Reply:
    hangar = context.hangar()
    return _card(hangar.design(hangar.find(ship).stored))


def _line(listing: Listing) -> str:
    stored = listing.stored
    note = stored.summary() if isinstance(stored, Design) else RULE_SETS[listing.rules].title
    shared = isinstance(stored, HangarShip) and stored.shared and listing.source is Source.OWN
    return f"- **{safe(listing.name)}** · {safe(note)}" + (" · shared" if shared else "")


@tap("listed", Who.ANYONE)
@slash("ship list", "Your ships, the bundled ones, and those shared here", Who.ANYONE)
def show_list(context: Context, page: int = 0) -> Reply:
    sections: dict[str, list[str]] = {}
    for listing in context.hangar().listings.values():
        bundled = f"Bundled: {RULE_SETS[listing.rules].title}"
        heading = _HEADINGS.get(listing.source, bundled)
        sections.setdefault(heading, []).append(_line(listing))
    lines = [line for heading, ships in sections.items() for line in (f"### {heading}", *ships)]
    return paged([*lines, small("/ship import adds your own.")], page, show_list.id)


@slash("ship export", "Save a ship as a file that you can edit and import", Who.ANYONE, _ANY)
def export(context: Context, ship: str) -> Reply:
    hangar = context.hangar()
    listing = hangar.find(ship)
    design, art = hangar.design(listing.stored), hangar.own_art(listing)
    file = document(design, with_art(context.store, art))
    return Reply(f"**{safe(design.name)}**", document=file)


@slash(
    "ship share",
    "Let everyone on this server use one of your ships",
    Who.ANYONE,
    _OWN,
    Option("shared", "False makes it private again", OptionType.FLAG),
)
def share(context: Context, ship: str, shared: bool = True) -> Reply:
    hangar = context.hangar()
    stored_ship = hangar.own(ship)
    hangar.share(stored_ship, shared=shared)
    state = "shared with this server" if shared else "private here"
    return Reply(f"**{safe(stored_ship.name)}** is {state}.")


@slash("ship delete", "Delete one of your ships", Who.ANYONE, _OWN)
def delete(context: Context, ship: str) -> Reply:
    stored_ship = context.hangar().own(ship)
    if fold(ship) == fold(stored_ship.name):
        return confirm_deletion.run(context, stored_ship.id)
    return Reply(
        f"Delete **{safe(stored_ship.name)}** from your hangar? You get a file that restores it.",
        [[confirm_deletion.button(stored_ship.id)]],
    )


@PANEL.button("Delete it", "Deletes it, and gives you a file that restores it", ButtonStyle.DANGER)
@tap("ship_deleted", Who.ANYONE)
def confirm_deletion(context: Context, ship: int) -> Reply:
    hangar = context.hangar()
    stored_ship = hangar.own_by_id(ship)
    file = document(hangar.design(stored_ship), with_art(context.store, Bearer(ship=ship)))
    hangar.delete(stored_ship)
    text = f"**{safe(stored_ship.name)}** is deleted. Import this file if you want it back."
    return Reply(text, document=file, replace=True)
