import zlib
from contextlib import suppress

from sqlalchemy import select
from sqlmodel import SQLModel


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
