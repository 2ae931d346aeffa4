"""Orders given ahead of a ship's turn."""

from collections.abc import Mapping
from typing import Self

from pydantic import Field

from rules.engine.actions.action import Request
from rules.engine.model import Frozen
from rules.engine.planning.candidates import Intent
from rules.engine.state.battle import Battle


class Orders(Frozen):
    ship: str
    part: int
    moves: tuple[Request, ...] = ()
    """In the order in which they run."""
    played: int = 0
    """How many have gone ahead, to help a crewmate."""
    open_ended: bool = False
    """Their owner is called for whatever is left of the turn."""
    passing: bool = False
    """Their owner has chosen to do nothing."""
    intent: Intent | None = None
    """What they are for. If they have become impossible, the nearest thing to that is flown."""
    call_me: bool = False
    """Their owner would rather be called than have the nearest thing."""
    confirmed: tuple[str, ...] = ()
    """The actions by which their owner has agreed to spend something for good."""
    fallback: Request | None = None
    """For typed orders, which have no intent: what stands in for one that is refused."""
    say: str = ""
    autopilot: bool = False
    """A lurking ship flies by its tactic until it is seen."""
    approved: int = 0
    """The round in which the autopilot may take this ship's turn without asking the GM."""
    ids: Mapping[str, int] = Field(default_factory=dict)
    """Which ship each callsign in them stood for when they were given."""
    fighting: tuple[str, ...] = ()
    """Those of them that were in the fight then."""

    @property
    def seat(self) -> tuple[str, int]:
        return self.ship, self.part

    @property
    def left(self) -> tuple[Request, ...]:
        return self.moves[self.played :]

    @property
    def requests(self) -> tuple[Request, ...]:
        return (*self.moves, self.fallback) if self.fallback else self.moves

    @property
    def given(self) -> bool:
        """Whether they answer for the turn."""
        return bool(self.requests) or self.passing

    def given_in(self, battle: Battle, *requests: Request) -> Self:
        """With a note of the ships that these new requests name."""
        named = (self.ship, *(value for request in requests for value in request.args.values()))
        ships = {key: battle.ships[key] for key in named if key in battle.ships}
        return self.but(
            ids={**self.ids, **{key: ship.id for key, ship in ships.items()}},
            fighting=tuple(sorted({*self.fighting, *(k for k, s in ships.items() if s.active)})),
        )

    def kept_in(self, battle: Battle) -> Self | None:
        """Under their ship's present callsign, unless it, their seat or their round has gone."""
        ship = next((s for s in battle.ships.values() if s.id == self.ids[self.ship]), None)
        if not ship or self.part not in ship.parts or (self.autopilot and not ship.lurking):
            return None
        turn_is_over = ship.callsign not in battle.due or self.part in ship.done
        if 0 < self.approved < battle.round or (self.played and turn_is_over):
            return None
        return self.but(ship=ship.callsign, ids={**self.ids, ship.callsign: ship.id})
