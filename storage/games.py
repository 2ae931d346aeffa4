"""Battles: the present state of each, and the one transaction that moves it on."""

import json
from collections.abc import Collection, Sequence
from math import inf
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, bindparam, col, delete, func, insert, select, update

from rules.engine.state.log import Step
from storage import kept_ships
from storage.database import Storing
from storage.errors import Conflict, Repeated
from storage.kept import KeptToSave
from storage.outbox import post_row
from storage.packing import DAMAGE, as_json, pack_battle, pack_events, unpack_battle
from storage.people import read_person
from storage.records import Game, Person, Place, Post, Seed, Shards, Table
from storage.servers import ensure_server, in_shards
from storage.snapshots import latest_readable
from storage.tables import BattleRow, PersonRow, SeatRow, StepRow

# Every action runs these, and building a statement costs more than running it.
_PRESENT = and_(StepRow.battle == BattleRow.id, StepRow.revision == BattleRow.revision)
_GAMES = select(BattleRow, StepRow.snapshot).join(StepRow, _PRESENT)
_LATEST = select(func.max(BattleRow.id)).where(BattleRow.channel == bindparam("channel"))
_WITH_PEOPLE = (
    select(BattleRow, StepRow.snapshot, PersonRow)
    .join(StepRow, _PRESENT)
    .outerjoin(SeatRow, col(SeatRow.battle) == BattleRow.id)
    .outerjoin(PersonRow, col(PersonRow.id) == SeatRow.person)
)
_IN_CHANNEL = _WITH_PEOPLE.where(BattleRow.id == _LATEST.correlate(None).scalar_subquery())
_BY_ID = _WITH_PEOPLE.where(BattleRow.id == bindparam("game"))
_AS_LOADED = (
    update(BattleRow)
    .filter_by(id=bindparam("game"), revision=bindparam("loaded"))
    .execution_options(dml_strategy="core_only")
)
# The alarm is usually right already, and a write that changes no row waits for no disk.
_WRONG_ALARM = _AS_LOADED.where(col(BattleRow.wake_at).is_distinct_from(bindparam("alarm")))
_ADD_STEP = insert(StepRow).execution_options(dml_strategy="raw")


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
    kept_ships: Sequence[KeptToSave] = ()


class Games(Storing):
    def in_channel(self, channel: int) -> Game | None:
        """The channel's running battle, or else the last one that ended."""
        return self.with_people_in(channel)[0]

    def with_people_in(self, channel: int) -> tuple[Game | None, dict[int, Person]]:
        """That battle and everyone who has taken part in it, by one query."""
        return self._with_people(_IN_CHANNEL, channel=channel)

    def with_people(self, game: int) -> tuple[Game | None, dict[int, Person]]:
        return self._with_people(_BY_ID, game=game)

    def _with_people(self, query: Any, **which: int) -> tuple[Game | None, dict[int, Person]]:
        with self.database.session() as session:
            rows = session.exec(query, params=which).all()
            game = _game(session, *rows[0][:2]) if rows else None
        return game, {person.id: read_person(person) for *_, person in rows if person}

    def id_in(self, channel: int) -> int:
        """The id of the battle that `in_channel` gives, or 0."""
        with self.database.session() as session:
            return session.exec(_LATEST, params={"channel": channel}).one() or 0

    def ids_in(self, channel: int) -> list[int]:
        """The ids of all the channel's battles, oldest first."""
        with self.database.session() as session:
            return sorted(session.exec(select(BattleRow.id).filter_by(channel=channel)))

    def rules_in(self, channel: int) -> str:
        """The rule set of the channel's running battle, if it has one."""
        query = select(BattleRow.rules).filter_by(live_channel=channel)
        with self.database.session() as session:
            return session.exec(query).first() or ""

    def by_id(self, game: int) -> Game | None:
        return self.with_people(game)[0]

    def played_by(self, person: int, *, ended_too: bool = False) -> list[Game]:
        """The battles in which a person has had a seat, been a GM or been waited for."""
        return self._where(_seats(person), ended_too or col(BattleRow.live_channel).is_not(None))

    def ended_since(self, person: int, moment: float) -> list[Game]:
        """Those of their battles that have ended, with a last step no earlier than this."""
        ended = col(BattleRow.live_channel).is_(None)
        return self._where(_seats(person), ended, StepRow.at >= moment)

    def _where(self, *conditions: ColumnElement[bool] | bool) -> list[Game]:
        with self.database.session() as session:
            return [_game(session, *row) for row in session.exec(_GAMES.where(*conditions)).all()]

    def save(self, entry: StepToSave) -> Game:
        """Write a step, if nobody has written since its battle was loaded."""
        game, table, step = entry.game, as_json(entry.game.table), _step_columns(entry)
        try:
            with self.database.session() as session:
                game = game._replace(id=_advance(session, game, table, entry.wake_at))
                session.exec(_ADD_STEP, params=step | {"battle": game.id})
                session.add_all(post_row(game, post, due_at=entry.step.at) for post in entry.posts)
                for change in entry.kept_ships:
                    # A ship that a battle's first step launches could not know the battle's id.
                    launched = change.kept._replace(battle=game.id)
                    kept_ships.write(session, change._replace(kept=launched))
                if entry.players is not None:
                    _seat(session, game.id, entry.players)
        except Conflict:
            if entry.request and self.has_done(entry.request):
                raise Repeated from None
            raise
        return game

    def delete_solitary(self, person: int) -> None:
        """Delete the battles in which nobody but this person has had a seat or taken a step."""
        seats = select(SeatRow).where(SeatRow.battle == BattleRow.id, SeatRow.person != person)
        steps = select(StepRow).where(StepRow.battle == BattleRow.id, StepRow.person != person)
        with self.database.session() as session:
            session.exec(delete(BattleRow).where(_seats(person), ~seats.exists(), ~steps.exists()))

    def has_done(self, request: str) -> bool:
        with self.database.session() as session:
            return bool(session.exec(select(StepRow.revision).filter_by(request=request)).first())

    def set_alarm(self, game: Game, wake_at: float | None) -> None:
        loaded = {"game": game.id, "loaded": game.revision, "alarm": wake_at}
        with self.database.session() as session:
            session.exec(_WRONG_ALARM, params=loaded | {"wake_at": wake_at})

    def alarms(self, shards: Shards, until: float = inf) -> dict[int, float]:
        """When each battle that needs attention by then needs it."""
        query = select(BattleRow.id, BattleRow.wake_at).where(
            col(BattleRow.wake_at) <= until, in_shards(BattleRow.guild, shards)
        )
        with self.database.session() as session:
            return {game: wake_at or 0 for game, wake_at in session.exec(query)}


