"""Keeping a ship copied its art. Each copy now goes with its original, if that has not gone yet."""

from hashlib import sha256

import sqlalchemy as sa

from storage.migrations.format3.stored import table_of

_HANGARS_THEN_KEPT = sa.text("SELECT id FROM art ORDER BY ship IS NULL, kept IS NULL, id")
_ART = sa.text("SELECT * FROM art WHERE id = :id")
_LINK = sa.text("UPDATE art SET original = :original WHERE id = :id")
_DELETE = sa.text("DELETE FROM art WHERE id = :id")
_TABLE = sa.text("SELECT table_state FROM battle WHERE id = :battle")
_SENDER_FLEW_WITH_IT = sa.text(
    "SELECT 1 FROM keeper WHERE kept = :kept AND person = :owner"
    " UNION SELECT 1 FROM seat WHERE person = :owner AND battle IN"
    " (SELECT battle FROM entry WHERE kept = :kept UNION SELECT battle FROM kept WHERE id = :kept)"
)


def link_copies_of_art(connection: sa.Connection) -> None:
    """A hangar's is the original, and otherwise a kept ship's is."""
    originals: dict[tuple[int, bytes], int] = {}
    for number in connection.scalars(_HANGARS_THEN_KEPT).all():
        art = connection.execute(_ART, {"id": number}).one()._asdict()
        key = art["owner"], sha256(art["image"]).digest()
        if key in originals and not art["ship"]:
            connection.execute(_LINK, {"original": originals[key], "id": number})
        elif _has_outlived_its_original(connection, art):
            connection.execute(_DELETE, {"id": number})
        elif not art["battle"]:
            originals.setdefault(key, number)


def _has_outlived_its_original(connection: sa.Connection, art: dict[str, int]) -> bool:
    """Asked of art that no hangar's ship and no other kept ship bears."""
    if art["kept"]:
        # Someone who never was in a battle with it can only have sent it to their hangar's ship.
        return not connection.scalar(_SENDER_FLEW_WITH_IT, art)
    if art["battle"]:
        # Its ship was kept, and has been retired or has lost this art since.
        return str(art["entrant"]) in table_of(connection.scalar(_TABLE, art)).get("kept", {})
    return False
