"""/ship: getting into a battle, and out of it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from bot.chat.commands.options import CALLSIGN, DESIGN, MY_SHIP, NAME, SEAT, SHIP, SIDE, my_ships
from bot.chat.context import Context
from bot.chat.declare import slash
from bot.chat.messages.crewing import welcome
from bot.chat.messages.result import announce
from bot.chat.reply import Reply
from bot.present.text import safe
from bot.referee import seating
from bot.referee.campaign import crewing, dock
from bot.referee.campaign.dock import Dock
from bot.referee.hangar import Hangar
from rules.engine.errors import Refusal
from rules.engine.scenario.arrivals import Arrival
from rules.engine.state.battle import PLAYERS_SIDE


@slash(
    "ship launch",
    "Bring a ship into this battle, with you as its pilot or with its kept crew",
    DESIGN,
    CALLSIGN,
    SIDE,
    NAME,
)
def launch(context: Context, ship: str, side: str = PLAYERS_SIDE, **named: str) -> Reply:
    viewpoint = context.viewpoint()
    hangar = Hangar(context.referee, context.caller, viewpoint.battle.rules)
    arrival = Arrival.model_validate({"side": side, **named})
    return announce(seating.launch(viewpoint, hangar.ready(ship, context.departed), arrival))


@slash("ship board", "Take a seat on a ship in this battle", SHIP, SEAT)
def board(context: Context, ship: str, seat: str = "") -> Reply:
    result = seating.board(context.viewpoint(), ship, seat)
    return welcome(announce(result), result.viewpoint)


def _my_seats(context: Context) -> Mapping[str, str]:
    with suppress(Refusal):
        return {**my_ships(context), **dock.names(context.referee, context.caller)}
    return dock.names(context.referee, context.caller)


@slash(
    "ship leave",
    "Give up your seat, in this battle or in a kept ship's crew",
    replace(MY_SHIP, complete=_my_seats),
)
def leave(context: Context, ship: str = "") -> Reply:
    referee, caller = context.referee, context.caller
    running = referee.store.games.rules_in(caller.place.channel)
    berth = Dock.mine_called(referee, caller, ship)
    if ship and not (running or berth) and dock.names(referee, caller):
        berth = Dock.named(referee, caller, ship)
    if not berth or (running and berth.kept.in_play):
        return announce(seating.leave(context.viewpoint(), ship))
    crewing.leave(berth)
    owning = " You own it until you hand it over with /ship crew." if berth.keeper.owner else ""
    return Reply(f"You have left the crew of **{safe(berth.kept.name)}**.{owning}")
