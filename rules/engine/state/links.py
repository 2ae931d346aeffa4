"""State that names ships by callsign, and follows when one is renamed or removed."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from rules.engine.model import Frozen

Renames = Mapping[str, str]
"""New callsigns, by the old. An empty one removes that ship."""


class Linked(Frozen):
    LINKS: ClassVar[tuple[str, ...]] = ()
    """The fields that hold callsigns or `Linked` records: alone, in a tuple or as a mapping."""

    def relinked(self, renames: Renames) -> Self:
        changes = {}
        for name in self.LINKS:
            if (was := getattr(self, name)) and (now := _relinked(was, renames)) is not was:
                changes[name] = now
        return self.but(**changes) if changes else self

    def goes_with(self, renames: Renames) -> bool:
        """Whether the record is about a ship that is removed, and so goes too."""
        links = (getattr(self, name) for name in self.LINKS)
        return any(isinstance(link, str) and renames.get(link) == "" for link in links)


def _relinked(value: Any, renames: Renames) -> Any:
    """The same object if nothing in it changes."""
    if isinstance(value, str):
        return renames.get(value, value)
    changed: object
    if isinstance(value, tuple):
        changed = tuple(filter(None, (_relinked(item, renames) for item in value)))
    elif isinstance(value, Linked):
        relinked = value.relinked(renames)
        return None if relinked is not value and value.goes_with(renames) else relinked
    else:
        changed = {
            new: item.relinked(renames) if isinstance(item, Linked) else item
            for key, item in value.items()
            if (new := renames.get(key, key))
        }
    return value if changed == value else changed
