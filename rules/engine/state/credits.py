"""What each person's character did in a battle, counted from the steps that still stand."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from rules.engine.state.battle import Battle
from rules.engine.state.crew import NPC
from rules.engine.state.events import Event, Fact, Result
from rules.engine.state.log import Cause, Step, standing
from rules.engine.words import spaced

_LANDED = (Result.HIT, Result.CRITICAL, Result.KILL)
_FAILED = (Result.FAILURE, Result.MISS)


class Credit(NamedTuple):
    person: int
    ship: str
    seat: str
    """Where they did the most."""
    damage: int
    """As dealt, after DR or a threshold."""
    kills: int
    hits: int
    feats: Mapping[str, int]
    """The maneuvers and crew actions that came off, by command or name, the most frequent first."""

    @property
    def post(self) -> str:
        return f"{self.ship}'s {spaced(self.seat)}"

    @classmethod
    def of(cls, person: int, events: Sequence[Event]) -> Self:
        own = [event for event in events if event.member and event.member.person] or events
        places = Counter((e.actor.callsign, e.member.seat) for e in own if e.actor and e.member)
        [((ship, seat), _)] = places.most_common(1)
        harmful = [event for event in events if event.targets and event.actor not in event.targets]
        headlines = [event for event in events if event.headline]
        feats = Counter(
            event.feat or event.action
            for event in headlines
            if event.kind in (Fact.MANEUVER, Fact.CREW_ACTION) and event.outcome not in _FAILED
            if event.action
        )
        return cls(
            person,
            ship,
            seat,
            damage=sum(event.amount for event in harmful if event.kind is Fact.DAMAGE),
            kills=sum(event.outcome is Result.KILL and not event.headline for event in harmful),
            hits=sum(e.kind is Fact.ATTACK and e.outcome in _LANDED for e in headlines),
            feats=dict(feats.most_common()),
        )


def credits_of(steps: Sequence[Step]) -> list[Credit]:
    """Of a whole log, as some viewer has it. The deadliest come first."""
    done: dict[int, list[Event]] = defaultdict(list)
    for step in standing(steps):
        for event in step.events if step.cause.undoable else ():
            if hero := _hero(step, event):
                done[hero].append(event)
    found = (Credit.of(person, events) for person, events in done.items())
    return sorted(found, key=lambda credit: (-credit.kills, -credit.damage))


def _hero(step: Step, event: Event) -> int:
    """Someone who flies a ship alone has the credit for what its NPC crew does in their part.

    That holds too when the autopilot stands in for them, as it does for their character's deeds.
    """
    if not (event.actor and event.member):
        return NPC
    if event.member.person or not (alone := event.actor.flown_by):
        return event.member.person
    at_their_word = step.person == alone or step.cause is Cause.ORDERS
    with_them = any(other.member and other.member.person == alone for other in step.events)
    return alone if at_their_word or with_them else NPC


def credits_of_all(battle: Battle, steps: Sequence[Step]) -> list[Credit]:
    """With those aboard who have done nothing yet."""
    earned = credits_of(steps)
    credited = {credit.person for credit in earned}
    return earned + [
        Credit(member.person, ship.callsign, member.seat, 0, 0, 0, {})
        for ship in battle.ships.values()
        for member in ship.people
        if member.person not in credited
    ]
