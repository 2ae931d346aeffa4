"""Reading a battle's log, and the states that it passed through."""

import json
from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import col, func, select

from rules.engine.state.battle import Battle
from rules.engine.state.log import Cause, Step, Waypoint, standing
from storage.database import Storing
from storage.packing import unpack_events
from storage.records import Game
from storage.snapshots import latest_readable
from storage.tables import StepRow

_WITHOUT_SNAPSHOTS = select(*(getattr(StepRow, name) for name in Step.model_fields))


class History(Storing):
    def steps(self, game: Game, first: int = 1, last: int = 0, most: int = 0) -> list[Step]:
        """The steps from `first` to `last`, oldest first. Only the latest, if `most` is given."""
        last = min(last or game.revision, game.revision)
        first = max(first, last - most + 1) if most else first
        query = _WITHOUT_SNAPSHOTS.where(
            StepRow.battle == game.id, col(StepRow.revision).between(first, last)
        )
        with self.database.session() as session:
            rows = session.exec(query.order_by(StepRow.revision)).all()
        return [_step(**row._asdict()) for row in rows]

    def step(self, game: Game, revision: int) -> Step:
        return self.steps(game, revision, revision)[0]

    def played(self, game: Game) -> list[Step]:
        """The steps of play that no undo or rewind has taken back, oldest first."""
        return [step for step in standing(self.steps(game)) if step.cause.undoable]

    def last_action(self, game: Game, person: int) -> int:
        acted = col(StepRow.cause).in_((Cause.ACTION, Cause.AUTOPILOT))
        return self._latest(game, acted, StepRow.person == person)

    def end_of_setup(self, game: Game) -> int:
        """The last revision before round 1."""
        return self._latest(game, StepRow.round == 0)

    def battle_after(self, game: Game, revision: int) -> Battle:
        """Its crews have their present figures."""
        with self.database.session() as session:
            battle = latest_readable(session, game.id, game.battle.rules, revision)
        return battle.with_characters(game.table.characters)

    def waypoints(self, game: Game) -> list[Waypoint]:
        query = select(StepRow.revision, StepRow.back_to, StepRow.round, StepRow.turn)
        with self.database.session() as session:
            rows = session.exec(query.filter_by(battle=game.id).order_by(col(StepRow.revision)))
            return [Waypoint(*row) for row in rows]

    def _latest(self, game: Game, *conditions: ColumnElement[bool] | bool) -> int:
        query = select(func.max(StepRow.revision)).where(StepRow.battle == game.id, *conditions)
        with self.database.session() as session:
            return session.exec(query).one() or 0


def _step(events: bytes, audience: str, **columns: Any) -> Step:
    return Step(events=unpack_events(events), audience=json.loads(audience), **columns)
