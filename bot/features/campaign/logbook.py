"""A kept ship's log: what a battle adds to it, and each character's totals."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rules.engine.state.battle import Battle
from rules.engine.state.credits import credits_of
from rules.engine.state.events import Result
from rules.engine.state.log import Step
from rules.engine.state.names import title
from rules.engine.state.ship import Ship
from rules.engine.state.views import Viewer, view
from rules.registry import RULE_SETS
from storage.kept import Deeds, LogEntry, Occasion, Totals
from storage.records import Game
from storage.store import Store


class Career(NamedTuple):
    """One character's totals aboard one ship."""

    person: int
    character: str
    battles: int
    totals: Totals


def of_battle(store: Store, game: Game, ship: Ship, last: Step) -> tuple[LogEntry, list[Deeds]]:
    """As far as the ship's crew may know it. The `last` step need not be written yet."""
    earlier = [step for step in store.history.played(game) if step.revision < last.revision]
    viewer, steps = Viewer.of_ship(ship), [*earlier, last] if last.cause.undoable else earlier
    seen = view(game.battle, viewer)
    own = [_deeds_of(ship, step.seen_by(viewer)) for step in steps]
    entry = LogEntry(
        occasion=Occasion.BATTLE,
        at=last.at,
        title=seen.name or RULE_SETS[seen.rules].title,
        outcome=_outcome(seen, ship),
        details=_kills(seen, own),
    )
    totals = {member.person: Totals() for member in ship.people} | {
        c.person: Totals(damage=c.damage, kills=c.kills, hits=c.hits, feats=c.feats)
        for c in credits_of(own)
    }
    characters = game.table.characters
    return entry, [Deeds(p, characters[p].name, t) for p, t in totals.items() if p in characters]


def _deeds_of(ship: Ship, step: Step) -> Step:
    return step.but(events=tuple(e for e in step.events if e.actor and e.actor.id == ship.id))


def _outcome(seen: Battle, ship: Ship) -> str:
    """As it was announced: a view cannot be judged anew, for it lacks the hidden objectives."""
    verdict = "undecided"
    if seen.winner:
        verdict = "won" if seen.winner == ship.side else "lost"
    return verdict if ship.active else f"{verdict}, {ship.status}"


def _kills(seen: Battle, own: Sequence[Step]) -> tuple[str, ...]:
    titles = {ship.id: title(ship) for ship in seen.ships.values()}
    victims = {
        target.id: titles.get(target.id, target.callsign)
        for step in own
        for event in step.events
        for target in event.targets[:1]
        if event.outcome is Result.KILL and target != event.actor
    }
    return tuple(victims.values())


def careers(tallies: Sequence[Deeds]) -> list[Career]:
    """The deadliest first."""
    fought: dict[tuple[int, str], list[Totals]] = defaultdict(list)
    for person, character, totals in tallies:
        fought[person, character].append(totals)
    found = (Career(*who, len(battles), _summed(battles)) for who, battles in fought.items())
    return sorted(found, key=lambda career: (-career.totals.kills, -career.totals.damage))


def _summed(battles: Sequence[Totals]) -> Totals:
    feats: Counter[str] = Counter()
    for totals in battles:
        feats.update(totals.feats)
    return Totals(
        damage=sum(totals.damage for totals in battles),
        kills=sum(totals.kills for totals in battles),
        hits=sum(totals.hits for totals in battles),
        feats=dict(feats.most_common()),
    )
