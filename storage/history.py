"""Reading a battle's log, and the states that it passed through."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import bindparam, func, select

from rules.engine.state.battle import Battle
from rules.engine.state.log import Cause, Step, Waypoint, timeline
from storage.database import Database
from storage.packing import DAMAGE, pack
from storage.records import Game
from storage.snapshots import latest_readable
from storage.tables import STEP
from storage.unread import UnreadBattle, UnreadStep

_OF_GAME = STEP.c.battle == bindparam("game")
_COLUMNS = tuple(Step.model_fields)
_STEPS = select(*(STEP.c[name] for name in _COLUMNS)).where(_OF_GAME)
_BETWEEN = (
    _STEPS.where(STEP.c.revision.between(bindparam("first"), bindparam("last")))
    .order_by(STEP.c.revision.desc())
    .limit(bindparam("most"))
)
_UNDOABLE = _STEPS.where(
    STEP.c.cause.in_([cause.value for cause in Cause if cause.undoable])
).order_by(STEP.c.revision)
_SNAPSHOTS = select(STEP.c.revision, STEP.c.snapshot).where(
    _OF_GAME, STEP.c.revision.in_(bindparam("revisions", expanding=True))
)
_LAST_ACTION = (
    select(STEP.c.revision)
    .where(_OF_GAME, STEP.c.person == bindparam("who"))
    .where((STEP.c.cause == Cause.ACTION.value) | (STEP.c.cause == Cause.AUTOPILOT.value))
    .order_by(STEP.c.revision.desc())
    .limit(1)
)
_WAYPOINTS = (
    select(*(STEP.c[name] for name in Waypoint._fields)).where(_OF_GAME).order_by(STEP.c.revision)
)


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def steps(self, game: Game, first: int = 1, last: int = 0, most: int = 0) -> list[Step]:
        """The steps from `first` to `last`, oldest first. Only the latest, if `most` is given."""
        span = {"first": first, "last": last or game.revision, "most": most or game.revision}
        with self._database.transaction() as connection:
            rows = connection.execute(_BETWEEN, {"game": game.id, **span}).all()
        return [step.read() for step in _unread(reversed(rows))]

    def played(self, game: Game) -> list[UnreadStep]:
        """The steps of play that no undo or rewind has taken back, oldest first."""
        standing = timeline(self.waypoints(game))
        with self._database.transaction() as connection:
            rows = connection.execute(_UNDOABLE, {"game": game.id}).all()
        return [step for step in _unread(rows) if step.revision in standing]

    def fought(self, game: Game) -> list[UnreadStep]:
        """Those from round 1 on."""
        return [step for step in self.played(game) if step.round]

    def deeds_of_heroes(self, game: Game) -> list[Step]:
        """Those in which people's characters do something."""
        return [step.read() for step in self.played(game) if step.has_a_hero()]

    def deeds_of_ship(self, game: Game, ship: int) -> list[Step]:
        return [step.read() for step in self.played(game) if step.has_actor(ship)]

    def step(self, game: Game, revision: int) -> Step:
        return self.steps(game, revision, revision)[0]

    def last_action(self, game: Game, person: int) -> int:
        with self._database.transaction() as connection:
            return connection.scalar(_LAST_ACTION, {"game": game.id, "who": person}) or 0

    def battle_after(self, game: Game, revision: int) -> Battle:
        """Its crews have their present figures."""
        with self._database.transaction() as connection:
            battle = latest_readable(connection, game.id, game.battle.rules, revision)
        return battle.with_characters(game.table.characters)

    def unread_battles(self, game: Game, revisions: Sequence[int]) -> list[UnreadBattle]:
        """The state after each of these steps."""
        with self._database.transaction() as connection:
            rows = connection.execute(_SNAPSHOTS, {"game": game.id, "revisions": revisions})
            snapshots = {row.revision: row.snapshot for row in rows}

        def unread(revision: int) -> UnreadBattle:
            try:
                return UnreadBattle.of(game.battle.rules, snapshots[revision])
            except DAMAGE:
                return UnreadBattle.of(game.battle.rules, pack(self.battle_after(game, revision)))

        return list(map(unread, revisions))

    def waypoints(self, game: Game) -> list[Waypoint]:
        with self._database.transaction() as connection:
            rows = connection.execute(_WAYPOINTS, {"game": game.id}).all()
        return [Waypoint._make(row) for row in rows]

    def end_of_setup(self, game: Game) -> int:
        """The last revision before round 1."""
        query = select(func.max(STEP.c.revision)).where(STEP.c.battle == game.id, STEP.c.round == 0)
        with self._database.transaction() as connection:
            return int(connection.execute(query).scalar_one())


def _unread(rows: Iterable[Sequence[Any]]) -> list[UnreadStep]:
    return [UnreadStep(dict(zip(_COLUMNS, row, strict=True))) for row in rows]
