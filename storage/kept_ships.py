"""Reading and writing kept ships and their logs."""

from collections.abc import Sequence
from typing import Any, TypeVar

from sqlmodel import Session, col, delete, or_, select, update

from rules.engine.state.names import fold
from rules.engine.state.ship import Ship
from rules.registry import RULE_SETS
from storage.art import Bearer, pass_to_kept, spare_own_copies
from storage.database import Storing
from storage.errors import Conflict, Repeated
from storage.kept import (
    Deeds,
    Keeper,
    KeptName,
    KeptShip,
    KeptToSave,
    LogEntry,
    LogLine,
    Reversible,
    Totals,
)
from storage.packing import as_json, pack_battle, unpack_battle
from storage.tables import ArtRow, EntryRow, KeeperRow, KeptRow, PersonRow, TallyRow

P = TypeVar("P", Keeper, Deeds)

_BELONGS = or_(~col(KeeperRow.guest), KeeperRow.gm)


class KeptShips(Storing):
    def names(self, guild: int, person: int) -> list[KeptName]:
        """Those that belong to a person on one server."""
        query = select(KeptRow.id, KeptRow.name, KeptRow.rules).join(KeeperRow)
        theirs = query.where(KeptRow.guild == guild, KeeperRow.person == person, _BELONGS)
        with self.database.session() as session:
            return sorted(KeptName(*row) for row in session.exec(theirs))

    def by_id(self, guild: int, number: int) -> KeptShip | None:
        return self._one(guild=guild, id=number)

    def named(self, guild: int, name: str) -> KeptShip | None:
        return self._one(guild=guild, key=fold(name))

    def _one(self, **which: object) -> KeptShip | None:
        with self.database.session() as session:
            row = session.exec(select(KeptRow).filter_by(**which)).first()
            return _kept(row) if row else None

    def save(self, change: KeptToSave, request: str | None = None) -> None:
        """Write a change between fights, if nobody has written since the ship was loaded."""
        with self.database.session() as session:
            if request and session.exec(select(EntryRow.id).filter_by(request=request)).first():
                raise Repeated
            write(session, change, request)

    def save_keepers(self, kept: KeptShip) -> None:
        """A change of people alone, which leaves the log and any battle's hold as they are."""
        with self.database.session() as session:
            _write_ship(session, kept)

    def restore(self, kept: KeptShip, log: Sequence[LogLine], art: bytes) -> None:
        """Bring back one that was retired."""
        with self.database.session() as session:
            kept = _write_ship(session, kept)
            session.add_all([_entry_row(session, kept, line) for line in log])
            if art:
                session.add(ArtRow(kept=kept.id, owner=kept.owner.person, image=art))

    def log(self, kept: KeptShip) -> list[LogLine]:
        """Oldest first."""
        return [LogLine(_entry(row), list(map(_deeds, row.tallies))) for row in self._entries(kept)]

    def reversible(self, kept: KeptShip, number: int = 0) -> Reversible | None:
        """That entry, or else the latest that can be taken back."""
        rows = self._entries(kept)
        for row in reversed(rows):
            if row.before and number in (0, row.id):
                since = [_entry(later).occasion for later in rows if later.id > row.id]
                return Reversible(row.id, _entry(row), _unpack(kept.rules, row.before), since)
        return None

    def _entries(self, kept: KeptShip) -> Sequence[EntryRow]:
        query = select(EntryRow).filter_by(kept=kept.id).order_by(col(EntryRow.id))
        with self.database.session() as session:
            return session.exec(query).all()

    def delete(self, kept: KeptShip) -> None:
        unchanged = delete(KeptRow).filter_by(id=kept.id, version=kept.version)
        with self.database.session() as session:
            spare_own_copies(session, Bearer(kept=kept.id))
            if not session.exec(unchanged).rowcount:
                raise Conflict


def write(session: Session, change: KeptToSave, request: str | None = None) -> None:
    """Within the caller's transaction."""
    kept = _write_ship(session, change.kept)
    its_battles = {"kept": kept.id, "battle": kept.battle}
    if change.launched:
        session.exec(update(EntryRow).filter_by(**its_battles).values(battle=None))
    elif kept.battle:
        # A battle that goes on loses its entry, and one that ends again has only the new one.
        session.exec(delete(EntryRow).filter_by(**its_battles))
    if change.undone:
        session.exec(delete(EntryRow).filter_by(id=change.undone))
    if change.entry:
        row = _entry_row(session, kept, LogLine(change.entry, change.tallies))
        row.request, row.before = request, _pack(change.before) if change.before else None
        session.add(row)
    if change.art:
        pass_to_kept(session, change.art, kept.id)


def delete_ownerless(session: Session, leaving: int) -> None:
    """Delete the ships that belong to nobody but this person."""
    theirs = col(KeptRow.id).in_(select(KeeperRow.kept).filter_by(person=leaving))
    others = select(KeeperRow).where(KeeperRow.kept == KeptRow.id, KeeperRow.person != leaving)
    session.exec(delete(KeptRow).where(theirs, ~others.where(_BELONGS).exists()))


def _kept(row: KeptRow) -> KeptShip:
    keepers = tuple(Keeper(**keeper.model_dump(exclude={"kept"})) for keeper in row.keepers)
    ship, in_play = _unpack(row.rules, row.state), row.in_play and row.battle is not None
    kept = KeptShip(row.guild, ship, keepers, row.battle, in_play, row.id, row.version)
    return kept.owned_by(kept.owner.person) if keepers else kept


def _entry(row: EntryRow) -> LogEntry:
    return LogEntry.model_validate_json(row.content)


def _deeds(row: TallyRow) -> Deeds:
    return Deeds(row.person, row.character, Totals.model_validate_json(row.totals))


def _pack(ship: Ship) -> bytes:
    """A ship is stored alone in a battle, which is the format that migrations know."""
    rules = ship.design.rules
    return pack_battle(RULE_SETS[rules].battle_type(rules=rules).adding(ship, []))


def _unpack(rules: str, packed: bytes) -> Ship:
    [ship] = unpack_battle(rules, packed).ships.values()
    return ship


def _write_ship(session: Session, kept: KeptShip) -> KeptShip:
    """With its keepers. A new one comes back with its id."""
    state: dict[str, Any] = {
        "version": kept.version + 1,
        "battle": kept.battle,
        "in_play": kept.in_play,
        "state": _pack(kept.ship),
    }
    if not kept.id:
        row = KeptRow(
            guild=kept.guild, key=fold(kept.name), name=kept.name, rules=kept.rules, **state
        )
        session.add(row)
        session.flush()
        kept = kept._replace(id=row.id)
    elif not session.exec(
        update(KeptRow).filter_by(id=kept.id, version=kept.version).values(state)
    ).rowcount:
        raise Conflict
    session.exec(delete(KeeperRow).filter_by(kept=kept.id))
    session.add_all(KeeperRow(kept=kept.id, **k._asdict()) for k in _known(session, kept.keepers))
    return kept


def _entry_row(session: Session, kept: KeptShip, line: LogLine) -> EntryRow:
    tallies = [
        TallyRow(person=person, character=character, totals=as_json(totals))
        for person, character, totals in _known(session, line.tallies)
    ]
    return EntryRow(kept=kept.id, battle=kept.battle, content=as_json(line.entry), tallies=tallies)


def _known(session: Session, records: Sequence[P]) -> list[P]:
    """Whoever has been forgotten meanwhile is left out."""
    return [record for record in records if session.get(PersonRow, record.person)]
