"""The schema. A change here needs a migration, and a test holds the two together."""

from typing import Any

from sqlalchemy import BigInteger, Double, Index, UniqueConstraint
from sqlmodel import Field, Relationship, SQLModel

from rules.engine.model import FORMAT

# Without this SQLite hands a deleted row's id to the next, who would inherit its seats.
_FRESH_IDS = {"sqlite_autoincrement": True}


def _new_id() -> Any:
    """The database gives it when the row is first written."""
    return Field(default=None, primary_key=True)


def _owned_by(column: str, **options: Any) -> Any:
    return Field(foreign_key=column, ondelete="CASCADE", **options)


class PersonRow(SQLModel, table=True):
    """The only table that holds Discord user ids."""

    __tablename__ = "person"
    __table_args__ = _FRESH_IDS
    id: int = _new_id()
    discord_id: int = Field(sa_type=BigInteger, unique=True)
    profile: str


class ServerRow(SQLModel, table=True):
    __tablename__ = "server"
    id: int = Field(sa_type=BigInteger, primary_key=True, sa_column_kwargs={"autoincrement": False})
    house: str = "{}"
    removed_at: float | None = Field(sa_type=Double, default=None)


class BattleRow(SQLModel, table=True):
    __tablename__ = "battle"
    __table_args__ = (Index("ix_battle_channel", "channel", "id"), _FRESH_IDS)
    id: int = _new_id()
    guild: int = _owned_by("server.id", sa_type=BigInteger, index=True)
    channel: int = Field(sa_type=BigInteger)
    live_channel: int | None = Field(sa_type=BigInteger, unique=True, default=None)
    """Null once it has ended, so that a channel holds one running battle."""
    rules: str
    revision: int
    table_state: str
    wake_at: float | None = Field(sa_type=Double, index=True, default=None)


class StepRow(SQLModel, table=True):
    __tablename__ = "step"
    __table_args__ = (Index("ix_step_person", "person", "battle", "revision"),)
    battle: int = _owned_by("battle.id", primary_key=True)
    revision: int = Field(primary_key=True)
    request: str | None = Field(unique=True, default=None)
    person: int | None = Field(foreign_key="person.id", ondelete="SET NULL", default=None)
    cause: str
    at: float = Field(sa_type=Double)
    round: int
    turn: int
    head: int
    back_to: int
    audience: str
    ship: str
    say: str
    format: int = FORMAT
    events: bytes
    snapshot: bytes


class SeatRow(SQLModel, table=True):
    """Who has taken part in which battle."""

    __tablename__ = "seat"
    battle: int = _owned_by("battle.id", primary_key=True)
    person: int = _owned_by("person.id", primary_key=True, index=True)


class PostRow(SQLModel, table=True):
    __tablename__ = "post"
    __table_args__ = (
        Index("ix_post_gather", "battle", "gather"),
        Index("ix_post_pending", "battle", "due_at"),
        _FRESH_IDS,
    )
    id: int = _new_id()
    battle: int = _owned_by("battle.id")
    revision: int
    kind: str
    people: str
    gather: str
    attempts: int = 0
    due_at: float | None = Field(sa_type=Double, index=True, default=None)
    """Null once it is done."""
    holdup: str | None = None
    """Why the last attempt failed, until the next begins."""
    message: int | None = Field(sa_type=BigInteger, default=None)


class ShipRow(SQLModel, table=True):
    __tablename__ = "ship"
    __table_args__ = (UniqueConstraint("owner", "key"), _FRESH_IDS)
    id: int = _new_id()
    owner: int = _owned_by("person.id")
    key: str
    name: str
    rules: str
    format: int = FORMAT
    design: bytes


class ShareRow(SQLModel, table=True):
    __tablename__ = "share"
    guild: int = _owned_by("server.id", sa_type=BigInteger, primary_key=True)
    ship: int = _owned_by("ship.id", primary_key=True, index=True)


class KeptRow(SQLModel, table=True):
    """A ship that lasts from battle to battle. Its state holds nothing of any person."""

    __tablename__ = "kept"
    __table_args__ = (UniqueConstraint("guild", "key"), _FRESH_IDS)
    id: int = _new_id()
    guild: int = _owned_by("server.id", sa_type=BigInteger)
    key: str
    name: str
    rules: str
    version: int
    battle: int | None = Field(
        foreign_key="battle.id", ondelete="SET NULL", index=True, default=None
    )
    in_play: bool
    format: int = FORMAT
    state: bytes
    keepers: list["KeeperRow"] = Relationship(
        sa_relationship_kwargs={"order_by": "KeeperRow.person"}
    )


class KeeperRow(SQLModel, table=True):
    """A kept ship's owner, one of its crew, or a guest or GM of its last battle."""

    __tablename__ = "keeper"
    kept: int = _owned_by("kept.id", primary_key=True)
    person: int = _owned_by("person.id", primary_key=True, index=True)
    seat: str
    gm: bool
    spent: int
    owner: bool = False
    guest: bool = False
    character: str = ""


class EntryRow(SQLModel, table=True):
    """A line of a kept ship's log. A battle has at most one."""

    __tablename__ = "entry"
    __table_args__ = (UniqueConstraint("kept", "battle"), _FRESH_IDS)
    id: int = _new_id()
    kept: int = _owned_by("kept.id")
    battle: int | None = Field(
        foreign_key="battle.id", ondelete="SET NULL", index=True, default=None
    )
    request: str | None = Field(unique=True, default=None)
    content: str
    before: bytes | None = None
    """The ship as it was, if the owner may take this back."""
    tallies: list["TallyRow"] = Relationship(sa_relationship_kwargs={"lazy": "selectin"})


class TallyRow(SQLModel, table=True):
    """What one character did in a logged battle."""

    __tablename__ = "tally"
    entry: int = _owned_by("entry.id", primary_key=True, default=None)
    person: int = _owned_by("person.id", primary_key=True, index=True)
    character: str
    totals: str


class ArtRow(SQLModel, table=True):
    """A token's image, on a hangar's ship, a kept ship, or one entrant of one battle."""

    __tablename__ = "art"
    __table_args__ = (UniqueConstraint("battle", "entrant"), _FRESH_IDS)
    id: int = _new_id()
    owner: int = _owned_by("person.id", index=True)
    ship: int | None = _owned_by("ship.id", unique=True, default=None)
    kept: int | None = _owned_by("kept.id", unique=True, default=None)
    battle: int | None = _owned_by("battle.id", default=None)
    entrant: int | None = None
    image: bytes
    original: int | None = _owned_by("art.id", index=True, default=None)
    """The image that this is a copy of, and goes with."""


class ScenarioRow(SQLModel, table=True):
    __tablename__ = "scenario"
    guild: int = _owned_by("server.id", sa_type=BigInteger, primary_key=True)
    owner: int = _owned_by("person.id", primary_key=True)
    key: str = Field(primary_key=True)
    name: str
    rules: str
    format: int = FORMAT
    snapshot: bytes
    timing: str


class DraftRow(SQLModel, table=True):
    """A half-made request that waits for a pick or a form."""

    __tablename__ = "draft"
    __table_args__ = _FRESH_IDS
    id: int = _new_id()
    owner: int | None = _owned_by("person.id", index=True, default=None)
    """Null for a stranger's, whom a draft must not make known."""
    at: float = Field(sa_type=Double, index=True)
    content: str


class SettingRow(SQLModel, table=True):
    __tablename__ = "setting"
    key: str = Field(primary_key=True)
    value: str
