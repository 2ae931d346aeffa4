"""What a ship's file carries besides its design: its art, and a retired ship's damage and log."""

import hmac
import re
import secrets
import zlib
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import ConfigDict, Field, ValidationError

from bot import uploads
from bot.referee.campaign import keeping, wear
from bot.referee.campaign.dock import Dock
from bot.referee.referee import Caller, Referee
from rules import shipfile
from rules.engine.errors import Malformed
from rules.engine.model import Frozen
from rules.engine.state.design import Design
from rules.engine.state.ship import Ship
from rules.registry import RULE_SETS
from storage.art import Bearer
from storage.kept import Keeper, KeptShip, LogLine
from storage.store import Store

MAX_LINES = 2000
"""A file has the latest lines of a longer log."""
_MAX_BYTES = 1_500_000
"""Of all a file's annexes, unpacked. Packed and as text, that fits in a ship file."""
_LATEST_MOMENT = 2**33
_SEALING_KEY = "ship files"
_DAMAGED = (
    "The lines that begin with #~ are damaged or cut short. Send the file as I gave it,"
    " or delete those lines to import the figures alone."
)


class RetiredShip(Frozen):
    """A retired ship."""

    ship: dict[str, Any]
    keepers: Annotated[tuple[Keeper, ...], Field(max_length=100)]
    log: Annotated[tuple[LogLine, ...], Field(max_length=MAX_LINES)]
    seal: str = ""
    """Shows that I wrote it on this server, without which its people's numbers mean nothing."""


class Annex(Frozen):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    art: bytes = b""
    record: RetiredShip | None = None


def written(design: Design, annex: Annex) -> str:
    packed = b"" if annex == Annex() else zlib.compress(_as_json(annex))
    return shipfile.write_ship(design, packed)


def _as_json(model: Frozen) -> bytes:
    return model.model_dump_json(exclude_defaults=True).encode()


def with_art(store: Store, bearer: Bearer | None) -> Annex:
    image = store.art.on(bearer) if bearer else None
    return Annex(art=image.content) if image else Annex()


def of_kept(store: Store, kept: KeptShip) -> Annex:
    """All that restores it."""
    ship = kept.ship.model_dump(mode="json", exclude_defaults=True)
    annex, log = with_art(store, Bearer(kept=kept.id)), store.kept.log(kept)[-MAX_LINES:]
    while True:
        record = RetiredShip(ship=ship, keepers=kept.keepers, log=tuple(log))
        annex = annex.but(record=record.but(seal=_seal(store, kept.guild, record)))
        if len(_as_json(annex)) <= _MAX_BYTES:
            return annex
        log = log[len(log) // 10 + 1 :]


def _seal(store: Store, guild: int, record: RetiredShip) -> str:
    if not (key := store.settings.get(_SEALING_KEY)):
        store.settings.put(_SEALING_KEY, key := secrets.token_hex())
    return hmac.new(f"{key} {guild}".encode(), _as_json(record.but(seal="")), "sha256").hexdigest()


def read_annexes(text: str) -> list[Annex]:
    """One for each ship. Its art is an upload like any other."""
    annexes, room = [], _MAX_BYTES
    try:
        for packed in shipfile.annexes(text):
            unpacked = zlib.decompressobj().decompress(packed, max(room, 1)) if packed else b"{}"
            annex, room = Annex.model_validate_json(unpacked), room - len(packed and unpacked)
            annexes.append(annex.but(art=uploads.token(annex.art)) if annex.art else annex)
    except (ValueError, zlib.error):
        raise Malformed(_DAMAGED) from None
    return annexes


def restore(
    referee: Referee, caller: Caller, design: Design, record: RetiredShip, art: bytes
) -> Dock:
    """It is the caller's. Its crew and their totals come back on the server that it left."""
    store, guild = referee.store, caller.place.guild
    ship = _retired_ship(design, record)
    keeping.require_room(store, guild, store.people.find(caller.user).id)
    keeping.require_unused(store, guild, design.rules, design.name, "/ship import")
    sealed = hmac.compare_digest(record.seal.encode(), _seal(store, guild, record).encode())
    kept = KeptShip(guild, ship, record.keepers if sealed else ())
    kept = kept.owned_by(store.people.enrol(caller.user).id)
    # Figures that were changed in the file are a refit.
    kept = wear.bearing(kept, wear.worn(kept), None if design == ship.design else design)
    log: Sequence[LogLine] = record.log if sealed else [LogLine(line.entry) for line in record.log]
    store.kept.restore(kept, log, art)
    return Dock.named(referee, caller, design.name)


def _retired_ship(design: Design, record: RetiredShip) -> Ship:
    rules = RULE_SETS[design.rules]
    try:
        battle = rules.battle_type.model_validate({"rules": rules.key, "ships": {"": record.ship}})
    except ValidationError:
        raise Malformed(_DAMAGED) from None
    ship: Ship = battle.ships[""]
    dated = all(0 <= line.entry.at < _LATEST_MOMENT for line in record.log)
    if not (dated and re.fullmatch(r"[A-Z0-9]{1,3}", ship.callsign)):
        raise Malformed(_DAMAGED)
    return ship.but(name=design.name, design=ship.design.but(name=design.name))
