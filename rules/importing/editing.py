"""Changing a design through labelled boxes of plain text, a few at a time."""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple, get_args, get_origin

from pydantic import BaseModel, ValidationError

from rules.engine.errors import Illegal, Malformed
from rules.engine.model import Frozen
from rules.engine.state.design import Design
from rules.engine.words import spaced
from rules.importing.printed import NOTHING, tidy, ungrouped
from rules.importing.ship_format import complaint

Sections = Mapping[str, Mapping[str, str]]
"""By title, the label of each field. A field's path may lead into a table: "shields.aft"."""


@dataclass(frozen=True)
class Roster:
    """A design's list of weapons or of crew. The first section is enough to add an entry."""

    noun: str
    sections: Sections
    known_by: str = "name"
    distinct: bool = False
    """No two entries may be known by the same word."""
    start: Mapping[str, Any] = field(default_factory=dict)
    """What a new entry has that the first section does not ask for."""


class Forms(NamedTuple):
    sections: Sections
    rosters: Mapping[str, Roster]
    """By the design's field."""


class Box(NamedTuple):
    path: str
    label: str
    text: str
    required: bool
    lines: bool
    """It holds a list, with an item on each line."""
    hint: str


class _Slot(NamedTuple):
    """What a model declares about one field."""

    kinds: tuple[Any, ...]
    """Its type, and every type within that."""
    required: bool
    default: Any

    @property
    def choices(self) -> list[str]:
        enums = (kind for kind in self.kinds if isinstance(kind, type) and issubclass(kind, Enum))
        return [spaced(word.value) for enum in enums for word in enum]

    @property
    def many(self) -> bool:
        return tuple in self.kinds

    @property
    def model(self) -> type[Frozen]:
        return next(k for k in self.kinds if isinstance(k, type) and issubclass(k, Frozen))

    def show(self, value: Any) -> str:
        if isinstance(value, list | tuple):
            return (", " if self.choices else "\n").join(map(self.show, value))
        if isinstance(value, bool):
            return "yes" if value else "no"
        return "" if value is None else spaced(value) if self.choices else str(value)

    def read(self, typed: str) -> Any:
        """None where the box is left empty. The model converts the rest."""
        if not typed.strip() or (not self.required and re.fullmatch(NOTHING, tidy(typed), re.I)):
            return None
        if self.many:
            items = re.split(r"\n|[,;](?![^()]*\))", typed)
            return [item.strip() for item in items if item.strip()]
        return ungrouped(tidy(typed)) if int in self.kinds else typed.strip()


class Editor:
    """The ship itself, or with a `roster` one of its entries. An index of None is a new one."""

    def __init__(
        self, forms: Forms, design: Design, roster: str = "", index: int | None = None
    ) -> None:
        self._design, self._key, self._index = design, roster, index
        self._roster = forms.rosters[roster] if roster else None
        self.sections = (self._roster or forms).sections
        self._model = _slot(type(design), roster).model if roster else type(design)

    def boxes(self, section: str) -> list[Box]:
        boxes = []
        for path, label in self.sections[section].items():
            slot, value = _slot(self._model, path), self._fields()
            for key in path.split("."):
                value = value.get(key, slot.default)
            hint = "yes or no" if bool in slot.kinds else ", ".join(slot.choices)
            lines = slot.many and not slot.choices
            boxes.append(Box(path, label, slot.show(value), slot.required, lines, hint))
        return boxes

    def filled(self, section: str, answers: Mapping[str, str]) -> Design:
        """The design with what was typed. An empty box gives its field's default."""
        labels, fields = self.sections[section], self._fields()
        for path in labels:
            *tables, key = path.split(".")
            table = fields[tables[0]] if tables else fields
            table.pop(key, None)
            if (value := _slot(self._model, path).read(answers.get(path, ""))) is not None:
                table[key] = value
        try:
            changed = self._model.model_validate(fields)
        except ValidationError as invalid:
            raise Malformed(" ".join(self._mistakes(invalid, labels))) from None
        if isinstance(changed, Design):
            return changed
        return self._with(changed)

    def removed(self) -> Design:
        return self._with()

    def _fields(self) -> dict[str, Any]:
        if not self._roster:
            return self._design.model_dump(mode="json")
        if self._index is None:
            return deepcopy(dict(self._roster.start))
        return entries(self._design, self._key)[self._index].model_dump(mode="json")

    def _with(self, *entry: Frozen) -> Design:
        assert self._roster
        roster, listed = self._roster, list(entries(self._design, self._key))
        place = len(listed) if self._index is None else self._index
        if not (self._index is not None or has_room(self._design, self._key)):
            raise Illegal(f"The ship has no room for another {roster.noun}. Remove one first.")
        others = [title(roster, other) for other in listed[:place] + listed[place + 1 :]]
        if roster.distinct and entry and (name := title(roster, entry[0])) in others:
            raise Illegal(f"{name} is listed already. Change how many there are in that entry.")
        listed[place : place + 1] = entry
        return self._design.but(**{self._key: tuple(listed)})

    def _mistakes(self, invalid: ValidationError, labels: Mapping[str, str]) -> Iterator[str]:
        """The first mistake in each box, under the box's own label."""
        first: dict[str, Mapping[str, Any]] = {}
        for error in invalid.errors():
            first.setdefault(".".join(key for key in error["loc"] if isinstance(key, str)), error)
        for path, mistake in first.items():
            wrong = (
                "must be yes or no" if mistake["type"].startswith("bool") else complaint(mistake)
            )
            yield f"“{labels[path]}” {wrong}."


def entries(design: Design, roster: str) -> tuple[Frozen, ...]:
    listed: tuple[Frozen, ...] = getattr(design, roster)
    return listed


def title(roster: Roster, entry: Frozen) -> str:
    word = getattr(entry, roster.known_by)
    return spaced(word.value).capitalize() if isinstance(word, Enum) else word or "Unnamed"


def has_room(design: Design, roster: str) -> bool:
    limits = type(design).model_fields[roster].metadata
    return all(len(entries(design, roster)) < limit.max_length for limit in limits)


def _slot(model: type[BaseModel], path: str) -> _Slot:
    key, _, within = path.partition(".")
    declared = model.model_fields[key]
    required = declared.is_required()
    slot = _Slot(
        tuple(_kinds(declared.annotation)), required, None if required else declared.default
    )
    return _slot(slot.model, within) if within else slot


def _kinds(annotation: Any) -> Iterator[Any]:
    yield get_origin(annotation) or annotation
    for inner in get_args(annotation):
        yield from _kinds(inner)
