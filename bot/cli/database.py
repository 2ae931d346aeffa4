"""What is wrong with the database, in words that a host can act on."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from sqlalchemy.exc import DBAPIError

from bot.config import Config
from bot.errors import HostError, missing_extra
from storage.database import OLDEST_SQLITE
from storage.errors import TooNew, Unavailable


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise HostError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and I need "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later. Use a newer Python or system."
        )


def require_driver(config: Config) -> None:
    if config.sqlite_file:
        require_sqlite()
    elif not find_spec("psycopg"):
        raise missing_extra("PostgreSQL", "postgres")


@contextmanager
def explained_database_errors(config: Config) -> Iterator[None]:
    """Raises `HostError` for a missing or old driver, and for what the database raises."""
    require_driver(config)
    try:
        yield
    except TooNew as error:
        raise HostError(f"{config.database_name}: {error}") from None
    except (Unavailable, DBAPIError, sqlite3.Error) as error:
        cause = config.redact(str(error.orig if isinstance(error, DBAPIError) else error))
        raise HostError(
            f"I cannot use the database ({config.database_name}): {cause.strip()}\n"
            "Check DATABASE_URL, and that this user may write there."
        ) from None
