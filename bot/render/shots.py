"""What a picture takes from the steps that its message tells."""

from collections.abc import Iterator, Sequence

from bot.render.scene import Shot
from rules.engine.state.battle import Battle
from rules.engine.state.events import Attempt, Event, Fact, Means, Result
from rules.engine.state.log import Step


def shots_in(battle: Battle, steps: Sequence[Step]) -> list[Shot]:
    """Every attack between ships of this view. A missile that flies on has yet to make its own."""
    callsigns = {ship.id: ship.callsign for ship in battle.ships.values()}
    return [
        Shot(
            callsigns[event.actor.id],
            callsigns[target],
            hit=outcome not in (Result.MISS, Result.FAILURE),
            round=min(round_, battle.shown_round),
            critical=outcome is Result.CRITICAL,
            means=means,
            shielded=shielded,
        )
        for step in steps
        for event, round_ in _dated(step)
        if event.actor and event.actor.id in callsigns
        for target, outcome, means, shielded in _attempts(event)
        if outcome is not Result.IN_FLIGHT and target in callsigns and target != event.actor.id
    ]


def in_the_news(battle: Battle, steps: Sequence[Step]) -> set[str]:
    """The ships that these steps tell of, which are drawn even if they have left the fight."""
    events = [event for step in steps for event in step.events]
    told = {ship.id for event in events for ship in event.ships}
    told |= {attempt.target for event in events for attempt in event.attempts}
    return {ship.callsign for ship in battle.ships.values() if ship.id in told}


def _attempts(event: Event) -> Sequence[Attempt]:
    """An attack that lists none is a beam at each of its targets."""
    if event.attempts or event.kind is not Fact.ATTACK:
        return event.attempts
    return [Attempt(ship.id, event.outcome or Result.HIT, Means.BEAM) for ship in event.targets]


def _dated(step: Step) -> Iterator[tuple[Event, int]]:
    """A step knows the round that it ended in, and has an event for each that it began."""
    round_ = step.round - sum(event.kind is Fact.ROUND for event in step.events)
    for event in step.events:
        round_ += event.kind is Fact.ROUND
        yield event, round_
