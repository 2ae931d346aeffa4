"""Battles: the present state of each, and the one transaction that moves it on."""

import json
from collections.abc import Collection, Sequence
from math import inf
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from rules.engine.model import FORMAT
from rules.engine.state.log import Step
from storage import kept
from storage.database import Database
from storage.errors import Conflict, Repeated
from storage.outbox import enqueue
from storage.packing import DAMAGE, as_json, pack_battle, pack_events, unpack_battle
from storage.people import read_person
from storage.records import Game, Person, Place, Post, Seed, Shards, Table
from storage.servers import ensure_server, in_shards
from storage.snapshots import latest_readable
from storage.tables import BATTLE, PERSON, SEAT, STEP

_GAMES = select(BATTLE, STEP.c.snapshot).join(
    STEP, (STEP.c.battle == BATTLE.c.id) & (STEP.c.revision == BATTLE.c.revision)
)
_LATEST = select(func.max(BATTLE.c.id)).where(BATTLE.c.channel == bindparam("at"))
_IN_CHANNEL = (
    _GAMES.add_columns(PERSON.c.id.label("person"), PERSON.c.discord_id, PERSON.c.profile)
    .outerjoin(SEAT, SEAT.c.battle == BATTLE.c.id)
    .outerjoin(PERSON, PERSON.c.id == SEAT.c.person)
    .where(BATTLE.c.id == _LATEST.correlate(None).scalar_subquery())
)
_RULES = select(BATTLE.c.rules).where(BATTLE.c.live_channel == bindparam("at"))
_BY_ID = _GAMES.where(BATTLE.c.id == bindparam("game"))
_ADVANCE = update(BATTLE).where(
    BATTLE.c.id == bindparam("game"), BATTLE.c.revision == bindparam("loaded")
)
# The alarm is usually right already, and a write that changes no row waits for no disk.
_AT = bindparam("at", type_=BATTLE.c.wake_at.type)
_SET_ALARM = _ADVANCE.where(BATTLE.c.wake_at.is_distinct_from(_AT)).values(wake_at=_AT)
_LOG = insert(STEP)


class StepToSave(NamedTuple):
    """All that one step writes."""

    game: Game
    step: Step
    request: str | None = None
    """Unique in the log, so that a repeated request never rolls twice."""
    posts: Sequence[Post] = ()
    wake_at: float | None = None
    players: Collection[int] | None = None
    """Everyone who plays, if there may be someone new among them."""
    kept_ships: Sequence[kept.KeptToSave] = ()


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    def in_channel(self, channel: int) -> Game | None:
        """The channel's running battle, or else the last one that ended."""
        return self.with_people_in(channel)[0]

    def with_people_in(self, channel: int) -> tuple[Game | None, dict[int, Person]]:
        """That battle and everyone who has taken part in it, by one query."""
        with self._database.transaction() as connection:
            rows = connection.execute(_IN_CHANNEL, {"at": channel}).all()
            game = _game(connection, rows[0]) if rows else None
        return game, {row.person: read_person(*row[-3:]) for row in rows if row.person}

    def id_in(self, channel: int) -> int:
        """The id of the battle that `in_channel` gives, or 0."""
        with self._database.transaction() as connection:
            return connection.scalar(_LATEST, {"at": channel}) or 0

    def ids_in(self, channel: int) -> list[int]:
        """The ids of all the channel's battles, oldest first."""
        query = select(BATTLE.c.id).filter_by(channel=channel).order_by(BATTLE.c.id)
        with self._database.transaction() as connection:
            return list(connection.scalars(query))

    def rules_in(self, channel: int) -> str:
        """The rule set of the channel's running battle, if it has one."""
        with self._database.transaction() as connection:
            return connection.scalar(_RULES, {"at": channel}) or ""

    def by_id(self, game: int) -> Game | None:
        with self._database.transaction() as connection:
            row = connection.execute(_BY_ID, {"game": game}).first()
            return _game(connection, row) if row else None

    def played_by(self, person: int, *, ended_too: bool = False) -> list[Game]:
        """The battles in which a person has had a seat, been a GM or been waited for."""
        query = _GAMES.where(_seats(person))
        if not ended_too:
            query = query.where(BATTLE.c.live_channel.is_not(None))
        with self._database.transaction() as connection:
            return [_game(connection, row) for row in connection.execute(query).all()]

    def save(self, entry: StepToSave) -> Game:
        """Write a step, if nobody has written since its battle was loaded."""
        table, snapshot = as_json(entry.game.table), pack_battle(entry.game.battle)
        try:
            with self._database.transaction() as connection:
                return _write(connection, entry, table, snapshot)
        except Conflict:
            if entry.request and self.has_done(entry.request):
                raise Repeated from None
            raise

    def delete_solitary(self, person: int) -> None:
        """Delete the battles in which nobody but this person has had a seat or taken a step."""
        seats = select(SEAT).where(SEAT.c.battle == BATTLE.c.id, SEAT.c.person != person)
        steps = select(STEP).where(STEP.c.battle == BATTLE.c.id, STEP.c.person != person)
        with self._database.transaction() as connection:
            connection.execute(
                delete(BATTLE).where(_seats(person), ~seats.exists(), ~steps.exists())
            )

    def has_done(self, request: str) -> bool:
        with self._database.transaction() as connection:
            found = connection.scalar(select(STEP.c.revision).where(STEP.c.request == request))
        return found is not None

    def set_alarm(self, game: Game, wake_at: float | None) -> None:
        with self._database.transaction() as connection:
            connection.execute(
                _SET_ALARM, {"game": game.id, "loaded": game.revision, "at": wake_at}
            )

    def alarms(self, shards: Shards, until: float = inf) -> dict[int, float]:
        """When each battle that needs attention by then needs it."""
        soon: ColumnElement[bool] = BATTLE.c.wake_at <= until
        query = select(BATTLE.c.id, BATTLE.c.wake_at).where(soon, in_shards(BATTLE.c.guild, shards))
        with self._database.transaction() as connection:
            return {row.id: row.wake_at for row in connection.execute(query)}


