"""People: the one link between a Discord id and everything else."""

from collections.abc import Callable, Collection

from sqlmodel import col, delete, select, update

from storage.database import Storing
from storage.errors import Conflict
from storage.kept_ships import delete_ownerless
from storage.packing import as_json
from storage.records import Person, Profile
from storage.tables import DraftRow, PersonRow, StepRow

STRANGER = -1
"""The number of someone of whom nothing is stored."""


class People(Storing):
    def find(self, discord_id: int) -> Person:
        row = self._row(discord_id)
        return read_person(row) if row else Person(STRANGER, discord_id)

    def enrol(self, discord_id: int) -> Person:
        return read_person(self._row(discord_id) or self._add(discord_id, Profile()))

    def by_ids(self, ids: Collection[int]) -> dict[int, Person]:
        with self.database.session() as session:
            rows = session.exec(select(PersonRow).where(col(PersonRow.id).in_(ids)))
            return {row.id: read_person(row) for row in rows}

    def revise(self, user: int, change: Callable[[Profile], Profile]) -> Person:
        """Change a profile, unless another change gets in first. A refusal enrols nobody."""
        if not (row := self._row(user)):
            return read_person(self._add(user, change(Profile())))
        profile = change(read_person(row).profile)
        unchanged = update(PersonRow).filter_by(id=row.id, profile=row.profile)
        with self.database.session() as session:
            if not session.exec(unchanged.values(profile=as_json(profile))).rowcount:
                raise Conflict
        return Person(row.id, user, profile)

    def forget(self, person: Person) -> None:
        """Their ships, art, scenarios, drafts, seats and totals go with their row."""
        naming_them = col(DraftRow.content).contains(str(person.discord_id))
        with self.database.session() as session:
            session.exec(delete(DraftRow).where(naming_them))
            session.exec(update(StepRow).filter_by(person=person.id).values(say=""))
            delete_ownerless(session, person.id)
            session.exec(delete(PersonRow).filter_by(id=person.id))
        self.database.scrub()

    def _row(self, discord_id: int) -> PersonRow | None:
        with self.database.session() as session:
            return session.exec(select(PersonRow).filter_by(discord_id=discord_id)).first()

    def _add(self, discord_id: int, profile: Profile) -> PersonRow:
        with self.database.session() as session:
            session.add(row := PersonRow(discord_id=discord_id, profile=as_json(profile)))
        return row


def read_person(row: PersonRow) -> Person:
    return Person(row.id, row.discord_id, Profile.model_validate_json(row.profile))
