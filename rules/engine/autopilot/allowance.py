"""How much work one step may give the autopilot, so that no battle holds up another."""

from collections.abc import Sequence

from rules.engine.ruleset import RuledPlay
from rules.engine.state.events import Event

STEP_ALLOWANCE = 9000
"""The work that one step may give the autopilot, as `is_spent` counts it."""


def is_spent(play: RuledPlay, allowance: int = STEP_ALLOWANCE) -> bool:
    """Whether a step has done all the work that it may, so that the rest must wait for another.

    Everyone sees where it stops, so only the ships and events that everyone sees count.
    """
    return Meter(play, hidden=False).reading() >= allowance


class Meter:
    """The work that a step has done in the open, or else for hidden ships.

    Each event counts one. An action counts more, the more ships and effects it must see, and the
    more weapons it must weigh against them.
    """

    def __init__(self, play: RuledPlay, *, hidden: bool) -> None:
        ships = [ship for ship in play.battle.ships.values() if hidden or not ship.hidden]
        weapons = max((len(ship.weapon_labels) for ship in ships), default=0)
        # An effect against one ship may be against a hidden one.
        effects = sum(not effect.against for ship in ships for effect in ship.effects)
        self._play, self._hidden = play, hidden
        self._each_action = 4 + (len(ships) * (2 + weapons) + effects) // 16
        self._counted = len(play.events)
        self._work = self._cost([event for event in play.events if event.secret == hidden])

    def _cost(self, events: Sequence[Event]) -> int:
        return len(events) + self._each_action * sum(event.headline for event in events)

    def reading(self) -> int:
        """A turn that begins in hiding counts in full, though the ship may be seen."""
        fresh, self._counted = self._play.events[self._counted :], len(self._play.events)
        self._work += self._cost([event for event in fresh if self._hidden or not event.secret])
        return self._work
