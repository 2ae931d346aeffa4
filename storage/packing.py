"""Models as they are stored: JSON without its defaults, compressed.

A default is therefore part of the format: changing one takes a migration. So does raising
`FORMAT`, for it is by an unknown migration that a release knows a newer one's database.
"""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from rules.engine.errors import Illegal
from rules.engine.model import Frozen
from rules.engine.state.battle import Battle
from rules.engine.state.design import Design
from rules.engine.state.events import Event
from rules.importing.ship_format import mistakes
from rules.registry import RULE_SETS

DAMAGE = (zlib.error, UnicodeError, ValidationError)
"""What unpacking raises when the stored bytes are not what was written."""

_DESIGNS = {"ships": {"__all__": {"design"}}}
_FIELDS = TypeAdapter(dict[str, Any])
_EVENTS = TypeAdapter(tuple[Event, ...])


@contextmanager
def _refusing_what_would_not_load() -> Iterator[None]:
    """`but` does not validate, so whatever is written is first read back."""
    try:
        yield
    except ValidationError as invalid:
        raise Illegal(
            f"That would go past a limit, so nothing was done: {mistakes(invalid)}"
        ) from None


def as_json(model: Frozen) -> str:
    text = model.model_dump_json(exclude_defaults=True)
    with _refusing_what_would_not_load():
        model.model_validate_json(text)
    return text


def pack(model: Frozen) -> bytes:
    return (
        pack_battle(model) if isinstance(model, Battle) else zlib.compress(as_json(model).encode())
    )


def pack_battle(battle: Battle, loaded: Battle | None = None) -> bytes:
    """A ship that is just as it was `loaded` is known to be readable."""
    sound = loaded.ships if loaded else {}
    changed = {key: ship for key, ship in battle.ships.items() if ship is not sound.get(key)}
    with _refusing_what_would_not_load():
        _read_battle(battle.rules, _lines(battle.but(ships=changed)))
    return zlib.compress(_lines(battle).encode())


def _lines(battle: Battle) -> str:
    """The battle, and then each ship's design on a line of its own, to be parsed only once."""
    state = battle.model_dump_json(exclude_defaults=True, exclude=_DESIGNS)
    return "\n".join([state, *(ship.design.as_json for ship in battle.ships.values())])


def _read_battle(rules: str, text: str) -> Battle:
    """A ship without a line of its own has its design in place."""
    state, *designs = text.split("\n")
    fields = _FIELDS.validate_json(state)
    for ship, design in zip(fields.get("ships", {}).values(), designs, strict=False):
        ship["design"] = _read_design(rules, design)
    battle: Battle = RULE_SETS[rules].battle_type.model_validate(fields)
    return battle


@lru_cache(maxsize=512)
def _read_design(rules: str, text: str) -> Design:
    return RULE_SETS[rules].design_type.model_validate_json(text)


def pack_events(events: tuple[Event, ...]) -> bytes:
    return zlib.compress(_EVENTS.dump_json(events, exclude_defaults=True))


def unpack_events(packed: bytes) -> tuple[Event, ...]:
    """The log only explains a battle, so one unreadable step must not keep the rest from use."""
    try:
        return _EVENTS.validate_json(zlib.decompress(packed))
    except DAMAGE:
        return (Event(wording="The record of this step is damaged."),)


def unpack_battle(rules: str, packed: bytes) -> Battle:
    return _read_battle(rules, zlib.decompress(packed).decode())


def unpack_design(rules: str, packed: bytes) -> Design:
    return RULE_SETS[rules].design_type.model_validate_json(zlib.decompress(packed))
