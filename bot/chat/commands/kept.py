"""/ship: the ship that a crew keeps from battle to battle."""

from dataclasses import replace

from bot.chat.commands.options import SHIP
from bot.chat.context import Context
from bot.chat.declare import Option, OptionType, slash, tap
from bot.chat.messages import crewing, kept, logbook
from bot.chat.messages.ship_files import document
from bot.chat.reply import Button, ButtonStyle, Document, Reply
from bot.present.text import safe
from bot.referee import ship_files
from bot.referee.campaign import dock, keeping
from bot.referee.campaign.dock import Dock

_KEPT = Option(
    "ship",
    "One of your kept ships",
    required=True,
    complete=lambda context: dock.names(context.referee, context.caller),
)


def _dock(context: Context, ship: str) -> Dock:
    return Dock.named(context.referee, context.caller, ship)


@slash(
    "ship keep",
    "Keep a ship of this battle, with its crew and damage, for the battles to come",
    replace(SHIP, about="Which ship, if not yours", required=False),
    Option("name", "What to call it from now on"),
)
def keep(context: Context, ship: str = "", name: str = "") -> Reply:
    viewpoint = context.viewpoint(ended_too=True)
    return kept.keep(viewpoint, keeping.chosen(viewpoint, ship), name)


@slash("ship repair", "Repair, rearm and rest a kept ship between fights", _KEPT)
def repair(context: Context, ship: str) -> Reply:
    return kept.opened(_dock(context, ship))


@slash("ship log", "A kept ship's battles, kills and refits, and its crew's totals", _KEPT)
def log(context: Context, ship: str) -> Reply:
    return logbook.log(context, _dock(context, ship))


@slash("ship recall", "Get a kept ship back from a battle that will not be finished", _KEPT)
def recall(context: Context, ship: str) -> Reply:
    berth = _dock(context, ship)
    berth.recall()
    text = f"**{safe(berth.kept.name)} is recalled.** That battle goes on with a copy of it."
    return Reply(text, public=not berth.kept.is_secret)


_CHANGES = {"crew": crewing.admit, "owner": crewing.offer, "off": crewing.dismiss}


@slash(
    "ship crew",
    "A kept ship's owner, crew and guests",
    _KEPT,
    Option("player", "Whose place to change", OptionType.USER),
    Option(
        "place",
        "Crew, unless you say",
        choices={"crew": "Crew", "owner": "Owner", "off": "Off the ship"},
    ),
)
def crew(context: Context, ship: str, player: int = 0, place: str = "crew") -> Reply:
    berth = _dock(context, ship)
    if not player:
        return crewing.panel(context, berth)
    person = context.referee.store.people.find(player)
    return _CHANGES[place].handler(context, berth.kept.id, person.id)


@slash("ship retire", "Delete a kept ship, with its art and log", _KEPT)
def retire(context: Context, ship: str) -> Reply:
    berth = _dock(context, ship)
    berth.require_retirable()
    return Reply(
        f"Delete **{safe(berth.kept.name)}**, with its art and log, for the whole crew?"
        " This file restores it, through /ship import.",
        [[Button("Retire it", confirm_retirement.id(berth.kept.id), ButtonStyle.DANGER)]],
        document=_whole(context, berth),
    )


def _whole(context: Context, berth: Dock) -> Document:
    return document(berth.kept.ship.design, ship_files.of_kept(context.referee.store, berth.kept))


@tap("retired")
def confirm_retirement(context: Context, ship: int) -> Reply:
    berth = Dock.by_id(context.referee, context.caller, ship)
    berth.require_retirable()
    file, news = _whole(context, berth), f"**{safe(berth.kept.name)} is retired.**"
    berth.retire()
    return Reply(
        f"{news} Save this file: /ship import brings the ship back from it.",
        document=file,
        replace=True,
        postscripts=[] if berth.kept.is_secret else [Reply(news, public=True)],
    )
