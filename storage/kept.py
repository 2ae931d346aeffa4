"""Kept ships: the one that a crew flies from battle to battle, and its log."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import AfterValidator, Field
from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    bindparam,
    delete,
    insert,
    select,
    update,
)

from rules.engine.model import FORMAT, Frozen, one_line
from rules.engine.state.names import fold
from rules.engine.state.ship import Ship
from rules.registry import RULE_SETS
from storage.art import Bearer, pass_to_kept, spare_own_copies
from storage.database import Database
from storage.errors import Conflict, Repeated
from storage.packing import as_json, pack, unpack_battle
from storage.tables import ART, ENTRY, KEEPER, KEPT, PERSON, TALLY

_BELONGS = ~KEEPER.c.guest | KEEPER.c.gm
_NAMES = (
    select(KEPT.c.id, KEPT.c.name, KEPT.c.rules)
    .join(KEEPER)
    .where(KEPT.c.guild == bindparam("server"), KEEPER.c.person == bindparam("who"), _BELONGS)
    .order_by(KEPT.c.id)
)


class Keeper(NamedTuple):
    """A kept ship's owner, one of its crew, or a guest or GM of its last battle."""

    person: int
    seat: str = ""
    gm: bool = False
    spent: int = 0
    """Their Resolve or Force points."""
    owner: bool = False
    guest: bool = False
    """They boarded it, and nobody has made them crew."""
    character: str = ""
    """The one that last flew it."""

    @property
    def is_crew(self) -> bool:
        return bool(self.seat) and not self.guest

    @property
    def has_access(self) -> bool:
        return self.gm or not self.guest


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
        return [keeper for keeper in self.keepers if keeper.is_crew]

    @property
    def owner(self) -> Keeper:
        """When its owner is gone, it passes to one of the crew, or else to a GM."""
        return max(self.keepers, key=lambda k: (k.owner, k.is_crew, k.gm), default=Keeper(0))

    @property
    def is_secret(self) -> bool:
        """It is the GMs' alone, or has only an owner who is not aboard."""
        known = [keeper for keeper in self.keepers if keeper.has_access]
        return all(keeper.gm for keeper in known) or (len(known) == 1 and not self.crew)

    def listed(self, person: int) -> Keeper | None:
        """A guest too."""
        return next((keeper for keeper in self.keepers if keeper.person == person), None)

    def keeper(self, person: int) -> Keeper | None:
        """Someone who may launch, repair and refit it."""
        return found if (found := self.listed(person)) and found.has_access else None

    def listing(self, *changed: Keeper) -> "KeptShip":
        """With these in place of their old selves. Whoever has no part in it is left out."""
        keepers = {keeper.person: keeper for keeper in (*self.keepers, *changed)}
        return self._replace(
            keepers=tuple(k for k in keepers.values() if k.owner or k.gm or k.seat)
        )

    def owned_by(self, person: int) -> "KeptShip":
        heir = (self.listed(person) or Keeper(person))._replace(owner=True, guest=False)
        return self.listing(*(k._replace(owner=False) for k in self.keepers), heir)


class KeptName(NamedTuple):
    """A kept ship in a list."""

    id: int
    name: str
    rules: str


class Occasion(StrEnum):
    BATTLE = "battle"
    REPAIR = "repair"
    REFIT = "refit"


_Text = Annotated[str, AfterValidator(one_line)]


class LogEntry(Frozen):
    """A line of a ship's log. It names no person and no character."""

    occasion: Occasion
    at: float
    title: _Text
    outcome: _Text = ""
    details: tuple[_Text, ...] = ()
    """A battle's kills, or a refit's changes."""
    minutes: int = 0
    cost: int = 0


class Totals(Frozen):
    damage: int = 0
    kills: int = 0
    hits: int = 0
    feats: Mapping[str, int] = Field(default_factory=dict)
    """The maneuvers and crew actions that came off, by command."""


class Deeds(NamedTuple):
    """What one character did in one battle."""

    person: int
    character: str
    totals: Totals


P = TypeVar("P", Keeper, Deeds)


class LogLine(NamedTuple):
    """An entry of a log, with what each character did in it."""

    entry: LogEntry
    tallies: Sequence[Deeds] = ()


class Reversible(NamedTuple):
    """A refit or a stay in dock that was not the owner's doing."""

    id: int
    entry: LogEntry
    before: Ship
    since: Sequence[Occasion]
    """What the log has after it."""


