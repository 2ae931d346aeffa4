"""A ship as a file: its design, its art, and a retired ship's damage and log."""

import zlib
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from bot.jobs import uploads
from bot.ui.reply import Document
from rules.engine.errors import Malformed
from rules.engine.model import Frozen
from rules.engine.state.design import Design
from rules.importing import ship_file
from rules.importing.ship_file import file_name
from storage.art import Bearer
from storage.kept import Keeper, LogLine
from storage.store import Store

MAX_LINES = 2000
"""A file has the latest lines of a longer log."""
MAX_BYTES = 1_500_000
"""Of all a file's annexes, unpacked. Packed and as text, that fits in a ship file."""
DAMAGED = (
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


def document(design: Design, annex: Annex) -> Document:
    packed = b"" if annex == Annex() else zlib.compress(as_json(annex))
    # Discord matches an attachment to its place in a message by a name in ASCII.
    name = file_name(design) if file_name(design).isascii() else "ship.toml"
    return Document(name, ship_file.write_ship(design, packed).encode())


def as_json(model: Frozen) -> bytes:
    return model.model_dump_json(exclude_defaults=True).encode()


def with_art(store: Store, bearer: Bearer | None) -> Annex:
    image = store.art.on(bearer) if bearer else None
    return Annex(art=image.content) if image else Annex()


def read_annexes(text: str) -> list[Annex]:
    """One for each ship. Its art is an upload like any other."""
    annexes, room = [], MAX_BYTES
    try:
        for packed in ship_file.annexes(text):
            unpacked = zlib.decompressobj().decompress(packed, max(room, 1)) if packed else b"{}"
            annex, room = Annex.model_validate_json(unpacked), room - len(packed and unpacked)
            annexes.append(annex.but(art=uploads.token(annex.art)) if annex.art else annex)
    except (ValueError, zlib.error):
        raise Malformed(DAMAGED) from None
    return annexes
