"""A channel's battle as another process loads it, so that nothing in the bot's memory helps."""

import hashlib
import multiprocessing
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from sqlalchemy import select
from sqlmodel import SQLModel

from rules.engine.state.crew import NPC
from storage.store import Store
from tests.support.monkey import belongings


class Seat(NamedTuple):
    user: int
    ship: int
    """Its id, since a callsign can pass on."""


class Stored(NamedTuple):
    """People are given by their Discord ids."""

    rows: dict[str, str]
    """A digest of each table of the database."""
    personal: dict[int, set[str]]
    kept: dict[int, belongings.Kept]
    game: int = 0
    running: bool = False
    round: int = 0
    fought: bool = False
    """Somebody has acted in it."""
    deserted: bool = False
    """The GM has left no ship in the open that could act."""
    decided: bool = False
    stopped: bool = False
    """By a pause, or until the first move after an undo."""
    has_a_clock: bool = False
    gms: tuple[int, ...] = ()
    in_charge: tuple[int, ...] = ()
    """The GMs and their deputies."""
    host: int = 0
    seats: frozenset[Seat] = frozenset()
    needed: tuple[int, ...] = ()
    """Those without whom play cannot go on, worked out from the ships alone."""
    to_come: tuple[int, ...] = ()
    """By post, those whose turn is later in this round."""
    asked: tuple[int, ...] = ()
    """Those for whom the bot says that it waits."""


@contextmanager
def other_process():
    """Gives a function from a database's URL and a channel to what is stored."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        yield lambda url, channel: pool.apply(_load, (url, channel))


@cache
def _reader(url):
    """It saves nothing, so whatever it gives has come from the database."""
    return Store(url)


def _load(url, channel):
    store = _reader(url)
    rows, game = _rows(store), store.games.in_channel(channel)
    ids = {row.id: row.discord_id for row in rows["person"]}
    stored = Stored(
        _digests(rows), belongings.personal(rows, ids), belongings.kept_ships(store, rows, ids)
    )
    if not game:
        return stored

    def users(persons):
        return tuple(ids[person] for person in persons if person in ids)

    battle, table = game.battle, game.table
    aboard = [(member.person, ship) for ship in battle.ships.values() for member in ship.people]
    seated = {person for person, _ in aboard}
    host = [person for person in table.characters if person in seated][:1]
    deputies = (gm.profile.deputies.values() for gm in store.people.by_ids(table.gms).values())
    parts = () if table.ended else _parts_needed(battle, table)
    coming = (s for s in battle.ships.values() if not (s.hidden or s.callsign in battle.acted))
    later = [part for ship in coming for part in ship.parts if table.pace == "post"]
    return stored._replace(
        game=game.id,
        running=not table.ended,
        round=battle.round,
        fought=bool(battle.rounds_fought),
        deserted=not any(
            s.active and not (battle.ships[s.carrier or s.callsign].lurking or s.is_object)
            for s in battle.ships.values()
        ),
        decided=battle.decided,
        stopped=bool(table.paused or table.holding),
        has_a_clock=any(row.id == game.id and row.wake_at for row in rows["battle"]),
        gms=users(table.gms),
        in_charge=users({*table.gms}.union(*deputies)),
        host=next(iter(users(host)), 0),
        seats=frozenset(Seat(user, ship.id) for person, ship in aboard for user in users([person])),
        needed=users(p for part in parts for p in (table.gms or host if part == NPC else [part])),
        to_come=users(p for part in later for p in (table.gms if part == NPC else [part])),
        asked=users(wait.person for wait in table.waits),
    )


def _parts_needed(battle, table):
    """A hidden ship with nobody aboard needs nobody. With no GM, the host sees to the rest."""
    ships = {key: ship for key, ship in battle.ships.items() if ship.people or not ship.hidden}
    parts = [part for key in battle.due if key in ships for part in ships[key].waiting_for]
    parts += [ships[asked.ship].commander for asked in battle.questions if asked.ship in ships]
    parts += [NPC] if battle.on_foot else []
    if battle.calling:
        unrolled = (ship for ship in ships.values() if ship.initiative is None)
        parts += [NPC, *(member.person for ship in unrolled for member in ship.people)]
    flown = battle.round and any(ship.people and ship.active for ship in ships.values())
    return parts if table.gms or flown else [*parts, NPC]


def _rows(store):
    with store.database.transaction() as connection:
        return {
            table.name: connection.execute(_query(table)).all()
            for table in SQLModel.metadata.sorted_tables
        }


@cache
def _query(table):
    """A step's snapshot and events are written once, and would take most of the time."""
    columns = (c for c in table.c if str(c) not in ("step.snapshot", "step.events"))
    return select(*columns).order_by(*table.primary_key)


def _digests(rows):
    """Merely asking to take part stores a person's id, as docs/privacy.md says."""
    rows = rows | {"person": [row for row in rows["person"] if row.profile != "{}"]}
    return {
        name: hashlib.sha256(repr(list(map(tuple, found))).encode()).hexdigest()
        for name, found in rows.items()
    }
