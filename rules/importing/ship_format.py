"""Our own ship file: a design's fields as TOML, and their mistakes in plain words."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from types import MappingProxyType
from typing import Any, TypeVar

import tomli_w
from pydantic import ValidationError

from rules.engine.errors import Malformed
from rules.engine.model import SHIP_FORMAT, Frozen, clipped_line
from rules.engine.state.design import Design
from rules.importing.documents import read_toml
from rules.importing.reading import Draft, Fields

M = TypeVar("M", bound=Frozen)

_MISTAKES_SHOWN = 3

_OWN_KEY = re.compile(r"^ {0,20}(?:format|rules) {0,20}=", re.M)
_FIRST_KEY = re.compile(r"^(?= {0,20}format {0,20}=)", re.M)
_COMPLAINTS = {
    "missing": "is missing",
    "extra_forbidden": "is not a known field; check its spelling",
    "enum": "must be {expected}",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "can be at most {le}",
    "too_long": "can have at most {max_length} entries",
    "too_short": "needs at least {min_length} entry",
    "string_too_long": "can be at most {max_length} characters long",
    "value_error": "is wrong: {error}",
}
_KINDS = {
    "int": "a whole number",
    "bool": "true or false",
    "string": "text in quotes",
    "tuple": "a list in square brackets",
    "model": "a table",
}


def dumps(design: Design) -> str:
    return tomli_w.dumps(
        {"format": SHIP_FORMAT} | design.model_dump(mode="json", exclude_none=True)
    )


def split(text: str) -> list[str]:
    """The ship files that were joined to make the text. None, if it is in another format."""
    if not _OWN_KEY.search(text):
        return []
    above, *files = _FIRST_KEY.split(text)
    return ["".join([above, *files[:1]]), *files[1:]]


def loads(text: str) -> Fields:
    fields = read_toml(text, "ship")
    version = fields.pop("format", None)
    if not isinstance(version, int) or version < 1:
        raise Malformed(f"A ship file starts with the line: format = {SHIP_FORMAT}")
    if version > SHIP_FORMAT:
        raise Malformed(
            f"The ship file is in a newer format than {SHIP_FORMAT}, which I read. Update the bot."
        )
    return fields


def validate(model: type[M], fields: Fields) -> M:
    try:
        return model.model_validate(fields)
    except ValidationError as invalid:
        raise Malformed(f"{mistakes(invalid)} Mend that and try again.") from None


def mistakes(invalid: ValidationError) -> str:
    return " ".join(_mistake(error) for error in invalid.errors()[:_MISTAKES_SHOWN])


def _mistake(error: Mapping[str, Any]) -> str:
    place = " ".join(
        f"entry {part + 1}," if isinstance(part, int) else clipped_line(part)
        for part in error["loc"]
    )
    return f"“{place.rstrip(',')}” {complaint(error)}."


def complaint(error: Mapping[str, Any]) -> str:
    """What is wrong with a field, to follow its name."""
    if words := _COMPLAINTS.get(error["type"]):
        return words.format_map(error.get("ctx", {})).rstrip(".")
    return f"must be {_KINDS.get(error['type'].partition('_')[0], 'something else')}"


def without_bad_entries(model: type[Design], fields: Fields, draft: Draft) -> Fields:
    """Leave out each weapon or crew member that has a mistake, and say why."""
    bad: dict[tuple[str | int, ...], str] = {}
    try:
        model.model_validate(fields)
    except ValidationError as invalid:
        for error in invalid.errors():
            match error["loc"]:
                case (key, int(index), str(field), *_):
                    bad.setdefault((key, index), f"{field.replace('_', ' ')} {complaint(error)}")
    kept = dict(fields)
    for key in dict.fromkeys(str(key) for key, _ in bad):
        kept[key] = []
        for index, entry in enumerate(fields[key]):
            if why := bad.get((key, index)):
                draft.note(f"I left out “{entry.get('name') or entry['role']}”: its {why}.")
            else:
                kept[key].append(entry)
    return kept


@cache
def load_fleet(package: str, model: type[Design]) -> Mapping[str, Design]:
    """Each ship file in the package's `data/ships` folder, by its stem."""
    ships = {
        file.name.removesuffix(".toml"): validate(model, loads(file.read_text("utf-8")))
        for file in sorted((files(package) / "data/ships").iterdir(), key=lambda file: file.name)
        if file.name.endswith(".toml")
    }
    return MappingProxyType(ships)
