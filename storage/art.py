"""The images on ships' tokens.

Each goes with its ship and with the person who sent it, and a copy goes with its original.
"""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    bindparam,
    delete,
    func,
    insert,
    literal,
    select,
    update,
)

from storage.database import Database
from storage.tables import ART, KEEPER

_IMAGES = select(ART.c.id, ART.c.image).where(ART.c.id.in_(bindparam("ids", expanding=True)))
_ORIGINAL = func.coalesce(ART.c.original, ART.c.id)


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


class Art:
    def __init__(self, database: Database) -> None:
        self._database = database

    def images(self, ids: Collection[int]) -> dict[int, bytes]:
        """Those that still exist. An id stays when its image is replaced."""
        if not (wanted := list(filter(None, ids))):
            return {}
        with self._database.transaction() as connection:
            return {row.id: row.image for row in connection.execute(_IMAGES, {"ids": wanted})}

    def id_on(self, bearer: Bearer) -> int:
        """0 if it has none."""
        with self._database.transaction() as connection:
            return connection.scalar(select(ART.c.id).filter_by(**bearer.key)) or 0

    def on(self, bearer: Bearer) -> Image | None:
        return self._one(select(ART).filter_by(**bearer.key))

    def by_id(self, number: int) -> Image | None:
        return self._one(select(ART).filter_by(id=number))

    def _one(self, query: Select[Any]) -> Image | None:
        with self._database.transaction() as connection:
            row = connection.execute(query).first()
        return Image(row.id, row.owner, row.image) if row else None

    def put(self, bearer: Bearer, owner: int, image: bytes) -> int:
        values = {"owner": owner, "image": image, "original": None}
        with self._database.transaction() as connection:
            spare_own_copies(connection, bearer)
            connection.execute(delete(ART).where(_copies_of(bearer)))
            replace = update(ART).filter_by(**bearer.key).values(values)
            replaced = connection.scalar(replace.returning(ART.c.id))
            new = insert(ART).values(**bearer.key, **values)
            return int(replaced or connection.execute(new.returning(ART.c.id)).scalar_one())

    def remove(self, bearer: Bearer) -> None:
        with self._database.transaction() as connection:
            connection.execute(delete(ART).filter_by(**bearer.key))

    def withdraw(self, image: Image) -> None:
        """Take it off every ship that has it."""
        with self._database.transaction() as connection:
            original = connection.scalar(select(_ORIGINAL).where(ART.c.id == image.id))
            connection.execute(delete(ART).filter_by(id=original))


def _copies_of(bearer: Bearer) -> ColumnElement[bool]:
    return ART.c.original.in_(select(ART.c.id).filter_by(**bearer.key).correlate(None))


def spare_own_copies(connection: Connection, bearer: Bearer) -> None:
    """Before its image goes: a copy on a kept ship that the sender owns becomes an original."""
    theirs = select(KEEPER).where(
        KEEPER.c.kept == ART.c.kept, KEEPER.c.person == ART.c.owner, KEEPER.c.owner
    )
    connection.execute(update(ART).where(_copies_of(bearer), theirs.exists()).values(original=None))


def pass_to_kept(connection: Connection, image: int, kept: int) -> None:
    """A battle's own image moves to the kept ship. Any other stays where it is, and is copied."""
    of_a_battle = update(ART).filter_by(id=image).where(ART.c.battle.is_not(None))
    if not connection.execute(of_a_battle.values(kept=kept, battle=None, entrant=None)).rowcount:
        copy = select(literal(kept), ART.c.owner, ART.c.image, _ORIGINAL).where(ART.c.id == image)
        connection.execute(insert(ART).from_select(["kept", "owner", "image", "original"], copy))
