"""/ship: the ship that a crew keeps from battle to battle."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from bot.features.campaign import crew_panel, crewing, keeping, offer, repairs, ships_log
from bot.features.campaign.dock import Dock
from bot.features.campaign.keepers import KEEPER, KEPT_SHIP, dock_of
from bot.present.text import safe
from bot.referee import kept_ships, seating
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash
from bot.ui.options import MY_SHIP, SHIP, my_ships
from bot.ui.reply import Reply
from bot.ui.result import announce
from bot.ui.who import Who
from rules.engine.errors import Refusal


@slash(
    "ship keep",
    "Keep a ship of this battle, with its crew and damage, for the battles to come",
    Who.VETERAN,
    replace(SHIP, about="Which ship, if not yours", required=False),
    Option("name", "What to call it from now on"),
)
def keep(context: Context, ship: str = "", name: str = "") -> Reply:
    viewpoint = context.viewpoint
    return offer.keep(viewpoint, keeping.chosen(viewpoint, ship), name)


@slash("ship repair", "Repair, rearm and rest a kept ship between fights", KEEPER, KEPT_SHIP)
def repair(context: Context, ship: str) -> Reply:
    return repairs.opened(dock_of(context, ship))


@slash(
    "ship log", "A kept ship's battles, kills and refits, and its crew's totals", KEEPER, KEPT_SHIP
)
def log(context: Context, ship: str) -> Reply:
    return ships_log.log(context, dock_of(context, ship))


@slash(
    "ship recall", "Get a kept ship back from a battle that will not be finished", KEEPER, KEPT_SHIP
)
def recall(context: Context, ship: str) -> Reply:
    berth = dock_of(context, ship)
    berth.recall()
    text = f"**{safe(berth.kept.name)} is recalled.** That battle goes on with a copy of it."
    return Reply(text, public=not berth.kept.is_secret)


_CHANGES = {"crew": crew_panel.admit, "owner": crew_panel.offer, "off": crew_panel.dismiss}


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
    berth = dock_of(context, ship)
    if not player:
        return crew_panel.panel(context, berth)
    person = context.referee.store.people.find(player)
    return _CHANGES[place].run(context, berth.kept.id, person.id)


def _my_seats(context: Context) -> Mapping[str, str]:
    with suppress(Refusal):
        return {**my_ships(context), **kept_ships.names(context.referee, context.caller)}
    return kept_ships.names(context.referee, context.caller)


@slash(
    "ship leave",
    "Give up your seat, in this battle or in a kept ship's crew",
    Who.ANYONE,
    replace(MY_SHIP, complete=_my_seats),
)
def leave(context: Context, ship: str = "") -> Reply:
    referee, caller = context.referee, context.caller
    running = referee.store.games.rules_in(caller.place.channel)
    berth = Dock.mine_called(referee, caller, ship)
    if ship and not (running or berth) and kept_ships.names(referee, caller):
        berth = Dock.named(referee, caller, ship)
    if not berth or (running and berth.kept.in_play):
        return announce(seating.leave(context.viewpoint, ship))
    crewing.leave(berth)
    owning = " You own it until you hand it over with /ship crew." if berth.keeper.owner else ""
    return Reply(f"You have left the crew of **{safe(berth.kept.name)}**.{owning}")
