"""What a server keeps besides battles: house numbers, saved scenarios, and its leaving."""

import json
from collections.abc import Collection, Mapping

from sqlalchemy import Column, ColumnElement, Connection, delete, insert, select, update

from rules.engine.model import FORMAT
from rules.engine.state.names import fold
from storage.database import Database
from storage.packing import as_json, pack, unpack_battle
from storage.records import SavedScenario, Shards, Timing
from storage.tables import BATTLE, SCENARIO, SERVER, STEP

House = Mapping[str, Mapping[str, int]]
"""Replaced house numbers, by rule set."""


def in_shards(guild: Column[int], shards: Shards) -> ColumnElement[bool]:
    """Discord's own formula for a server's shard."""
    return ((guild // (1 << 22)) % shards.total).in_(shards.ids)


def ensure_server(connection: Connection, guild: int) -> None:
    if not connection.scalar(select(SERVER.c.id).where(SERVER.c.id == guild)):
        connection.execute(insert(SERVER).values(id=guild, house="{}"))


class Servers:
    def __init__(self, database: Database) -> None:
        self._database = database

    def house(self, guild: int) -> House:
        with self._database.transaction() as connection:
            stored = connection.scalar(select(SERVER.c.house).where(SERVER.c.id == guild))
        return dict(json.loads(stored or "{}"))

    def set_house(self, guild: int, house: House) -> None:
        with self._database.transaction() as connection:
            connection.execute(update(SERVER).filter_by(id=guild).values(house=json.dumps(house)))

    def scenarios(self, guild: int, owner: int) -> dict[str, str]:
        """The rule set of each scenario that a person has saved here, by name."""
        query = select(SCENARIO.c.name, SCENARIO.c.rules).filter_by(guild=guild, owner=owner)
        with self._database.transaction() as connection:
            return {row.name: row.rules for row in connection.execute(query)}

    def scenario(self, guild: int, owner: int, name: str) -> SavedScenario:
        query = select(SCENARIO).filter_by(guild=guild, owner=owner, key=fold(name))
        with self._database.transaction() as connection:
            row = connection.execute(query).one()
        timing = Timing.model_validate_json(row.timing)
        return SavedScenario(unpack_battle(row.rules, row.snapshot), timing)

    def save_scenario(self, guild: int, owner: int, name: str, saved: SavedScenario) -> None:
        battle, timing = saved
        key = {"guild": guild, "owner": owner, "key": fold(name)}
        content = {
            "name": name,
            "rules": battle.rules,
            "snapshot": pack(battle),
            "timing": as_json(timing),
        }
        with self._database.transaction() as connection:
            connection.execute(delete(SCENARIO).filter_by(**key))
            connection.execute(insert(SCENARIO).values(**key, **content, format=FORMAT))

    def delete_scenario(self, guild: int, owner: int, name: str) -> None:
        with self._database.transaction() as connection:
            connection.execute(delete(SCENARIO).filter_by(guild=guild, owner=owner, key=fold(name)))

    def mark_removed(self, guild: int, at: float | None) -> None:
        """Note when the bot was removed from a server, or with None that it is back."""
        with self._database.transaction() as connection:
            connection.execute(update(SERVER).filter_by(id=guild).values(removed_at=at))

    def reconcile(self, shards: Shards, present: Collection[int], now: float) -> None:
        """Catch up with the removals and returns that happened while the bot was down."""
        with self._database.transaction() as connection:
            rows = connection.execute(select(SERVER).where(in_shards(SERVER.c.id, shards))).all()
        for row in rows:
            if (row.id in present) != (row.removed_at is None):
                self.mark_removed(row.id, None if row.id in present else now)

    def purge(self, shards: Shards, removed_before: float) -> None:
        """Commands work without the bot user, so a server that still plays is kept."""
        played = select(STEP.c.battle).join(BATTLE, BATTLE.c.id == STEP.c.battle)
        played = played.where(
            BATTLE.c.guild == SERVER.c.id, STEP.c.person.is_not(None), STEP.c.at >= removed_before
        )
        gone = (SERVER.c.removed_at < removed_before) & ~played.exists()
        with self._database.transaction() as connection:
            connection.execute(delete(SERVER).where(gone, in_shards(SERVER.c.id, shards)))