class KeptToSave(NamedTuple):
    """All that one change to a kept ship writes."""

    kept: KeptShip
    entry: LogEntry | None = None
    tallies: Sequence[Deeds] = ()
    art: int = 0
    """The image that a newly kept ship bears."""
    before: Ship | None = None
    """The ship as it was, if the entry can be taken back."""
    undone: int = 0
    """The entry that is taken back."""
    launched: bool = False
    """What it did earlier in the same battle stays in its log."""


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

    def save_keepers(self, kept: KeptShip) -> None:
        """A change of people alone, which leaves the log and any battle's hold as they are."""
        with self._database.transaction() as connection:
            _write_ship(connection, kept)
            _write_keepers(connection, kept)

    def restore(self, kept: KeptShip, log: Sequence[LogLine], art: bytes) -> None:
        """Bring back one that was retired."""
        with self._database.transaction() as connection:
            kept = kept._replace(id=_write_ship(connection, kept))
            _write_keepers(connection, kept)
            for line in log:
                _write_line(connection, kept, line)
            if art:
                image = {"kept": kept.id, "owner": kept.owner.person, "image": art}
                connection.execute(insert(ART), image)

    def log(self, kept: KeptShip) -> list[LogLine]:
        """Oldest first."""
        entries = select(ENTRY.c.id, ENTRY.c.content).filter_by(kept=kept.id).order_by(ENTRY.c.id)
        tallies = select(TALLY).join(ENTRY).where(ENTRY.c.kept == kept.id)
        done: dict[int, list[Deeds]] = defaultdict(list)
        with self._database.transaction() as connection:
            rows = connection.execute(entries).all()
            for r in connection.execute(tallies):
                totals = Totals.model_validate_json(r.totals)
                done[r.entry].append(Deeds(r.person, r.character, totals))
        return [LogLine(LogEntry.model_validate_json(row.content), done[row.id]) for row in rows]

    def reversible(self, kept: KeptShip, number: int = 0) -> Reversible | None:
        """That entry, or else the latest that can be taken back."""
        entries = select(ENTRY).filter_by(kept=kept.id).order_by(ENTRY.c.id.desc())
        wanted = entries.where(ENTRY.c.before.is_not(None))
        with self._database.transaction() as connection:
            row = connection.execute(
                (wanted.filter_by(id=number) if number else wanted).limit(1)
            ).first()
            if not row:
                return None
            later = connection.execute(entries.where(ENTRY.c.id > row.id)).all()
        entry, *since = (LogEntry.model_validate_json(each.content) for each in (row, *later))
        before = _unpack(kept.rules, row.before)
        return Reversible(row.id, entry, before, [each.occasion for each in since])

    def delete(self, kept: KeptShip) -> None:
        with self._database.transaction() as connection:
            spare_own_copies(connection, Bearer(kept=kept.id))
            unchanged = delete(KEPT).filter_by(id=kept.id, version=kept.version)
            if not connection.execute(unchanged).rowcount:
                raise Conflict


def _kept(connection: Connection, row: Row[Any]) -> KeptShip:
    keepers = select(*(KEEPER.c[name] for name in Keeper._fields)).filter_by(kept=row.id)
    kept = KeptShip(
        row.guild,
        _unpack(row.rules, row.state),
        tuple(Keeper(*keeper) for keeper in connection.execute(keepers.order_by(KEEPER.c.person))),
        row.battle,
        row.in_play and row.battle is not None,
        row.id,
        row.version,
    )
    return kept.owned_by(kept.owner.person) if kept.keepers else kept


def _pack(ship: Ship) -> bytes:
    """A ship is stored alone in a battle, which is the format that migrations know."""
    rules = ship.design.rules
    return pack(RULE_SETS[rules].battle_type(rules=rules).adding(ship, []))


def _unpack(rules: str, packed: bytes) -> Ship:
    [ship] = unpack_battle(rules, packed).ships.values()
    return ship


def write(connection: Connection, change: KeptToSave, request: str | None = None) -> None:
    """Within the caller's transaction."""
    kept = change.kept._replace(id=_write_ship(connection, change.kept))
    _write_keepers(connection, kept)
    its_battles = {"kept": kept.id, "battle": kept.battle}
    if change.launched:
        connection.execute(update(ENTRY).filter_by(**its_battles).values(battle=None))
    elif kept.battle:
        # A battle that goes on loses its entry, and one that ends again has only the new one.
        connection.execute(delete(ENTRY).filter_by(**its_battles))
    if change.undone:
        connection.execute(delete(ENTRY).filter_by(id=change.undone))
    if change.entry:
        line, before = LogLine(change.entry, change.tallies), change.before and _pack(change.before)
        _write_line(connection, kept, line, request=request, before=before)
    if change.art:
        pass_to_kept(connection, change.art, kept.id)


def _remembered(connection: Connection, rows: Sequence[P]) -> list[P]:
    """Whoever has been forgotten meanwhile is left out."""
    wanted = select(PERSON.c.id).where(PERSON.c.id.in_({row.person for row in rows}))
    known = set(connection.scalars(wanted)) if rows else set()
    return [row for row in rows if row.person in known]


def _write_keepers(connection: Connection, kept: KeptShip) -> None:
    connection.execute(delete(KEEPER).filter_by(kept=kept.id))
    for keeper in _remembered(connection, kept.keepers):
        connection.execute(insert(KEEPER), {"kept": kept.id, **keeper._asdict()})


def _write_line(connection: Connection, kept: KeptShip, line: LogLine, **more: object) -> None:
    row = {"kept": kept.id, "battle": kept.battle, "content": as_json(line.entry)}
    entry = connection.scalar(insert(ENTRY).returning(ENTRY.c.id), {**row, **more})
    for tally in _remembered(connection, line.tallies):
        row = {**tally._asdict(), "entry": entry, "totals": as_json(tally.totals)}
        connection.execute(insert(TALLY), row)


def _write_ship(connection: Connection, kept: KeptShip) -> int:
    state = {
        "version": kept.version + 1,
        "battle": kept.battle,
        "in_play": kept.in_play,
        "format": FORMAT,
        "state": _pack(kept.ship),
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
    others = select(KEEPER).where(KEEPER.c.kept == KEPT.c.id, KEEPER.c.person != leaving, _BELONGS)
    connection.execute(delete(KEPT).where(KEPT.c.id.in_(theirs), ~others.exists()))
