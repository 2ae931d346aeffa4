"""Keeping a ship by a tap at the end of its battle."""

from bot.features.campaign import keeping
from bot.features.campaign.repairs import open_panel
from bot.present.text import safe, small
from bot.referee import kept_ships
from bot.referee.viewpoint import Viewpoint
from bot.ui import hooks
from bot.ui.context import Context
from bot.ui.declare import tap
from bot.ui.paging import IN_A_ROW, in_rows
from bot.ui.reply import Button, Reply
from bot.ui.result import following
from bot.ui.telling import namer
from bot.ui.who import Who
from rules.engine.state.ship import Ship
from rules.engine.words import in_words, spaced


@hooks.VICTORY_CARD.add
def keep_buttons(viewpoint: Viewpoint) -> list[Button]:
    """For the end of a battle: to keep a ship, and to repair each that is kept."""
    game, crewed = viewpoint.game, [s for s in viewpoint.public.seen.ships.values() if s.people]
    found = [kept_ships.kept_as(viewpoint.store, game, ship) for ship in crewed]
    buttons = [Button("Keep this ship", keep_mine.id(game.id))] if None in found else []
    repairs = (Button(f"Repair {kept.name}", open_panel.id(kept.id)) for kept in found if kept)
    return [*buttons, *repairs][:2]


@tap("keep_ship", Who.VETERAN)
def keep_mine(context: Context) -> Reply:
    viewpoint = context.viewpoint
    ship, *others = ships = keeping.likely(viewpoint)
    if not others:
        return keep(viewpoint, ship)
    buttons = [Button(f"{s.callsign} {s.name}", keep_this.id(context.game, s.id)) for s in ships]
    return Reply("Which ship?", in_rows(buttons[: IN_A_ROW**2]))


@tap("keep_that_ship", Who.VETERAN)
def keep_this(context: Context, ship: int) -> Reply:
    viewpoint = context.viewpoint
    for found in viewpoint.battle.ships.values():
        if found.id == ship:
            return keep(viewpoint, found)
    return Reply("That ship is no longer in the battle.")


def keep(viewpoint: Viewpoint, ship: Ship, name: str = "") -> Reply:
    result, kept = keeping.keep(viewpoint, ship, name)
    who = namer(viewpoint)
    crew = [f"{safe(m.name) or who(m.person)} ({spaced(m.seat)})" for m in ship.people]
    lines = [
        f"**{safe(kept.name)} is kept**" + (f", with {in_words(crew)}." if crew else "."),
        f"{who(kept.owner.person)} owns it. Its crew and its damage go from battle to battle.",
        small("/ship launch flies it again, /ship repair mends it, /ship log tells its story."),
    ]
    return following(result, Reply("\n".join(lines), public=not (kept.is_secret or result.secret)))
