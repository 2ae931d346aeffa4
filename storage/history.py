"""Reading a battle's log, and the states that it passed through."""

import json
from typing import Any

from sqlmodel import bindparam, col, func, select

from rules.engine.state.battle import Battle
from rules.engine.state.log import Cause, Step, Waypoint, standing
from storage.database import Storing
from storage.packing import unpack_events
from storage.records import Game
from storage.snapshots import latest_readable
from storage.tables import StepRow

_OF_THE_GAME = StepRow.battle == bindparam("game")
_WITHOUT_SNAPSHOTS = (
    select(*(getattr(StepRow, name) for name in Step.model_fields))
    .where(_OF_THE_GAME, col(StepRow.revision).between(bindparam("first"), bindparam("last")))
    .order_by(StepRow.revision)
)
_LATEST = select(func.max(StepRow.revision)).where(_OF_THE_GAME)
_LAST_ACTION = _LATEST.where(
    StepRow.person == bindparam("person"),
    (col(StepRow.cause) == Cause.ACTION) | (col(StepRow.cause) == Cause.AUTOPILOT),
)


class History(Storing):
    def steps(self, game: Game, first: int = 1, last: int = 0, most: int = 0) -> list[Step]:
        """The steps from `first` to `last`, oldest first. Only the latest, if `most` is given."""
        last = min(last or game.revision, game.revision)
        first = max(first, last - most + 1) if most else first
        span = {"game": game.id, "first": first, "last": last}
        with self.database.session() as session:
            rows = session.exec(_WITHOUT_SNAPSHOTS, params=span).all()
        return [_step(**row._asdict()) for row in rows]

    def step(self, game: Game, revision: int) -> Step:
        return self.steps(game, revision, revision)[0]

    def played(self, game: Game) -> list[Step]:
        """The steps of play that no undo or rewind has taken back, oldest first."""
        return [step for step in standing(self.steps(game)) if step.cause.undoable]

    def last_action(self, game: Game, person: int) -> int:
        with self.database.session() as session:
            return session.exec(_LAST_ACTION, params={"game": game.id, "person": person}).one() or 0

    def end_of_setup(self, game: Game) -> int:
        """The last revision before round 1."""
        with self.database.session() as session:
            query = _LATEST.where(StepRow.round == 0)
            return session.exec(query, params={"game": game.id}).one() or 0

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


def _step(events: bytes, audience: str, **columns: Any) -> Step:
    return Step(events=unpack_events(events), audience=json.loads(audience), **columns)
