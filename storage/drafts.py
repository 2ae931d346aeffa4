"""Half-made requests, which must outlive a restart."""

import json
from typing import Any

from sqlalchemy import delete, insert, select

from storage.database import Database
from storage.tables import DRAFT

DRAFTS_KEPT = 20
"""For each person."""


class Drafts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def keep(self, owner: int, content: Any, now: float) -> int:
        new = insert(DRAFT).values(owner=owner, content=json.dumps(content), at=now)
        latest = select(DRAFT.c.id).filter_by(owner=owner).order_by(DRAFT.c.id.desc())
        surplus = DRAFT.c.id.not_in(latest.limit(DRAFTS_KEPT - 1).scalar_subquery())
        with self._database.transaction() as connection:
            connection.execute(delete(DRAFT).filter_by(owner=owner).where(surplus))
            return int(connection.execute(new.returning(DRAFT.c.id)).scalar_one())

    def read(self, owner: int, draft: int) -> Any:
        """None if it has expired, or is someone else's."""
        with self._database.transaction() as connection:
            content = connection.scalar(select(DRAFT.c.content).filter_by(id=draft, owner=owner))
        return content and json.loads(content)

    def expire(self, before: float) -> None:
        with self._database.transaction() as connection:
            connection.execute(delete(DRAFT).where(DRAFT.c.at < before))
