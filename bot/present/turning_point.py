"""The moment of a fight that its card recalls."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.present.beats import Beat, beats, is_loud
from bot.present.naming import Names
from bot.present.passages import Writer
from rules.engine.state.battle import Battle
from rules.engine.state.boarding import BOARDED
from rules.engine.state.events import Event, Fact, Result
from rules.engine.state.log import Step, standing
from rules.engine.state.ship import Status
from rules.engine.state.verdict import heroes_side


class TurningPoint(NamedTuple):
    round: int
    beat: Beat

    def sentence(self, names: Names) -> str:
        return Writer(names).sentence([self.beat])

    def in_brief(self, names: Names) -> str:
        """Short enough for a line of the picture."""
        event = self.beat.headline
        assert event
        if event.kind is not Fact.ATTACK:
            return names.sentence(event)
        hit = "hits {target}" + f" for {event.amount}" * bool(event.amount)
        deed = "takes out {target}" if self.beat.kills else hit
        return names.sentence(event.but(wording=f"{{ship}} {deed}"))


def turning_point(seen: Battle, steps: Sequence[Step]) -> TurningPoint | None:
    """The winners' boarding of a ship that they took, their best kill, or else their hardest hit.

    The last blow only ends a fight, and so is chosen if there was no other. Where blows decided
    nothing, it is their last maneuver that came off. An enemy that only lasted has no such moment.
    """
    side = seen.winner or heroes_side(seen)
    sides = {ship.id: ship.side for ship in seen.ships.values()}
    threats = {ship.id: ship.damage_dealt for ship in seen.ships.values()}
    own = [(p, e) for p, e in _moments(steps) if e.actor and sides.get(e.actor.id) == side]
    blows = [(point, e) for point, e in own if e.kind is Fact.ATTACK and is_loud(e)]

    def weight(blow: tuple[TurningPoint, Event]) -> tuple[int, int]:
        slain = (ship for kill in blow[0].beat.kills for ship in kill.targets)
        dealt = sum(event.amount for event in blow[0].beat.events if event.kind is Fact.DAMAGE)
        return sum(1 + threats.get(ship.id, 0) for ship in slain), dealt

    taken = {ship.id for ship in seen.ships.values() if ship.status is Status.CAPTURED}
    for point, event in own:
        if event.says == BOARDED and any(ship.id in taken for ship in event.targets):
            return point
    beaten = any(not ship.active for ship in seen.ships.values() if ship.side != side)
    if blows and (beaten or not seen.decided):
        return max(blows[:-1] or blows, key=weight)[0]
    if heroes_side(seen) not in (None, side):
        return None
    flown = (p for p, e in reversed(own) if e.kind is Fact.MANEUVER and e.outcome is Result.SUCCESS)
    return next(flown, None)


def _moments(steps: Sequence[Step]) -> Iterator[tuple[TurningPoint, Event]]:
    """A step knows the round that it ended in, and has an event for each that it began."""
    for step in standing(steps):
        round_ = step.round - sum(event.kind is Fact.ROUND for event in step.events)
        for beat in beats([step]):
            if beat.headline:
                yield TurningPoint(round_, beat), beat.headline
            for boarding in (event for event in beat.events if event.says == BOARDED):
                yield TurningPoint(round_, Beat(step, boarding, [])), boarding
            round_ += sum(event.kind is Fact.ROUND for event in beat.events)
