"""Half-made requests, which must outlive a restart."""

import json
from itertools import accumulate
from typing import Any

from sqlmodel import col, delete, func, select

from storage.database import Storing
from storage.tables import DraftRow

DRAFTS_KEPT = 20
CHARACTERS_KEPT = 3_000_000
"""For each person: room for the largest import and what goes with it. The oldest go first."""
STRANGERS_DRAFTS_KEPT = 2_000
"""For all strangers together, whose drafts are pickers of a line each."""


class Drafts(Storing):
    def keep(self, owner: int | None, content: Any, now: float) -> int:
        draft = DraftRow(owner=owner, content=json.dumps(content, ensure_ascii=False), at=now)
        theirs = select(DraftRow.id, func.length(DraftRow.content)).where(DraftRow.owner == owner)
        most = DRAFTS_KEPT if owner else STRANGERS_DRAFTS_KEPT
        with self.database.session() as session:
            sizes = dict(session.exec(theirs.order_by(col(DraftRow.id).desc())).all())
            totals = accumulate(sizes.values(), initial=len(draft.content))
            room = sum(total <= CHARACTERS_KEPT for total in totals) - 1
            if surplus := list(sizes)[max(0, min(room, most - 1)) :]:
                session.exec(delete(DraftRow).where(col(DraftRow.id).in_(surplus)))
            session.add(draft)
        return draft.id

    def read(self, reader: int, draft: int) -> Any:
        """None if it has expired, or is someone else's."""
        with self.database.session() as session:
            row = session.get(DraftRow, draft)
        return json.loads(row.content) if row and row.owner in (reader, None) else None

    def discard(self, draft: int) -> None:
        with self.database.session() as session:
            session.exec(delete(DraftRow).filter_by(id=draft))

    def expire(self, before: float) -> None:
        with self.database.session() as session:
            session.exec(delete(DraftRow).where(col(DraftRow.at) < before))
