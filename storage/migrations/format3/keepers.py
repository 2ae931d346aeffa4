"""Each kept ship gets an owner. All who had it stay crew or GM, so that nobody loses access."""

from math import inf
from typing import Any

import sqlalchemy as sa

from storage.migrations.format3.stored import kept_in, ships_in, table_of

_PRESENT = sa.text(
    "SELECT table_state, snapshot FROM battle JOIN step"
    " ON step.battle = battle.id AND step.revision = battle.revision WHERE battle.id = :battle"
)
_TALLIES = sa.text(
    "SELECT tally.* FROM tally JOIN entry ON entry.id = tally.entry"
    " WHERE entry.kept = :kept ORDER BY entry.id"
)
_KNOWN = sa.text("SELECT id FROM person WHERE id = :person")
_ADD = sa.text(
    'INSERT INTO keeper (kept, person, seat, gm, spent, owner, "character")'
    " VALUES (:kept, :person, :seat, :gm, :spent, :owner, :character)"
)
_COMMANDING = ("pilot", "captain")
_JUST_KEPT = 2**62
"""Later than any entry, for someone who is in none, and yet before whoever has just boarded."""


def settle_keepers(connection: sa.Connection) -> None:
    for kept in connection.execute(sa.text("SELECT id, name, battle, in_play FROM kept")).all():
        _settle(connection, kept)


def _settle(connection: sa.Connection, kept: sa.Row[Any]) -> None:
    """The owner is the longest aboard of the crew, and of two the one in command."""
    key = {"kept": kept.id}
    rows = connection.execute(sa.text("SELECT * FROM keeper WHERE kept = :kept"), key)
    keepers = {row.person: row._asdict() for row in rows}
    since: dict[int, float] = dict.fromkeys(keepers, _JUST_KEPT)
    for tally in connection.execute(_TALLIES, key):
        if tally.person in keepers:
            keepers[tally.person]["character"] = tally.character
            since[tally.person] = min(since[tally.person], tally.entry)
    if kept.in_play and (present := connection.execute(_PRESENT, {"battle": kept.battle}).first()):
        table = table_of(present.table_state)
        ship = kept_in(table, ships_in(present.snapshot), kept.name)
        for member in ship.get("people", ()):
            if not (person := connection.scalar(_KNOWN, {"person": member["person"]})):
                continue
            keeper = keepers.setdefault(person, {**key, "person": person, "gm": False, "spent": 0})
            character, _ = table.get("characters", {}).get(str(person), ("", {}))
            keeper.update(seat=member["seat"], character=character)

    def claim(person: int) -> tuple[bool, float, bool]:
        seat = keepers[person]["seat"]
        return not seat, since.get(person, inf), seat not in _COMMANDING

    owner = min(sorted(keepers), key=claim, default=None)
    connection.execute(sa.text("DELETE FROM keeper WHERE kept = :kept"), key)
    for person, keeper in keepers.items():
        connection.execute(_ADD, {**keeper, "gm": bool(keeper["gm"]), "owner": person == owner})