def _seats(person: int) -> ColumnElement[bool]:
    return BATTLE.c.id.in_(select(SEAT.c.battle).where(SEAT.c.person == person))


def _game(connection: Connection, row: Row[Any]) -> Game:
    """Whatever is damaged is replaced by the best that is left, so that the battle can go on."""
    damaged = False
    try:
        table = Table.model_validate_json(row.table_state)
    except DAMAGE:
        table, damaged = _fresh_table(connection, row), True
    try:
        battle = unpack_battle(row.rules, row.snapshot, table.characters)
    except DAMAGE:
        earlier = latest_readable(connection, row.id, row.rules, row.revision)
        battle, damaged = earlier.with_characters(table.characters), True
    return Game(row.id, Place(row.guild, row.channel), row.revision, battle, table, damaged)


def _fresh_table(connection: Connection, row: Row[Any]) -> Table:
    """Whoever started the battle is its GM."""
    starter = connection.scalar(select(STEP.c.person).filter_by(battle=row.id, revision=1))
    gms = (starter,) if starter else ()
    return Table(gms=gms, seeds=(Seed.fresh(),), ended=row.live_channel is None)


def _write(connection: Connection, entry: StepToSave, table: str, snapshot: bytes) -> Game:
    game, step = entry.game, entry.step
    state = {
        "revision": game.revision,
        "live_channel": None if game.table.ended else game.place.channel,
        "table_state": table,
        "wake_at": entry.wake_at,
    }
    if not game.id:
        ensure_server(connection, game.place.guild)
        new = insert(BATTLE).values(**game.place._asdict(), rules=game.battle.rules, **state)
        game = game._replace(id=connection.execute(new.returning(BATTLE.c.id)).scalar_one())
    elif not connection.execute(
        _ADVANCE, {"game": game.id, "loaded": game.revision - 1, **state}
    ).rowcount:
        raise Conflict
    connection.execute(
        _LOG,
        {
            **step.model_dump(exclude={"events", "audience"}, mode="json"),
            "audience": json.dumps(step.audience),
            "battle": game.id,
            "request": entry.request,
            "format": FORMAT,
            "events": pack_events(step.events),
            "snapshot": snapshot,
        },
    )
    enqueue(connection, game, entry.posts, step.at)
    for change in entry.kept_ships:
        # A ship that is launched by a battle's first step could not know the battle's id.
        kept.write(connection, change._replace(kept=change.kept._replace(battle=game.id)))
    if entry.players is not None:
        listed = connection.scalars(select(SEAT.c.person).where(SEAT.c.battle == game.id))
        for person in {*entry.players} - {*listed}:
            connection.execute(insert(SEAT), {"battle": game.id, "person": person})
    return game
