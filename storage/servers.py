"""What a server keeps besides battles: house numbers, saved scenarios, and its leaving."""

import json
from collections.abc import Collection, Mapping

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, delete, select, update

from rules.engine.state.names import fold
from storage.database import Storing
from storage.packing import as_json, pack_battle, unpack_battle
from storage.records import SavedScenario, Shards, Timing
from storage.tables import BattleRow, ScenarioRow, ServerRow, StepRow

House = Mapping[str, Mapping[str, int]]
"""Replaced house numbers, by rule set."""


def in_shards(guild: int, shards: Shards) -> ColumnElement[bool]:
    """Discord's own formula for a server's shard, on a column of servers' ids."""
    return ((col(guild) // (1 << 22)) % shards.total).in_(shards.ids)


def ensure_server(session: Session, guild: int) -> None:
    if not session.get(ServerRow, guild):
        session.add(ServerRow(id=guild))
        session.flush()


class Servers(Storing):
    def house(self, guild: int) -> House:
        with self.database.session() as session:
            server = session.get(ServerRow, guild)
        return dict(json.loads(server.house)) if server else {}

    def set_house(self, guild: int, house: House) -> None:
        with self.database.session() as session:
            session.exec(update(ServerRow).filter_by(id=guild).values(house=json.dumps(house)))

    def scenarios(self, guild: int, owner: int) -> dict[str, str]:
        """The rule set of each scenario that a person has saved here, by name."""
        query = select(ScenarioRow.name, ScenarioRow.rules).filter_by(guild=guild, owner=owner)
        with self.database.session() as session:
            return dict(session.exec(query).all())

    def scenario(self, guild: int, owner: int, name: str) -> SavedScenario:
        with self.database.session() as session:
            row = session.get_one(ScenarioRow, (guild, owner, fold(name)))
        timing = Timing.model_validate_json(row.timing)
        return SavedScenario(unpack_battle(row.rules, row.snapshot), timing)

    def save_scenario(self, guild: int, owner: int, name: str, saved: SavedScenario) -> None:
        row = ScenarioRow(
            guild=guild,
            owner=owner,
            key=fold(name),
            name=name,
            rules=saved.battle.rules,
            snapshot=pack_battle(saved.battle),
            timing=as_json(saved.timing),
        )
        with self.database.session() as session:
            session.merge(row)

    def delete_scenario(self, guild: int, owner: int, name: str) -> None:
        with self.database.session() as session:
            session.exec(delete(ScenarioRow).filter_by(guild=guild, owner=owner, key=fold(name)))

    def mark_removed(self, guild: int, at: float | None) -> None:
        """Note when the bot was removed from a server, or with None that it is back."""
        with self.database.session() as session:
            session.exec(update(ServerRow).filter_by(id=guild).values(removed_at=at))

    def reconcile(self, shards: Shards, present: Collection[int], now: float) -> None:
        """Catch up with the removals and returns that happened while the bot was down."""
        with self.database.session() as session:
            for server in session.exec(select(ServerRow).where(in_shards(ServerRow.id, shards))):
                server.removed_at = None if server.id in present else server.removed_at or now

    def purge(self, shards: Shards, removed_before: float) -> None:
        """Commands work without the bot user, so a server that still plays is kept."""
        played = (
            select(StepRow)
            .join(BattleRow)
            .where(BattleRow.guild == ServerRow.id, StepRow.at >= removed_before)
            .where(col(StepRow.person).is_not(None))
        )
        gone = (col(ServerRow.removed_at) < removed_before) & ~played.exists()
        with self.database.session() as session:
            session.exec(delete(ServerRow).where(gone, in_shards(ServerRow.id, shards)))
