"""Copying a whole database into an empty one, between SQLite and PostgreSQL in either direction."""

import time
from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection, MetaData, Row, Table, exc, func, select, text
from sqlmodel import SQLModel

from storage import database
from storage.database import Database, revision_of, upgrade
from storage.errors import NotCopied

Progress = Callable[[str, int, int], None]
"""Told a table's name, how many of its rows are written, and how many it has."""

_ROWS_AT_ONCE = 500
_OTHERS_CONNECTED = text(
    "SELECT count(*) FROM pg_stat_get_activity(NULL) JOIN pg_database ON oid = datid"
    " WHERE datname = current_database() AND usesysid IS NOT NULL AND pid <> pg_backend_pid()"
)


def copy_database(source: Database, target: Database, progress: Progress) -> None:
    """In one transaction. The source is only read: an older release's is migrated in the copy."""
    with source.transaction() as reading:
        _have_alone(reading, "source")
        if not (revision := revision_of(reading)):
            raise NotCopied("The source is not a Starship Referee database.")
        with target.transaction() as writing:
            _have_alone(writing, "target")
            _clear(writing)
            upgrade(writing, revision)
            for table in _tables(writing):
                _copy_rows(reading, writing, table, progress)
                if table.autoincrement_column is not None:
                    _set_last_id(writing, table.name, _last_id(reading, table.name))
            upgrade(writing)


def _is_sqlite(connection: Connection) -> bool:
    return connection.dialect.name == "sqlite"


def _tables(connection: Connection) -> list[Table]:
    """Each comes after those that it refers to."""
    (schema := MetaData()).reflect(connection)
    return [table for table in schema.sorted_tables if table.name != "alembic_version"]


def _have_alone(connection: Connection, which: str) -> None:
    """A running bot keeps a connection open. One that starts from now on cannot write."""
    in_use = NotCopied(f"The {which} is in use. Stop the bot and whatever else is connected to it.")
    if _is_sqlite(connection):
        connection.exec_driver_sql("PRAGMA locking_mode=EXCLUSIVE")
        try:
            connection.exec_driver_sql("BEGIN EXCLUSIVE")
        except exc.OperationalError as error:
            raise in_use if "locked" in str(error.orig) else error from None
        return
    deadline = time.monotonic() + database.BUSY_SECONDS
    while connection.scalar(_OTHERS_CONNECTED):
        if time.monotonic() > deadline:
            raise in_use
        time.sleep(0.05)
        connection.execute(select(func.pg_stat_clear_snapshot()))
    for table in _tables(connection):
        if table.name in SQLModel.metadata.tables:
            connection.exec_driver_sql(f'LOCK TABLE "{table.name}" IN EXCLUSIVE MODE')


def _clear(target: Connection) -> None:
    """Our own tables count as empty while they have no rows."""
    tables = _tables(target)
    for table in tables:
        if table.name not in SQLModel.metadata.tables or _count(target, table):
            raise NotCopied(f"The target is not empty: see its table {table.name}.")
    for table in reversed(tables):
        table.drop(target)
    target.exec_driver_sql("DROP TABLE IF EXISTS alembic_version")


def _count(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()


def _copy_rows(source: Connection, target: Connection, table: Table, progress: Progress) -> None:
    total, done, written = _count(source, table), 0, 0
    for rows in _batches(source, table):
        target.execute(table.insert(), [row._asdict() for row in rows])
        done, written = done + len(rows), written + _checksum(rows)
        progress(table.name, done, total)
    if written != sum(map(_checksum, _batches(target, table))):
        raise NotCopied(f"The table {table.name} did not read back as it was written.")


def _batches(connection: Connection, table: Table) -> Iterator[Sequence[Row[Any]]]:
    """A row that refers to another of its table comes after those that do not."""
    refers = (key.parent.is_not(None) for key in table.foreign_keys if key.references(table))
    query = select(table).order_by(*refers).execution_options(yield_per=_ROWS_AT_ONCE)
    with connection.execute(query) as rows:
        yield from rows.partitions()


def _checksum(rows: Sequence[Row[Any]]) -> int:
    """The same in whatever order they come."""
    return sum(int.from_bytes(sha256(repr(tuple(row)).encode()).digest()) for row in rows)


def _last_id(connection: Connection, table: str) -> int | None:
    """It may be a deleted row's, which snapshots and posted buttons still hold."""
    query = (
        "SELECT seq FROM sqlite_sequence WHERE name = :table"
        if _is_sqlite(connection)
        else "SELECT pg_sequence_last_value(pg_get_serial_sequence(:table, 'id'))"
    )
    return connection.execute(text(query), {"table": table}).scalar_one_or_none()


def _set_last_id(connection: Connection, table: str, last: int | None) -> None:
    statements = (
        [
            "DELETE FROM sqlite_sequence WHERE name = :table",
            "INSERT INTO sqlite_sequence VALUES (:table, :last)",
        ]
        if _is_sqlite(connection)
        else ["SELECT setval(pg_get_serial_sequence(:table, 'id'), :last)"]
    )
    for statement in statements if last else ():
        connection.execute(text(statement), {"table": table, "last": last})
