"""Hangars: each person's own ships, and those that others share with a server."""

from collections.abc import Sequence

from sqlalchemy import bindparam, delete, insert, literal, select, union_all, update

from rules.engine.model import FORMAT
from rules.engine.state.design import Design
from rules.engine.state.names import fold
from storage.art import Bearer, spare_own_copies
from storage.database import Database
from storage.packing import pack, unpack_design
from storage.records import HangarShip
from storage.servers import ensure_server
from storage.tables import SHARE, SHIP

_HANGAR_SHIP = (SHIP.c.id, SHIP.c.owner, SHIP.c.name, SHIP.c.rules)
_HERE = (SHARE.c.ship == SHIP.c.id) & (SHARE.c.guild == bindparam("server"))
_MINE = SHIP.c.owner == bindparam("person")
_VISIBLE = union_all(
    select(*_HANGAR_SHIP, SHARE.c.ship.is_not(None)).outerjoin(SHARE, _HERE).where(_MINE),
    select(*_HANGAR_SHIP, literal(True)).join(SHARE, _HERE).where(~_MINE),
)
_REPLACE = update(SHIP).where(SHIP.c.id == bindparam("old"))


class Hangars:
    def __init__(self, database: Database) -> None:
        self._database = database

    def ships_of(self, person: int, guild: int) -> list[HangarShip]:
        """A person's own ships, and those shared with this server."""
        with self._database.transaction() as connection:
            rows = connection.execute(_VISIBLE, {"person": person, "server": guild}).all()
        return list(map(HangarShip._make, rows))

    def design(self, stored_ship: HangarShip) -> Design:
        with self._database.transaction() as connection:
            packed = connection.execute(
                select(SHIP.c.design).filter_by(id=stored_ship.id)
            ).scalar_one()
        return unpack_design(stored_ship.rules, packed)

    def save(self, owner: int, designs: Sequence[tuple[Design, HangarShip | None]]) -> None:
        """Store all of these or none, each as a new ship or in place of a stored one."""
        new = [_row(owner, design) for design, replaced in designs if not replaced]
        changed = [{**_row(owner, design), "old": old.id} for design, old in designs if old]
        with self._database.transaction() as connection:
            if changed:
                connection.execute(_REPLACE.filter_by(owner=owner), changed)
            if new:
                connection.execute(insert(SHIP), new)

    def share(self, stored_ship: HangarShip, guild: int, *, shared: bool) -> None:
        with self._database.transaction() as connection:
            connection.execute(delete(SHARE).filter_by(ship=stored_ship.id, guild=guild))
            if shared:
                ensure_server(connection, guild)
                connection.execute(insert(SHARE).values(ship=stored_ship.id, guild=guild))

    def delete(self, stored_ship: HangarShip) -> None:
        with self._database.transaction() as connection:
            spare_own_copies(connection, Bearer(ship=stored_ship.id))
            connection.execute(delete(SHIP).filter_by(id=stored_ship.id))


def _row(owner: int, design: Design) -> dict[str, object]:
    names = {"key": fold(design.name), "name": design.name, "rules": design.rules}
    return {**names, "owner": owner, "format": FORMAT, "design": pack(design)}
