"""Steps and states that are still packed, and the little that can be learned without reading them.

Making models of a long battle costs several times what a glance at its JSON does, and another
process can be handed the bytes to do it.
"""

import json
import zlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel
from pydantic_core import from_json

from rules.engine.state.battle import Battle
from rules.engine.state.events import Audience, ShipRef
from rules.engine.state.log import Step
from rules.engine.state.views import Viewer
from storage.packing import DAMAGE, unpack_battle, unpack_events


class UnreadStep(NamedTuple):
    columns: Mapping[str, Any]

    @property
    def revision(self) -> int:
        return int(self.columns["revision"])

    @property
    def round(self) -> int:
        return int(self.columns["round"])

    def read(self) -> Step:
        events, audience = self.columns["events"], self.columns["audience"]
        unpacked = {"events": unpack_events(events), "audience": json.loads(audience)}
        return Step.model_validate({**self.columns, **unpacked})

    def is_known_to(self, viewer: Viewer) -> bool:
        """Whether they may know of any of its events."""
        audiences = (event.get("audience") for event in self._events())
        return any(viewer.is_in(audience and Audience(*audience)) for audience in audiences)

    def has_a_hero(self) -> bool:
        """Whether a person's character, or the crew of a ship that they fly alone, acts in it."""
        crewed = (event for event in self._events() if "member" in event and "actor" in event)
        return any(event["member"][1] or ShipRef(*event["actor"]).flown_by for event in crewed)

    def has_actor(self, ship: int) -> bool:
        return any(event["actor"][0] == ship for event in self._events() if "actor" in event)

    def _events(self) -> list[dict[str, Any]]:
        try:
            return list(from_json(zlib.decompress(self.columns["events"])))
        except DAMAGE:
            return [event.model_dump(exclude_defaults=True) for event in self.read().events]


class _Outline(BaseModel):
    due: tuple[str, ...] = ()


class UnreadBattle(NamedTuple):
    rules: str
    packed: bytes
    due: tuple[str, ...]

    @classmethod
    def of(cls, rules: str, packed: bytes) -> "UnreadBattle":
        """Raises what unpacking does, if the bytes are damaged."""
        own_line, *_ = zlib.decompress(packed).split(b"\n")
        return cls(rules, packed, _Outline.model_validate_json(own_line).due)

    def read(self) -> Battle:
        return unpack_battle(self.rules, self.packed)
