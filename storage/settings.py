"""What the bot notes for itself: its commands' digest, and when it was last up."""

from storage.database import Storing
from storage.tables import SettingRow


class Settings(Storing):
    def get(self, key: str) -> str | None:
        with self.database.session() as session:
            row = session.get(SettingRow, key)
        return row.value if row else None

    def put(self, key: str, value: str) -> None:
        with self.database.session() as session:
            session.merge(SettingRow(key=key, value=value))
