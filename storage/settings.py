"""What the bot notes for itself: its commands' digest, and when it was last up."""

from sqlalchemy import insert, select, update

from storage.database import Database
from storage.tables import SETTING


class Settings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: str) -> str | None:
        with self._database.transaction() as connection:
            value: str | None = connection.scalar(select(SETTING.c.value).filter_by(key=key))
        return value

    def put(self, key: str, value: str) -> None:
        with self._database.transaction() as connection:
            if not connection.execute(
                update(SETTING).filter_by(key=key).values(value=value)
            ).rowcount:
                connection.execute(insert(SETTING).values(key=key, value=value))
