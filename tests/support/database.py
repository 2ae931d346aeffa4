import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import make_url, select
from sqlmodel import SQLModel

from storage.store import Store


def already_migrated(url):
    """The same address. A SQLite file that is not there yet is copied from a migrated one."""
    name = url.startswith("sqlite") and make_url(url).database
    if name and not (file := Path(name)).exists():
        file.write_bytes(_migrated_file())
    return url


@cache
def _migrated_file():
    with TemporaryDirectory() as folder:
        file = Path(folder, "empty.db")
        Store(f"sqlite:///{file}").database.close()
        return file.read_bytes()


def everything_in(store):
    """Every value in every table as text, with what is compressed unpacked."""
    with store.database.transaction() as connection:
        return "\n".join(
            _as_text(value)
            for table in SQLModel.metadata.sorted_tables
            for row in connection.execute(select(table))
            for value in row
        )


def _as_text(value):
    with suppress(TypeError, zlib.error):
        return zlib.decompress(value).decode()
    return str(value)
