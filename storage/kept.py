"""Kept ships: the one that a crew flies from battle to battle, and its log."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from pydantic import Field
from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    bindparam,
    delete,
    insert,
    literal,
    select,
    update,
)

from rules.engine.model import FORMAT, Frozen
from rules.engine.state.names import fold
from rules.engine.state.ship import Ship
from rules.registry import RULE_SETS
from storage.database import Database
from storage.errors import Conflict, Repeated
from storage.packing import as_json, pack, unpack_battle
from storage.tables import ART, ENTRY, KEEPER, KEPT, PERSON, TALLY

_NAMES = (
    select(KEPT.c.id, KEPT.c.name, KEPT.c.rules)
    .join(KEEPER)
    .where(KEPT.c.guild == bindparam("server"), KEEPER.c.person == bindparam("who"))
    .order_by(KEPT.c.id)
)


class Keeper(NamedTuple):
    """Someone to whom a kept ship belongs: one of its crew, a GM of its last battle, or both."""

    person: int
    seat: str = ""
    gm: bool = False
    spent: int = 0
    """Their Resolve or Force points."""


class KeptShip(NamedTuple):
    guild: int
    ship: Ship
    """As it would enter a fight, with nobody aboard and nothing of anyone's."""
    keepers: tuple[Keeper, ...]
    battle: int | None = None
    """The battle whose copy of it is up to date. Work on the ship since then makes it None."""
    in_play: bool = False
    """That battle is running, and has it."""
    id: int = 0
    version: int = 0

    @property
    def name(self) -> str:
        return self.ship.name

    @property
    def rules(self) -> str:
        return self.ship.design.rules

    @property
    def crew(self) -> list[Keeper]:
        return [keeper for keeper in self.keepers if keeper.seat]

    def keeper(self, person: int) -> Keeper | None:
        return next((keeper for keeper in self.keepers if keeper.person == person), None)


class KeptName(NamedTuple):
    """A kept ship in a list."""

    id: int
    name: str
    rules: str


class Occasion(StrEnum):
    BATTLE = "battle"
    REPAIR = "repair"
    REFIT = "refit"


class Entry(Frozen):
    """A line of a ship's log. It names no person and no character."""

    occasion: Occasion
    at: float
    title: str
    outcome: str = ""
    details: tuple[str, ...] = ()
    """A battle's kills, or a refit's changes."""
    minutes: int = 0
    cost: int = 0


class Totals(Frozen):
    damage: int = 0
    kills: int = 0
    hits: int = 0
    feats: Mapping[str, int] = Field(default_factory=dict)
    """The maneuvers and crew actions that came off, by command."""


class Tally(NamedTuple):
    """What one character did in one battle."""

    person: int
    character: str
    totals: Totals


class KeptToSave(NamedTuple):
    """All that one change to a kept ship writes."""

    kept: KeptShip
    entry: Entry | None = None
    tallies: Sequence[Tally] = ()
    art: int = 0
    """An image for a newly kept ship to have a copy of."""


class KeptShips:
    def __init__(self, database: Database) -> None:
        self._database = database

    def names(self, guild: int, person: int) -> list[KeptName]:
        """Those that belong to a person on one server."""
        with self._database.transaction() as connection:
            rows = connection.execute(_NAMES, {"server": guild, "who": person})
            return list(map(KeptName._make, rows))

    def by_id(self, guild: int, number: int) -> KeptShip | None:
        return self._one(guild, KEPT.c.id == number)

    def named(self, guild: int, name: str) -> KeptShip | None:
        return self._one(guild, KEPT.c.key == fold(name))

    def _one(self, guild: int, which: ColumnElement[bool]) -> KeptShip | None:
        with self._database.transaction() as connection:
            row = connection.execute(select(KEPT).filter_by(guild=guild).where(which)).first()
            return _kept(connection, row) if row else None

    def save(self, change: KeptToSave, request: str | None = None) -> None:
        """Write a change between fights, if nobody has written since the ship was loaded."""
        with self._database.transaction() as connection:
            if request and connection.scalar(select(ENTRY.c.id).filter_by(request=request)):
                raise Repeated
            write(connection, change, request)

    def log(self, kept: KeptShip) -> tuple[list[Entry], list[Tally]]:
        """Oldest first."""
        entries = select(ENTRY.c.content).filter_by(kept=kept.id).order_by(ENTRY.c.id)
        tallies = select(TALLY).join(ENTRY).where(ENTRY.c.kept == kept.id).order_by(ENTRY.c.id)
        with self._database.transaction() as connection:
            contents, rows = connection.scalars(entries).all(), connection.execute(tallies).all()
        return (
            [Entry.model_validate_json(content) for content in contents],
            [Tally(r.person, r.character, Totals.model_validate_json(r.totals)) for r in rows],
        )

    def delete(self, kept: KeptShip) -> None:
        with self._database.transaction() as connection:
            unchanged = delete(KEPT).filter_by(id=kept.id, version=kept.version)
            if not connection.execute(unchanged).rowcount:
                raise Conflict


