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
        """As Python 3.12 has it. In 3.11 every first use takes one lock, for all instances."""

        def __get__(self, instance: object, owner: type | None = None) -> Any:
            if instance is None:
                return self
            value = instance.__dict__[self.attrname] = self.func(instance)
            return value


class Frozen(BaseModel):
    """Immutable, validated when read, and plain JSON when written."""

    model_config = ConfigDict(frozen=True, extra="forbid", ignored_types=(cached_property,))

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. It works out each `cached_property` afresh."""
        fields, values = self.__pydantic_fields__, self.__dict__ | changes
        # Whatever is not a field was put in after those that are.
        while len(values) > len(fields):
            if (name := values.popitem()[0]) in changes:
                raise TypeError(f"{type(self).__name__} has no field {name}")
        # `model_copy` takes three times as long, and a step makes dozens of copies.
        copy, assign = object.__new__(type(self)), object.__setattr__
        assign(copy, "__dict__", values)
        assign(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__)
        assign(copy, "__pydantic_extra__", None)
        assign(copy, "__pydantic_private__", None)
        return copy

    def __eq__(self, other: object) -> bool:
        """Writing a model compares each field with its default, which it usually is."""
        return self is other or super().__eq__(other)

    def __iter__(self) -> Generator[tuple[str, Any], None, None]:
        """Its fields, without the cached values that stand beside them."""
        return ((name, getattr(self, name)) for name in self.__pydantic_fields__)

    def __getstate__(self) -> dict[str, Any]:
        """Cached values do not go to another process."""
        return super(Frozen, self.but()).__getstate__()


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
