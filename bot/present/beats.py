"""Steps as the beats of a story: one for each thing done, with what came of it."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from rules.engine.state.crew import NPC
from rules.engine.state.events import Event, Fact, Result
from rules.engine.state.log import Step

_LANDED = (Result.HIT, Result.CRITICAL, Result.KILL)
_CHECKS = (Fact.CHECK, Fact.INITIATIVE)


class EventRole(Enum):
    CHECK = auto()
    REMARK = auto()
    """It explains the check before it, such as how a tie was broken."""
    NEWS = auto()
    """What the headline does not say."""
    DETAIL = auto()


class Beat(NamedTuple):
    step: Step
    headline: Event | None
    events: list[Event]
    say: str = ""

    @property
    def hero(self) -> int:
        """The person whose character did it, or NPC."""
        member = self.headline and self.headline.member
        return member.person if member else NPC

    @property
    def doer(self) -> tuple[int, int] | None:
        """The ship's id, and the hero. One who flies alone stands for its NPC crew too."""
        actor = self.headline and self.headline.actor
        return (actor.id, self.hero or actor.flown_by) if actor else None

    @property
    def ends_a_turn(self) -> bool:
        return self.headline is not None and self.headline.kind is Fact.TURN_END

    @property
    def unbidden(self) -> bool:
        """Nobody chose it in this step: a missile flew on, or the terrain called for a roll."""
        event, kinds = self.headline, (Fact.ATTACK, Fact.MANEUVER, Fact.STATUS)
        return event is not None and event.kind in kinds and not event.action

    @property
    def kills(self) -> list[Event]:
        return [e for e in self.events if e.kind is Fact.DAMAGE and e.outcome is Result.KILL]

    @property
    def news(self) -> list[Event]:
        return [event for role, event in self.roles if role is EventRole.NEWS]

    @property
    def checks(self) -> list[Event]:
        return [event for role, event in self.roles if role is EventRole.CHECK]

    @property
    def roles(self) -> Iterator[tuple[EventRole, Event]]:
        """Its events in order, each with the part that it has in a story."""
        after_a_check = False
        for event in self.events:
            if event.routine or not event.wording:
                yield EventRole.DETAIL, event
            elif event.roll:
                yield EventRole.CHECK if event.kind in _CHECKS else EventRole.DETAIL, event
            else:
                remark = after_a_check and self.headline and event.kind is Fact.NOTE
                yield EventRole.REMARK if remark else EventRole.NEWS, event
            after_a_check = event.kind is Fact.CHECK


def is_loud(event: Event) -> bool:
    """A hit, a kill or a change of status: what a reader must not miss."""
    turning = event.kind in (Fact.STATUS, Fact.OUTCOME)
    return not event.routine and (turning or (event.outcome in _LANDED and not event.roll))


def beats(steps: Iterable[Step]) -> list[Beat]:
    return [beat for step in steps for beat in _of_step(step)]


def _of_step(step: Step) -> list[Beat]:
    found: list[Beat] = []
    for event in step.events:
        if event.headline or event.kind is Fact.ROUND or not found:
            found.append(
                Beat(step, event if event.headline else None, [], "" if found else step.say)
            )
        if not event.headline:
            found[-1].events.append(event)
    return found
