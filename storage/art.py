"""The images on ships' tokens.

Each goes with its ship and with the person who sent it, and a copy goes with its original.
"""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam
from sqlmodel import Session, col, delete, select, update

from storage.database import Storing
from storage.tables import ArtRow, KeeperRow

_IMAGES = select(ArtRow.id, ArtRow.image).where(col(ArtRow.id).in_(bindparam("ids")))
"""Built once, since every picture with art asks it."""


class Bearer(NamedTuple):
    """What an image is on: a ship in a hangar, a kept ship, or a ship of one battle."""

    ship: int | None = None
    kept: int | None = None
    battle: int | None = None
    entrant: int | None = None
    """The ship's id in that battle."""

    @property
    def key(self) -> dict[str, int]:
        return {name: value for name, value in self._asdict().items() if value is not None}


class Image(NamedTuple):
    id: int
    sender: int
    content: bytes


class Art(Storing):
    def images(self, ids: Collection[int]) -> dict[int, bytes]:
        """Those that still exist. An id stays when its image is replaced."""
        if not any(ids):
            return {}
        with self.database.session() as session:
            return dict(session.exec(_IMAGES, params={"ids": list(ids)}).all())

    def id_on(self, bearer: Bearer) -> int:
        """0 if it has none."""
        with self.database.session() as session:
            return session.exec(select(ArtRow.id).filter_by(**bearer.key)).first() or 0

    def on(self, bearer: Bearer) -> Image | None:
        return self.by_id(self.id_on(bearer))

    def by_id(self, number: int) -> Image | None:
        with self.database.session() as session:
            row = session.get(ArtRow, number)
        return Image(row.id, row.owner, row.image) if row else None

    def put(self, bearer: Bearer, owner: int, image: bytes) -> int:
        with self.database.session() as session:
            spare_own_copies(session, bearer)
            session.exec(delete(ArtRow).where(_copies_of(bearer)))
            row = session.exec(select(ArtRow).filter_by(**bearer.key)).first()
            row = row or ArtRow(owner=owner, image=image, **bearer.key)
            session.add(row.sqlmodel_update({"owner": owner, "image": image, "original": None}))
        return row.id

    def remove(self, bearer: Bearer) -> None:
        with self.database.session() as session:
            session.exec(delete(ArtRow).filter_by(**bearer.key))

    def withdraw(self, image: Image) -> None:
        """Take it off every ship that has it."""
        with self.database.session() as session:
            if row := session.get(ArtRow, image.id):
                session.exec(delete(ArtRow).filter_by(id=row.original or row.id))


def _copies_of(bearer: Bearer) -> ColumnElement[bool]:
    return col(ArtRow.original).in_(select(ArtRow.id).filter_by(**bearer.key).correlate(None))


def spare_own_copies(session: Session, bearer: Bearer) -> None:
    """Before its image goes: a copy on a kept ship that the sender owns becomes an original."""
    theirs = select(KeeperRow).filter_by(kept=ArtRow.kept, person=ArtRow.owner, owner=True)
    session.exec(update(ArtRow).where(_copies_of(bearer), theirs.exists()).values(original=None))


def pass_to_kept(session: Session, image: int, kept: int) -> None:
    """A battle's own image moves to the kept ship. Any other stays where it is, and is copied."""
    if not (row := session.get(ArtRow, image)):
        return
    if row.battle:
        row.kept, row.battle, row.entrant = kept, None, None
    else:
        original = row.original or row.id
        session.add(ArtRow(kept=kept, owner=row.owner, image=row.image, original=original))
