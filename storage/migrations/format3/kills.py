"""Format 1 counted kills on the ships alone. They become facts of the log, and of kept ships'."""

import json
import zlib
from collections.abc import Iterator
from itertools import count, product
from typing import Any, NamedTuple

import sqlalchemy as sa

from storage.migrations.format3.stored import Json, kept_in, ships_in, table_of, unpacked

_STEP = sa.text("SELECT * FROM step WHERE battle = :battle AND revision = :revision")
_REWRITE = sa.text(
    "UPDATE step SET events = :events WHERE battle = :battle AND revision = :revision"
)
_ENTRIES = sa.text(
    "SELECT entry.id, content, name FROM entry JOIN kept ON kept.id = entry.kept"
    " WHERE entry.battle = :battle"
)


class Kill(NamedTuple):
    revision: int
    killer: Json
    victim: Json
    member: Json
    """Whose doing it was, or nothing for an NPC's."""


def mark_old_kills(connection: sa.Connection) -> None:
    for battle in connection.execute(sa.text("SELECT id, table_state FROM battle")).all():
        if kills := list(_marked(connection, battle.id)):
            _log(connection, battle, kills)


def _marked(connection: sa.Connection, battle: int) -> Iterator[Kill]:
    before: dict[int, Json] = {}
    for revision in count(1):
        key = {"battle": battle, "revision": revision}
        step = connection.execute(_STEP, key).first()
        # The first state that gives its ships lines of their own is of format 2, as all later are.
        if not step or len(unpacked(step.snapshot)) > 1:
            return
        after = ships_in(step.snapshot) or before
        if not step.back_to and (kills := list(_kills(step, before, after))):
            [events] = unpacked(step.events) or [[]]
            yield from [kill for kill in kills if _mark(events, kill)]
            if events:
                packed = zlib.compress(json.dumps(events, ensure_ascii=False).encode())
                connection.execute(_REWRITE, {**key, "events": packed})
        before = after


def _is_active(ship: Json) -> bool:
    return bool(ship.get("status", "active") == "active")


def _kills(step: sa.Row[Any], before: dict[int, Json], after: dict[int, Json]) -> Iterator[Kill]:
    stayed = [(before[number], ship) for number, ship in after.items() if number in before]
    fallen = [now for was, now in stayed if _is_active(was) and not _is_active(now)]
    for was, killer in stayed:
        people = killer.get("people", ())
        doers = [member for member in people if member["person"] == step.person or len(people) == 1]
        others = (ship for ship in fallen if ship is not killer)
        victims = sorted(others, key=lambda ship: ship["side"] == killer["side"])
        for victim in victims[: max(0, killer.get("kills", 0) - was.get("kills", 0))]:
            fallen.remove(victim)
            yield Kill(step.revision, killer, victim, doers[0] if doers else {})


def _mark(events: list[Json], kill: Kill) -> bool:
    """The last plain line about the victim keeps its words, and becomes the killer's deed."""
    killer, victim = ([ship["id"], ship["callsign"]] for ship in (kill.killer, kill.victim))
    about = [e for e in events if victim in (e.get("actor"), *e.get("targets", ()))]
    plain = [e for e in about if not (e.get("headline") or e.get("outcome") or e.get("roll"))]
    for event in (plain or about)[-1:]:
        targets = " and ".join(target[1] for target in event.get("targets", ()))
        names = {"{ship}": event.get("actor", killer)[1], "{target}": targets}
        for words, reference in product({"wording", "exact"} & event.keys(), names):
            event[words] = event[words].replace(reference, names[reference])
        event.update(actor=killer, targets=[victim], outcome="kill")
        if kill.member:
            event["member"] = [kill.member["seat"], kill.member["person"]]
    return bool(about)


def _log(connection: sa.Connection, battle: sa.Row[Any], kills: list[Kill]) -> None:
    """Add them to the entries that kept ships have of this battle already."""
    for entry in connection.execute(_ENTRIES, {"battle": battle.id}).all():
        standing = _standing(connection, battle.id)
        ships = {kill.killer["id"]: kill.killer for kill in kills}
        ship = kept_in(table_of(battle.table_state), ships, entry.name)
        own = [k for k in kills if k.killer["id"] == ship.get("id") and k.revision in standing]
        content = json.loads(entry.content)
        titles = [
            f"{k.victim['callsign']} {k.victim['name']}" for k in own if not k.victim.get("hidden")
        ]
        content["details"] = [*titles, *content.get("details", ())]
        rewrite = sa.text("UPDATE entry SET content = :content WHERE id = :id")
        connection.execute(rewrite, {"content": json.dumps(content), "id": entry.id})
        for kill in own:
            _credit(connection, {"entry": entry.id, "person": kill.member.get("person", 0)})


def _standing(connection: sa.Connection, battle: int) -> set[int]:
    """The steps that no undo or rewind has taken back."""
    steps = sa.text("SELECT revision, back_to FROM step WHERE battle = :battle")
    earlier = {s.revision: s.back_to for s in connection.execute(steps, {"battle": battle})}
    standing, revision = set(), max(earlier)
    while revision:
        standing.add(revision)
        revision = earlier[revision] or revision - 1
    return standing


def _credit(connection: sa.Connection, tally: dict[str, int]) -> None:
    which = "WHERE entry = :entry AND person = :person"
    if stored := connection.scalar(sa.text(f"SELECT totals FROM tally {which}"), tally):
        totals = json.loads(stored)
        totals["kills"] = totals.get("kills", 0) + 1
        rewrite = sa.text(f"UPDATE tally SET totals = :totals {which}")
        connection.execute(rewrite, {**tally, "totals": json.dumps(totals)})
