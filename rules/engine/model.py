"""The base of all state, and the one gate for text that people type."""

import functools
import re
import unicodedata
from collections.abc import Generator
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints

FORMAT = 3
"""The version of stored battles and of exports."""
SHIP_FORMAT = 2
"""The version of ship files."""

MAX_NAME = 60

_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji need these invisible characters.
_USER_MENTION = re.compile(r"<@!?\d+>")

if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:

    class cached_property(functools.cached_property):
        """Without Python 3.11's one lock for all instances. Two threads get one answer."""

        def __get__(self, instance: object, owner: type | None = None) -> Any:
            if instance is None:
                return self
            return vars(instance).setdefault(self.attrname, self.func(instance))


class Frozen(BaseModel):
    """Immutable, validated when read, and plain JSON when written."""

    model_config = ConfigDict(frozen=True, extra="forbid", ignored_types=(cached_property,))

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. It works out each `cached_property` afresh."""
        copy = self.model_copy(update=changes)
        for name in vars(copy).keys() - _fields_of(type(self)):
            if name in changes:
                raise TypeError(f"{type(self).__name__} has no field {name}")
            delattr(copy, name)
        return copy

    @cached_property
    def remembered(self) -> dict[object, Any]:
        """The answers of `remembered` functions."""
        return {}

    def __eq__(self, other: object) -> bool:
        """Writing a model compares each field with its default, which it usually is."""
        return self is other or super().__eq__(other)

    def __iter__(self) -> Generator[tuple[str, Any], None, None]:
        """Its fields, without the cached values that stand beside them."""
        return ((name, getattr(self, name)) for name in type(self).model_fields)

    def __getstate__(self) -> dict[str, Any]:
        """Cached values do not go to another process."""
        return super(Frozen, self.but()).__getstate__()


@functools.cache
def _fields_of(model: type[BaseModel]) -> frozenset[str]:
    return frozenset(model.model_fields)


def one_line(text: str) -> str:
    """A person's text on one line, without control characters.

    A mention loses its user id, which could not be forgotten once it was in others' text.
    """
    if not text.isprintable():
        unwanted = ("Cc", "Cf", "Cs")
        text = "".join(
            c
            for c in text
            if c.isspace() or c in _JOINERS or unicodedata.category(c) not in unwanted
        )
    return " ".join(_USER_MENTION.sub("@someone", text).split())


def clipped_line(text: str, most: int = MAX_NAME) -> str:
    """As `one_line`, cut to a length. Reading the result again changes nothing."""
    return one_line(text)[:most].rstrip()


Name = Annotated[str, StringConstraints(max_length=MAX_NAME), AfterValidator(clipped_line)]
