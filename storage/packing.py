"""Models as they are stored: JSON without its defaults, compressed.

A default is therefore part of the format: changing one takes a migration. So does raising
`FORMAT`, for it is by an unknown migration that a release knows a newer one's database.
"""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import get_args

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from rules.engine.errors import Illegal
from rules.engine.model import Frozen
from rules.engine.state.battle import Battle
from rules.engine.state.crew import Character
from rules.engine.state.design import Design
from rules.engine.state.events import Event
from rules.engine.state.remembering import remembered
from rules.engine.state.ship import Ship
from rules.importing.ship_format import mistakes
from rules.registry import RULE_SETS

DAMAGE = (zlib.error, ValueError)
"""What unpacking raises when the stored bytes are not what was written."""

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


def pack_battle(battle: Battle) -> bytes:
    """A line for the battle, and one for each ship, with its design after a tab."""
    lines = [as_json(battle.but(ships={})), *map(_line_of, battle.ships.values())]
    return zlib.compress("\n".join(lines).encode())


def unpack_battle(
    rules: str, packed: bytes, characters: Mapping[int, Character] | None = None
) -> Battle:
    own_line, *lines = zlib.decompress(packed).decode().split("\n")
    ships = [_read_ship(rules, line) for line in lines]
    fields = {**from_json(own_line), "ships": {ship.callsign: ship for ship in ships}}
    battle: Battle = RULE_SETS[rules].battle_type.model_validate(fields)
    return battle.with_characters(characters or {})


@remembered
def _line_of(ship: Ship) -> str:
    state = ship.model_dump_json(exclude_defaults=True, exclude={"design"})
    line = f"{state}\t{ship.design.as_json}"
    with _refusing_what_would_not_load():
        _read_ship(ship.design.rules, line)
    return line


@lru_cache(maxsize=128)
def _read_ship(rules: str, line: str) -> Ship:
    """Most of a battle's ships are as they were a step ago."""
    state, _, design = line.partition("\t")
    _, ship_type = get_args(RULE_SETS[rules].battle_type.model_fields["ships"].annotation)
    ship: Ship = ship_type(**from_json(state), design=_read_design(rules, design))
    return ship


@lru_cache(maxsize=256)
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


def pack_design(design: Design) -> bytes:
    return zlib.compress(as_json(design).encode())


def unpack_design(rules: str, packed: bytes) -> Design:
    return RULE_SETS[rules].design_type.model_validate_json(zlib.decompress(packed))
