"""Checking an exported battle's public rolls against the seeds that its end revealed."""

from collections.abc import Iterator
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from rules.engine.dice.formula import parse
from rules.engine.dice.roller import face, fingerprint
from rules.engine.dice.rolls import Roll
from rules.engine.errors import Malformed
from rules.engine.model import FORMAT


class Seal(BaseModel):
    """One seed's promise: its hash, the first die that it rolled and, once revealed, itself."""

    hash: str
    first: int
    seed: str | None = None


class _Event(BaseModel):
    text: str
    roll: Roll | None = None
    secret: bool = False


class _Step(BaseModel):
    events: list[_Event]


class _Export(BaseModel):
    format: int
    dice: list[Seal]
    drawn: int
    steps: list[_Step]


class Audit(NamedTuple):
    rolls: int
    hashes: list[str]
    faults: list[str]


def verify(document: str | bytes) -> Audit:
    """Raises `Malformed` for what is not a finished battle's export."""
    try:
        export = _Export.model_validate_json(document)
    except ValidationError as error:
        problem = error.errors()[0]
        where = ".".join(map(str, problem["loc"])) or "the file"
        raise Malformed(
            f"This is not a battle's JSON export ({where}: {problem['msg']})."
        ) from None
    if export.format > FORMAT:
        raise Malformed("This export is from a newer release. Upgrade to check it.")
    if not export.dice or any(seal.seed is None for seal in export.dice):
        raise Malformed("The seed is still secret. Export the battle again after /battle end.")
    public = [e for step in export.steps for e in step.events if e.roll and not e.secret]
    return Audit(len(public), [seal.hash for seal in export.dice], list(_faults(export, public)))


def _faults(export: _Export, events: list[_Event]) -> Iterator[str]:
    for seal in export.dice:
        if fingerprint(seal.seed or "") != seal.hash:
            yield f"The seed does not match its hash {seal.hash}."
    rolls = [(event.text, event.roll) for event in events if event.roll]
    expected = 0
    for text, roll in rolls:
        if roll.draw != expected:
            yield f"{text}: should begin at die {expected}. A roll was added, moved or removed."
        if roll.draw is not None:
            expected = roll.draw
            yield from (f"{text} (die {roll.draw}): {fault}" for fault in _check(roll, export.dice))
        expected += len(roll.faces)
    if expected != export.drawn:
        yield f"{export.drawn} dice were rolled, but the log accounts for {expected}."


def _check(roll: Roll, seals: list[Seal]) -> Iterator[str]:
    first = roll.draw or 0
    seed = next((s.seed for s in reversed(seals) if s.first <= first), None) or ""
    dice = enumerate(parse(roll.formula).sides, first)
    faces = tuple(face(seed, draw, sides) for draw, sides in dice)
    if faces != roll.faces:
        yield f"the seed gives {list(faces)}, not {list(roll.faces)}."
    elif roll.added_up() != roll.total:
        yield f"it adds up to {roll.added_up()}, not {roll.total}."