def _seats(person: int) -> ColumnElement[bool]:
    return col(BattleRow.id).in_(select(SeatRow.battle).filter_by(person=person))


def _game(session: Session, row: BattleRow, snapshot: bytes) -> Game:
    """Whatever is damaged is replaced by the best that is left, so that the battle can go on."""
    damaged = False
    try:
        table = Table.model_validate_json(row.table_state)
    except DAMAGE:
        table, damaged = _fresh_table(session, row), True
    try:
        battle = unpack_battle(row.rules, snapshot, table.characters)
    except DAMAGE:
        earlier = latest_readable(session, row.id, row.rules, row.revision)
        battle, damaged = earlier.with_characters(table.characters), True
    return Game(row.id, Place(row.guild, row.channel), row.revision, battle, table, damaged)


def _fresh_table(session: Session, row: BattleRow) -> Table:
    """Whoever started the battle is its GM."""
    starter = session.exec(select(StepRow.person).filter_by(battle=row.id, revision=1)).first()
    gms = (starter,) if starter else ()
    return Table(gms=gms, seeds=(Seed.fresh(),), ended=row.live_channel is None)


def _step_columns(entry: StepToSave) -> dict[str, Any]:
    return entry.step.model_dump(exclude={"events", "audience"}, mode="json") | {
        "audience": json.dumps(entry.step.audience),
        "request": entry.request,
        "events": pack_events(entry.step.events),
        "snapshot": pack_battle(entry.game.battle),
    }


def _advance(session: Session, game: Game, table: str, wake_at: float | None) -> int:
    """Make the battle or move it on by one revision, and give its id."""
    state: dict[str, Any] = {
        "revision": game.revision,
        "live_channel": None if game.table.ended else game.place.channel,
        "table_state": table,
        "wake_at": wake_at,
    }
    if game.id:
        loaded = {"game": game.id, "loaded": game.revision - 1}
        if not session.exec(_AS_LOADED, params=loaded | state).rowcount:
            raise Conflict
        return game.id
    ensure_server(session, game.place.guild)
    session.add(row := BattleRow(**game.place._asdict(), rules=game.battle.rules, **state))
    session.flush()
    return row.id


def _seat(session: Session, game: int, players: Collection[int]) -> None:
    seated = session.exec(select(SeatRow.person).filter_by(battle=game))
    session.add_all(SeatRow(battle=game, person=person) for person in {*players} - {*seated})
