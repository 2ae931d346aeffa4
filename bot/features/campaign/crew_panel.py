"""A kept ship's people: who they are, and the taps that change that."""

from collections.abc import Callable

from bot.features.campaign import crewing
from bot.features.campaign.dock import Dock
from bot.features.campaign.keepers import KEEPER, OWNER, OWNER_OR_GM, dock_of
from bot.present.text import mention, safe, small
from bot.referee import kept_ships
from bot.referee.viewpoint import Viewpoint
from bot.ui import hooks
from bot.ui.context import Context
from bot.ui.declare import tap
from bot.ui.reply import MENU_OPTIONS, Button, ButtonStyle, Menu, MenuEntry, Reply, Row
from rules.engine.words import spaced
from storage.kept import Keeper


def named(context: Context, person: int) -> str:
    found = context.referee.store.people.by_ids([person]).get(person)
    return mention(found.discord_id) if found else "someone"


def _standing(keeper: Keeper) -> str:
    parts = {"owner": keeper.owner, "GM": keeper.gm, "guest": keeper.guest}
    return ", ".join(
        word for word, held in {**parts, spaced(keeper.seat): keeper.seat}.items() if held
    )


def panel(context: Context, dock: Dock) -> Reply:
    """A menu cannot show a mention, so the people are numbered."""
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
            return [(note, Button("Make crew", admit.id(kept.id, me)))]
    return []


def _changed(context: Context, dock: Dock, person: int, news: str) -> Reply:
    text = f"{named(context, person)} {news} **{safe(dock.kept.name)}**."
    return Reply(text, public=not dock.present.is_secret)


@tap("crew_panel", KEEPER)
def open_panel(context: Context, ship: int) -> Reply:
    return panel(context, dock_of(context, ship))


@tap("crew_admitted", OWNER_OR_GM)
def admit(context: Context, ship: int, person: int) -> Reply:
    crewing.admit(dock := dock_of(context, ship), person)
    return _changed(context, dock, person, "is now one of the crew of")


@tap("crew_dismissed", OWNER)
def dismiss(context: Context, ship: int, person: int) -> Reply:
    crewing.dismiss(dock := dock_of(context, ship), person)
    return _changed(context, dock, person, "no longer has a part in")


@tap("heir_picked", OWNER)
def offer(context: Context, ship: int, person: int) -> Reply:
    crewing.heir_to(dock := dock_of(context, ship), person)
    return Reply(
        f"Hand **{safe(dock.kept.name)}** over to {named(context, person)}? Only they can then"
        " retire it, change its art or give it back.",
        [[Button("Hand it over", hand_over.id(ship, person), ButtonStyle.DANGER)]],
    )


@tap("handed_over", OWNER)
def hand_over(context: Context, ship: int, person: int) -> Reply:
    crewing.hand_over(dock := dock_of(context, ship), person)
    return _changed(context, dock, person, "now owns")
