"""Hangars: each person's own ships, and those that others share with a server."""

from collections.abc import Sequence

from sqlmodel import delete, select, update

from rules.engine.state.design import Design
from rules.engine.state.names import fold
from storage.art import Bearer, spare_own_copies
from storage.database import Storing
from storage.packing import pack_design, unpack_design
from storage.records import HangarShip
from storage.servers import ensure_server
from storage.tables import ShareRow, ShipRow


class Hangars(Storing):
    def ships_of(self, person: int, guild: int) -> list[HangarShip]:
        """A person's own ships, and then those shared with this server."""
        ships = select(ShipRow.id, ShipRow.owner, ShipRow.name, ShipRow.rules)
        with self.database.session() as session:
            own = session.exec(ships.where(ShipRow.owner == person)).all()
            here = session.exec(ships.join(ShareRow).where(ShareRow.guild == guild)).all()
        shared = set(here)
        return [HangarShip(*ship, ship in shared) for ship in dict.fromkeys((*own, *here))]

    def design(self, stored_ship: HangarShip) -> Design:
        with self.database.session() as session:
            row = session.get_one(ShipRow, stored_ship.id)
        return unpack_design(row.rules, row.design)

    def save(self, owner: int, designs: Sequence[tuple[Design, HangarShip | None]]) -> None:
        """Store all of these or none, each as a new ship or in place of a stored one."""
        rows = [(_row(owner, design), replaced) for design, replaced in designs]
        with self.database.session() as session:
            for row, replaced in rows:
                if replaced:
                    old = update(ShipRow).filter_by(id=replaced.id, owner=owner)
                    session.exec(old.values(row.model_dump(exclude={"id"})))
            session.add_all(row for row, replaced in rows if not replaced)

    def share(self, stored_ship: HangarShip, guild: int, *, shared: bool) -> None:
        with self.database.session() as session:
            if shared:
                ensure_server(session, guild)
                session.merge(ShareRow(guild=guild, ship=stored_ship.id))
            else:
                session.exec(delete(ShareRow).filter_by(guild=guild, ship=stored_ship.id))

    def delete(self, stored_ship: HangarShip) -> None:
        with self.database.session() as session:
            spare_own_copies(session, Bearer(ship=stored_ship.id))
            session.exec(delete(ShipRow).filter_by(id=stored_ship.id))


def _row(owner: int, design: Design) -> ShipRow:
    name, packed = design.name, pack_design(design)
    return ShipRow(owner=owner, key=fold(name), name=name, rules=design.rules, design=packed)
