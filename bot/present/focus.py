"""Whose ship a public picture is centred on."""

from collections import Counter
from collections.abc import Sequence

from rules.engine.state.battle import Battle
from rules.engine.state.events import Event, Fact, Result
from rules.engine.state.log import Step

_WEIGHTS = {Result.KILL: 20, Result.CRITICAL: 8, Result.HIT: 6, Result.MISS: 4}


def focus(seen: Battle, steps: Sequence[Step], actor: str) -> str:
    """The players' ship that the steps most concern, or with none in sight their `actor`.

    Both the battle and the steps are the public's, so the choice tells of nothing hidden.
    """
    concern = Counter[int]()
    for event in (event for step in steps for event in step.events):
        concern.update({ship.id: _weight(event) for ship in event.ships})
    crewed = (s for s in seen.ships.values() if s.people and (s.present or concern[s.id]))
    ranked = sorted(
        crewed,
        key=lambda s: (
            s.callsign != actor,
            -concern[s.id],
            not s.active,
            s.callsign not in seen.due,
        ),
    )
    return ranked[0].callsign if ranked and actor in seen.ships else actor


def _weight(event: Event) -> int:
    if event.outcome and event.kind in (Fact.ATTACK, Fact.DAMAGE):
        return _WEIGHTS.get(event.outcome, 4)
    return int(event.headline)
