"""A kept ship's people: who they are, and making a guest crew, leaving and handing it over."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from bot.features.campaign import PANEL
from bot.features.campaign.dock import (
    KEEPER,
    KEPT_SHIP,
    OWNER,
    OWNER_OR_GM,
    Dock,
    dock_of,
    own_dock,
)
from bot.features.campaign.launching import without_seat
from bot.present.text import mention, safe, small
from bot.referee import kept_ships, seating
from bot.referee.viewpoint import Viewpoint
from bot.ui import hooks
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash, tap
from bot.ui.options import MY_SHIP, kept_names, my_ships
from bot.ui.reply import MENU_OPTIONS, Button, ButtonStyle, Menu, MenuEntry, Reply, Row
from bot.ui.result import announce
from bot.ui.who import Who
from rules.engine.errors import Illegal, Refusal
from rules.engine.words import spaced
from storage.kept import Keeper, KeptShip


def named(context: Context, person: int) -> str:
    found = context.numbered(person)
    return mention(found.discord_id) if found else "someone"


def _standing(keeper: Keeper) -> str:
    parts = {"owner": keeper.owner, "GM": keeper.gm, "guest": keeper.guest}
    return ", ".join(
        word for word, held in {**parts, spaced(keeper.seat): keeper.seat}.items() if held
    )


@PANEL.button("Crew", "Shows its owner, crew and guests")
@tap("crew_panel", KEEPER)
def open_panel(context: Context, ship: int) -> Reply:
    """A menu cannot show a mention, so the people are numbered."""
    dock = dock_of(context, ship)
    kept, me = dock.present, dock.keeper
    people = dict(enumerate(sorted(kept.keepers, key=lambda k: (not k.owner, k.guest)), 1))
    lines = [
        f"### {safe(kept.name)}",
        *(
            f"{n}. {named(context, k.person)} {safe(k.character)}".rstrip() + f" · {_standing(k)}"
            for n, k in people.items()
        ),
        small("Whoever boards is a guest, until the owner or the GM makes them crew."),
    ]

    def menu(prompt: str, tap_id: str, offered: Callable[[Keeper], bool]) -> Row:
        entries = [
            MenuEntry(str(k.person), f"{n}. {k.character or _standing(k)}")
            for n, k in people.items()
            if offered(k)
        ]
        return Menu(prompt, tap_id, entries[:MENU_OPTIONS]) if entries else []

    rows = [
        menu("Make crew…", admit.id(kept.id), lambda k: k.guest and (me.owner or me.gm)),
        menu("Put off the ship…", dismiss.id(kept.id), lambda k: me.owner and not k.owner),
        menu("Hand it over to…", offer.id(kept.id), lambda k: me.owner and not k.owner),
    ]
    return Reply("\n".join(lines), rows)


@hooks.BOARDING.add
def welcome(viewpoint: Viewpoint) -> list[tuple[str, Button]]:
    """If boarding has made someone a kept ship's guest."""
    me = viewpoint.me.id
    for ship in (ship for ship in viewpoint.public.seen.ships.values() if ship.aboard(me)):
        kept = kept_ships.in_play_as(viewpoint.store, viewpoint.game, ship)
        if kept and not (kept.keeper(me) or viewpoint.is_gm):
            who = "its owner or the GM" if viewpoint.table.gms else "its owner"
            note = small(f"A guest aboard {safe(kept.name)}, until {who} taps Make crew.")
            return [(note, admit.button(kept.id, me))]
    return []


def _listed(dock: Dock, person: int) -> Keeper:
    if not (keeper := dock.present.listed(person)):
        raise Illegal(f"They are not aboard {dock.kept.name}. They can /ship board it in a battle.")
    return keeper


def _heir(dock: Dock, person: int) -> Keeper:
    if (heir := _listed(dock, person)).owner:
        raise Illegal(f"{dock.kept.name} is yours already.")
    return heir


def _changed(context: Context, dock: Dock, kept: KeptShip, person: int, news: str) -> Reply:
    context.store.kept.save_keepers(kept)
    text = f"{named(context, person)} {news} **{safe(kept.name)}**."
    return Reply(text, public=not dock.present.is_secret)


@PANEL.button("Make crew", "Gives a guest a lasting place aboard")
@tap("crew_admitted", OWNER_OR_GM)
def admit(context: Context, ship: int, person: int) -> Reply:
    dock = dock_of(context, ship)
    if not (guest := _listed(dock, person)).guest:
        raise Illegal(f"They are no guest aboard {dock.kept.name}, so nothing was done.")
    kept = dock.kept.listing(guest._replace(guest=False))
    return _changed(context, dock, kept, person, "is now one of the crew of")


@tap("crew_dismissed", OWNER)
def dismiss(context: Context, ship: int, person: int) -> Reply:
    """Whoever is aboard in a running battle stays there as a guest."""
    dock = dock_of(context, ship)
    if _listed(dock, person).owner:
        raise Illegal(f"{dock.kept.name} is yours. Hand it over first, or /ship leave your seat.")
    kept = dock.kept.listing(Keeper(person))
    return _changed(context, dock, kept, person, "no longer has a part in")


@tap("heir_picked", OWNER)
def offer(context: Context, ship: int, person: int) -> Reply:
    _heir(dock := dock_of(context, ship), person)
    return Reply(
        f"Hand **{safe(dock.kept.name)}** over to {named(context, person)}? Only they can then"
        " retire it, change its art or give it back.",
        [[hand_over.button(ship, person)]],
    )


@PANEL.button("Hand it over", "Makes someone else its owner", ButtonStyle.DANGER)
@tap("handed_over", OWNER)
def hand_over(context: Context, ship: int, person: int) -> Reply:
    dock = dock_of(context, ship)
    kept = dock.kept.listing(_heir(dock, person)).owned_by(person)
    return _changed(context, dock, kept, person, "now owns")


_CHANGES = {"crew": admit, "owner": offer, "off": dismiss}


@slash(
    "ship crew",
    "A kept ship's owner, crew and guests",
    KEEPER,
    KEPT_SHIP,
    Option("player", "Whose place to change", OptionType.USER),
    Option(
        "place",
        "Crew, unless you say",
        choices={"crew": "Crew", "owner": "Owner", "off": "Off the ship"},
    ),
)
def crew(context: Context, ship: str, player: int = 0, place: str = "crew") -> Reply:
    dock = dock_of(context, ship)
    if not player:
        return open_panel.run(context, dock.kept.id)
    person = context.store.people.find(player)
    return _CHANGES[place].run(context, dock.kept.id, person.id)


def _my_seats(context: Context) -> Mapping[str, str]:
    with suppress(Refusal):
        return {**my_ships(context), **kept_names(context)}
    return kept_names(context)


@slash(
    "ship leave",
    "Give up your seat, in this battle or in a kept ship's crew",
    Who.ANYONE,
    replace(MY_SHIP, complete=_my_seats),
)
def leave(context: Context, ship: str = "") -> Reply:
    """A kept ship's owner gives up only the seat."""
    running, dock = context.running, own_dock(context, ship)
    if ship and not (running or dock) and kept_names(context):
        dock = dock_of(context, ship)
    if not dock or (running and dock.kept.in_play):
        return announce(seating.leave(context.viewpoint, ship))
    dock.require_free()
    if not dock.keeper.is_crew:
        raise Illegal(f"You are not in {dock.kept.name}'s crew.")
    context.store.kept.save_keepers(without_seat(dock.kept, dock.me.id))
    owning = " You own it until you hand it over with /ship crew." if dock.keeper.owner else ""
    return Reply(f"You have left the crew of **{safe(dock.kept.name)}**.{owning}")