def _kept(connection: Connection, row: Row[Any]) -> KeptShip:
    [ship] = unpack_battle(row.rules, row.state).ships.values()
    keepers = select(*(KEEPER.c[name] for name in Keeper._fields)).filter_by(kept=row.id)
    return KeptShip(
        row.guild,
        ship,
        tuple(Keeper(*keeper) for keeper in connection.execute(keepers.order_by(KEEPER.c.person))),
        row.battle,
        row.in_play and row.battle is not None,
        row.id,
        row.version,
    )


def write(connection: Connection, change: KeptToSave, request: str | None = None) -> None:
    """Within the caller's transaction. Whoever has been forgotten meanwhile is left out."""
    kept = change.kept._replace(id=_write_ship(connection, change.kept))
    concerned = {k.person for k in kept.keepers} | {t.person for t in change.tallies}
    known = set(connection.scalars(select(PERSON.c.id).where(PERSON.c.id.in_(concerned))))
    connection.execute(delete(KEEPER).filter_by(kept=kept.id))
    for keeper in kept.keepers:
        if keeper.person in known:
            connection.execute(insert(KEEPER), {"kept": kept.id, **keeper._asdict()})
    if kept.battle:
        # A battle that goes on loses its entry, and one that ends again has only the new one.
        connection.execute(delete(ENTRY).filter_by(kept=kept.id, battle=kept.battle))
    if change.entry:
        row = {"kept": kept.id, "battle": kept.battle, "content": as_json(change.entry)}
        entry = connection.scalar(insert(ENTRY).returning(ENTRY.c.id), {**row, "request": request})
        for tally in (tally for tally in change.tallies if tally.person in known):
            row = {**tally._asdict(), "entry": entry, "totals": as_json(tally.totals)}
            connection.execute(insert(TALLY), row)
    if change.art:
        copy = select(literal(kept.id), ART.c.owner, ART.c.image).where(ART.c.id == change.art)
        connection.execute(insert(ART).from_select(["kept", "owner", "image"], copy))


def _write_ship(connection: Connection, kept: KeptShip) -> int:
    """The ship is stored alone in a battle, which is the format that migrations know."""
    alone = RULE_SETS[kept.rules].battle_type(rules=kept.rules).adding(kept.ship, [])
    state = {
        "version": kept.version + 1,
        "battle": kept.battle,
        "in_play": kept.in_play,
        "format": FORMAT,
        "state": pack(alone),
    }
    statement: Any = (
        update(KEPT).filter_by(id=kept.id, version=kept.version)
        if kept.id
        else insert(KEPT).values(
            guild=kept.guild, key=fold(kept.name), name=kept.name, rules=kept.rules
        )
    )
    if not (number := connection.scalar(statement.values(**state).returning(KEPT.c.id))):
        raise Conflict
    return int(number)


def delete_ownerless(connection: Connection, leaving: int) -> None:
    """Delete the ships that belong to nobody but this person."""
    theirs = select(KEEPER.c.kept).where(KEEPER.c.person == leaving)
    others = select(KEEPER).where(KEEPER.c.kept == KEPT.c.id, KEEPER.c.person != leaving)
    connection.execute(delete(KEPT).where(KEPT.c.id.in_(theirs), ~others.exists()))
