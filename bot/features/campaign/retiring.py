"""Taking a kept ship out of a battle or out of service, and the file that brings it back."""

import hmac
import re
import secrets
from collections.abc import Sequence
from dataclasses import replace

from pydantic import ValidationError

from bot.features.campaign import PANEL, keeping, refits, repairs, wear
from bot.features.campaign.dock import KEEPER, KEPT_SHIP, OWNER, Dock, dock_of, own_dock
from bot.present.text import safe
from bot.referee.hangar import Clash
from bot.ui import hooks
from bot.ui.context import Context
from bot.ui.declare import slash, tap
from bot.ui.hooks import Arrived
from bot.ui.reply import ButtonStyle, Document, Reply
from bot.ui.ship_files import (
    DAMAGED,
    MAX_BYTES,
    MAX_LINES,
    Annex,
    RetiredShip,
    as_json,
    document,
    with_art,
)
from rules.engine.errors import Malformed
from rules.engine.state.design import Design
from rules.engine.state.ship import Ship
from rules.registry import RULE_SETS
from storage.art import Bearer
from storage.kept import KeptShip, LogLine
from storage.store import Store

_LATEST_MOMENT = 2**33
_SEALING_KEY = "ship files"


def _as_file(store: Store, kept: KeptShip) -> Document:
    """With all that restores it."""
    ship = kept.ship.model_dump(mode="json", exclude_defaults=True)
    annex, log = with_art(store, Bearer(kept=kept.id)), store.kept.log(kept)[-MAX_LINES:]
    while True:
        record = RetiredShip(ship=ship, keepers=kept.keepers, log=tuple(log))
        annex = annex.but(record=record.but(seal=_seal(store, kept.guild, record)))
        if len(as_json(annex)) <= MAX_BYTES:
            return document(kept.ship.design, annex)
        log = log[len(log) // 10 + 1 :]


def _seal(store: Store, guild: int, record: RetiredShip) -> str:
    if not (key := store.settings.get(_SEALING_KEY)):
        store.settings.put(_SEALING_KEY, key := secrets.token_hex())
    return hmac.new(f"{key} {guild}".encode(), as_json(record.but(seal="")), "sha256").hexdigest()


@hooks.SHIP_IMPORT.add
def take_in(context: Context, arrived: Arrived) -> list[Reply]:
    """A file refits a kept ship of its name, or else brings a retired one back."""
    design = arrived.reading.design
    dock = own_dock(context, design.name)
    if dock and arrived.clash is Clash.REPLACE:
        was = document(dock.kept.ship.design, Annex())
        return [replace(refits.refit(context, dock, design), document=was)]
    if dock and arrived.clash is not Clash.KEEP_BOTH:
        return [arrived.ask(refits.offer(dock, arrived.reading))]
    if (record := arrived.annex.record) and not dock:
        dock = _restore(context, design, record, arrived.annex.art)
        return [repairs.panel(dock, "**Back from retirement,** with its log.")]
    return []


def _restore(context: Context, design: Design, record: RetiredShip, art: bytes) -> Dock:
    """It is the caller's. Its crew and their totals come back on the server that it left."""
    store, guild = context.store, context.caller.place.guild
    ship = _retired_ship(design, record)
    keeping.require_room(store, guild, context.me.id)
    keeping.require_unused(store, guild, design.rules, design.name, "/ship import")
    sealed = hmac.compare_digest(record.seal.encode(), _seal(store, guild, record).encode())
    kept = KeptShip(guild, ship, record.keepers if sealed else ())
    kept = kept.owned_by(context.person(context.caller.user).id)
    # Figures that were changed in the file are a refit.
    kept = wear.bearing(kept, wear.worn(kept), None if design == ship.design else design)
    log: Sequence[LogLine] = record.log if sealed else [LogLine(line.entry) for line in record.log]
    store.kept.restore(kept, log, art)
    return dock_of(context, design.name)


def _retired_ship(design: Design, record: RetiredShip) -> Ship:
    rules = RULE_SETS[design.rules]
    try:
        battle = rules.battle_type.model_validate({"rules": rules.key, "ships": {"": record.ship}})
    except ValidationError:
        raise Malformed(DAMAGED) from None
    ship: Ship = battle.ships[""]
    dated = all(0 <= line.entry.at < _LATEST_MOMENT for line in record.log)
    if not (dated and re.fullmatch(r"[A-Z0-9]{1,3}", ship.callsign)):
        raise Malformed(DAMAGED)
    return ship.but(name=design.name, design=ship.design.but(name=design.name))


@slash("ship retire", "Delete a kept ship, with its art and log", OWNER, KEPT_SHIP)
def retire(context: Context, ship: str) -> Reply:
    dock = dock_of(context, ship)
    dock.require_free()
    return Reply(
        f"Delete **{safe(dock.kept.name)}**, with its art and log, for the whole crew?"
        " This file restores it, through /ship import.",
        [[confirm_retirement.button(dock.kept.id)]],
        document=_as_file(context.store, dock.kept),
    )


@PANEL.button("Retire it", "Deletes it, and gives you a file that restores it", ButtonStyle.DANGER)
@tap("retired", OWNER)
def confirm_retirement(context: Context, ship: int) -> Reply:
    dock = dock_of(context, ship)
    dock.require_free()
    file, news = _as_file(context.store, dock.kept), f"**{safe(dock.kept.name)} is retired.**"
    context.store.kept.delete(dock.kept)
    return Reply(
        f"{news} Save this file: /ship import brings the ship back from it.",
        document=file,
        replace=True,
        postscripts=[] if dock.kept.is_secret else [Reply(news, public=True)],
    )


@slash(
    "ship recall", "Get a kept ship back from a battle that will not be finished", KEEPER, KEPT_SHIP
)
def recall(context: Context, ship: str) -> Reply:
    dock = dock_of(context, ship)
    dock.recall()
    text = f"**{safe(dock.kept.name)} is recalled.** That battle goes on with a copy of it."
    return Reply(text, public=not dock.kept.is_secret)
