"""The connection: SQLite or PostgreSQL, transactions, and migrating at start-up."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, QueuePool, event, exc, make_url
from sqlalchemy.orm.exc import StaleDataError
from sqlmodel import Session, create_engine

from storage.errors import Conflict, TooNew, Unavailable

BUSY_SECONDS = 5
OLDEST_SQLITE = (3, 35)
"""The first with RETURNING."""
_MIGRATION_LOCK = "SET LOCAL lock_timeout = 0; SELECT pg_advisory_xact_lock(1463898704)"


class Database:
    def __init__(self, url: str) -> None:
        self.engine = _engine(url)

    @property
    def is_sqlite(self) -> bool:
        return self.engine.dialect.name == "sqlite"

    @contextmanager
    def session(self) -> Iterator[Session]:
        """All or nothing. Never nest two: SQLite's one connection would wait for itself."""
        with _as_our_errors(), Session(self.engine, expire_on_commit=False) as session:
            yield session
            session.commit()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """As `session`, for work on the schema, which has no rows."""
        with _as_our_errors(), self.engine.begin() as connection:
            yield connection

    def migrate(self) -> None:
        """Bring the schema up to date. Of two processes that start together, one waits."""
        with self.transaction() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else _MIGRATION_LOCK)
            upgrade(connection)
        # This pragma never waits for a lock. Whoever holds it is migrating, and comes here next.
        with suppress(Unavailable):
            self._pragma("journal_mode=WAL")

    def scrub(self) -> None:
        """Empty SQLite's write-ahead log, where deleted rows would linger."""
        self._pragma("wal_checkpoint(TRUNCATE)")

    def _pragma(self, pragma: str) -> None:
        if self.is_sqlite:
            with self.transaction() as connection:
                connection.exec_driver_sql(f"PRAGMA {pragma}")

    def close(self) -> None:
        self.engine.dispose()


class Storing:
    """One of the stores that share a database."""

    def __init__(self, database: Database) -> None:
        self.database = database


def revision_of(connection: Connection) -> str | None:
    """The last migration that a database has had."""
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision not in {None, *_revisions()}:
        raise TooNew("A newer release wrote this database. Upgrade; nothing was changed.")
    return revision


def upgrade(connection: Connection, revision: str | None = None) -> None:
    """To the latest revision, unless one is named, within the caller's transaction."""
    revision = revision or _revisions()[0]
    if revision_of(connection) != revision:
        command.upgrade(_config(connection=connection), revision)


@cache
def _revisions() -> list[str]:
    """The latest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def _config(**attributes: object) -> Config:
    config = Config(attributes=attributes)
    config.set_main_option("script_location", "storage:migrations")
    return config


@contextmanager
def _as_our_errors() -> Iterator[None]:
    try:
        yield
    except (exc.IntegrityError, StaleDataError) as error:
        raise Conflict from error
    except exc.ProgrammingError:
        raise
    except exc.DatabaseError as error:
        raise Unavailable(str(error.orig)) from error
    except exc.TimeoutError as error:
        raise Unavailable("database is locked") from error


def _engine(address: str) -> Engine:
    url = make_url(address)
    if url.get_backend_name() in ("postgres", "postgresql"):
        # A pooler may lend each transaction another connection, so nothing is left on one:
        # no prepared statement, and no setting.
        engine = create_engine(
            url.set(drivername="postgresql+psycopg"),
            pool_pre_ping=True,
            hide_parameters=True,
            connect_args={"prepare_threshold": None},
        )
        event.listen(engine, "begin", _limit_waiting)
        return engine
    # SQLite has one writer. Threads that queue for one connection wake at once; in its busy
    # handler they would sleep.
    engine = create_engine(
        url,
        poolclass=QueuePool,
        pool_size=1,
        max_overflow=0,
        pool_timeout=2 * BUSY_SECONDS,
        hide_parameters=True,
        connect_args={"timeout": BUSY_SECONDS, "check_same_thread": False},
    )
    event.listen(engine, "connect", _make_safe)
    return engine


def _limit_waiting(connection: Connection) -> None:
    connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{BUSY_SECONDS}s'")


def _make_safe(connection: sqlite3.Connection, _record: Any) -> None:
    # A step is some 3 KB, so pages of the usual 4 KB would each hold one and waste the rest.
    connection.executescript(
        "PRAGMA page_size=1024;"
        "PRAGMA foreign_keys=ON; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
    )
