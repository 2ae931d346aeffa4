"""People: the one link between a Discord id and everything else."""

from collections.abc import Callable, Collection
from typing import Any

from sqlalchemy import bindparam, delete, insert, select, update

from storage.database import Database
from storage.errors import Conflict
from storage.kept import delete_ownerless
from storage.packing import as_json
from storage.records import Person, Profile
from storage.tables import DRAFT, PERSON, STEP

STRANGER = -1
"""The number of someone of whom nothing is stored."""

_BY_DISCORD_ID = select(PERSON).where(PERSON.c.discord_id == bindparam("user"))
_BY_IDS = select(PERSON).where(PERSON.c.id.in_(bindparam("ids", expanding=True)))


class People:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, discord_id: int) -> Person:
        with self._database.transaction() as connection:
            row = connection.execute(_BY_DISCORD_ID, {"user": discord_id}).first()
        return read_person(*row) if row else Person(STRANGER, discord_id)

    def enrol(self, discord_id: int) -> Person:
        if (person := self.find(discord_id)).id != STRANGER:
            return person
        new = insert(PERSON).values(discord_id=discord_id, profile="{}").returning(PERSON.c.id)
        with self._database.transaction() as connection:
            return Person(connection.execute(new).scalar_one(), discord_id)

    def by_ids(self, ids: Collection[int]) -> dict[int, Person]:
        with self._database.transaction() as connection:
            return {
                row.id: read_person(*row) for row in connection.execute(_BY_IDS, {"ids": list(ids)})
            }

    def revise(self, user: int, change: Callable[[Profile], Profile]) -> Person:
        """Change a profile, unless another change gets in first. A refusal enrols nobody."""
        with self._database.transaction() as connection:
            row = connection.execute(_BY_DISCORD_ID, {"user": user}).first()
        profile = change(read_person(*row).profile if row else Profile())
        if row:
            write: Any = update(PERSON).filter_by(id=row.id, profile=row.profile)
        else:
            write = insert(PERSON).values(discord_id=user)
        write = write.values(profile=as_json(profile)).returning(PERSON.c.id)
        with self._database.transaction() as connection:
            if not (number := connection.scalar(write)):
                raise Conflict
        return Person(number, user, profile)

    def forget(self, person: Person) -> None:
        """Their ships, art, scenarios, drafts, seats and totals go with their row."""
        naming_them = DRAFT.c.content.contains(str(person.discord_id))
        with self._database.transaction() as connection:
            connection.execute(delete(DRAFT).where(naming_them))
            connection.execute(update(STEP).filter_by(person=person.id).values(say=""))
            delete_ownerless(connection, person.id)
            connection.execute(delete(PERSON).filter_by(id=person.id))
        self._database.scrub()


def read_person(number: int, discord_id: int, profile: str) -> Person:
    return Person(number, discord_id, Profile.model_validate_json(profile))
