"""Packed states and events as plain JSON. What is damaged is left as it is."""

import json
import zlib
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa

Json = dict[str, Any]

_SNAPSHOTS = {"step": "snapshot", "scenario": "snapshot", "kept": "state"}


def unpacked(packed: bytes) -> list[Any]:
    """The JSON of each line, with any design that follows its tab. Empty for what is damaged."""
    try:
        lines = [line.split(b"\t") for line in zlib.decompress(packed).split(b"\n")]
        return [
            {**json.loads(own), "design": json.loads(design[0])} if design else json.loads(own)
            for own, *design in lines
        ]
    except (zlib.error, ValueError):
        return []


def battle_in(packed: bytes) -> Json:
    """A state that came from format 1 has its ships in the battle's own line."""
    battle, *ships = unpacked(packed) or [{}]
    return battle and {"ships": {ship["callsign"]: ship for ship in ships}, **battle}


def ships_in(packed: bytes) -> dict[int, Json]:
    """By id."""
    return {ship.get("id", 0): ship for ship in battle_in(packed).get("ships", {}).values()}


def text_of(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def rewrite_battles(connection: sa.Connection, *changes: Callable[[Json], None]) -> None:
    """Change every state of a battle, a scenario or a kept ship, and give each ship its line."""

    def rewritten(packed: bytes) -> bytes:
        if not (battle := battle_in(packed)):
            return packed
        for change in changes:
            change(battle)
        ships = [(ship, ship.pop("design")) for ship in battle.pop("ships").values()]
        lines = [text_of(battle), *("\t".join(map(text_of, ship)) for ship in ships)]
        return zlib.compress("\n".join(lines).encode())

    for table, column in _SNAPSHOTS.items():
        rewrite(connection, table, column, rewritten)


def rewrite(
    connection: sa.Connection, name: str, column: str, change: Callable[[Any], Any]
) -> None:
    """One value at a time, for a log can be larger than memory."""
    table = sa.Table(name, sa.MetaData(), autoload_with=connection, resolve_fks=False)
    this_row = [key == sa.bindparam(f"its_{key.name}") for key in table.primary_key]
    read, write = sa.select(table.c[column]).where(*this_row), table.update().where(*this_row)
    for row in connection.execute(sa.select(*table.primary_key)).all():
        key = {f"its_{name}": value for name, value in row._asdict().items()}
        connection.execute(write, {**key, column: change(connection.scalar(read, key))})


def table_of(table_state: str) -> Json:
    try:
        return dict(json.loads(table_state))
    except ValueError:
        return {}


def kept_in(table: Json, ships: dict[int, Json], name: str) -> Json:
    """A battle's copy of a kept ship, or nothing."""
    ids = (int(number) for number, known in table.get("kept", {}).items() if known == name)
    return ships.get(next(ids, 0), {})
