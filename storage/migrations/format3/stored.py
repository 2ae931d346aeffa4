"""Format 2's packed states, read as plain JSON."""

import json
import zlib
from typing import Any

Json = dict[str, Any]


def lines_of(packed: bytes) -> list[Any]:
    """Empty for what is damaged. A ship's line is read without its design."""
    try:
        lines = zlib.decompress(packed).split(b"\n")
        return [json.loads(line.partition(b"\t")[0]) for line in lines]
    except (zlib.error, ValueError):
        return []


def ships_in(lines: list[Json]) -> dict[int, Json]:
    """By id. A state that came from format 1 has them in the battle's own line."""
    ships = lines[1:] or (lines[0].get("ships", {}).values() if lines else ())
    return {ship.get("id", 0): ship for ship in ships}


def table_of(table_state: str) -> Json:
    try:
        return dict(json.loads(table_state))
    except ValueError:
        return {}


def kept_in(table: Json, ships: dict[int, Json], name: str) -> Json:
    """A battle's copy of a kept ship, or nothing."""
    ids = (int(number) for number, known in table.get("kept", {}).items() if known == name)
    return ships.get(next(ids, 0), {})
