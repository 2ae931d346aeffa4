"""Recording what happens in a step, as events that know who may see them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Generic, NamedTuple, TypeVar

from rules.engine.state.battle import Battle
from rules.engine.state.crew import Member
from rules.engine.state.events import (
    Audience,
    Event,
    Fact,
    MemberRef,
    Result,
    ShipRef,
    State,
    worded,
)
from rules.engine.state.ship import Ship

B_co = TypeVar("B_co", bound=Battle, covariant=True)

_FIELDS = ("says", "routine", "for_gm", "attempts", "feat", "unaimed", "weapons", "shots", "parts")
_PHRASES = ("deed", "brief")


class Heading(NamedTuple):
    """What the events under one headline have in common."""

    kind: Fact = Fact.NOTE
    actor: Ship | None = None
    member: Member | None = None
    targets: Sequence[Ship] = ()
    action: str = ""
    situational: int = 0
    """The modifier that was typed with the action."""
    audience: Audience | None = None
    """Who may know of it, if it is private whatever ships it concerns."""


class Exact(NamedTuple):
    """The template for those who know a ship's numbers."""

    about: Ship
    template: str
    side: str | None = None
    """The one other side that is told it, in place of all that have found the numbers out."""


class Recorder(Generic[B_co]):
    """A template is a literal, whose values come by keyword.

    Three of those are also the event's facts: `ship`, its actor, `target`, one ship or several,
    and `amount`. Without `ship` they are the scene's, and {who} is its crew `member`. The keywords
    in `_FIELDS` are the event's own, and those in `_PHRASES` are templates for more of them.
    `exact` is an `Exact`, and an `audience` makes it private.

    An event is secret while any ship that it or its scene concerns is hidden, whatever its words.

    A simulated fight is not `worded`. It keeps only the events that are counted, as facts alone:
    headlines, damage and kills.
    """

    def __init__(self, battle: B_co, *, worded: bool = True) -> None:
        self.battle = battle
        self.events: list[Event] = []
        self.worded = worded
        self._scene = Heading()
        self._scene_starts = 0
        self._changes_told = battle, 0

    @contextmanager
    def scene(
        self, actor: Ship | None = None, kind: Fact = Fact.NOTE, **more: Any
    ) -> Iterator[None]:
        outer = self._scene
        self._scene, self._scene_starts = Heading(kind, actor, **more), len(self.events)
        yield
        self._scene, self._scene_starts = outer, len(self.events)

    def tell(self, kind: Fact, template: str, outcome: Result | None = None, **values: Any) -> None:
        if self.worded or kind is Fact.DAMAGE or outcome is Result.KILL:
            self._record(len(self.events), self._event(kind, template, values, outcome=outcome))

    def headline(
        self,
        template: str,
        outcome: Result | None = None,
        *,
        kind: Fact | None = None,
        **values: Any,
    ) -> None:
        """Sum up the scene. It goes above the rolls, though it is known only after them.

        Unless it is given, the outcome is that of the scene's first check.
        """
        scene, start = self._scene, self._scene_starts
        checks = (event.outcome for event in self.events[start:] if event.kind is Fact.CHECK)
        facts = {"headline": True, "action": scene.action, "outcome": outcome or next(checks, None)}
        self._record(start, self._event(kind or scene.kind, template, values, **facts))

    def deed(
        self, deed: str, /, outcome: Result | None = None, change: str = "", **values: Any
    ) -> None:
        """Sum up the scene as something that its ship did, and the `change` that this made."""
        template = f"{{ship}} {deed}{': {change}' * bool(change)}"
        self.headline(template, outcome, change=change, **{"deed": deed, **values})

    def tell_changes(self) -> None:
        """Between scenes: tell each change of state that no event has told since the last time."""
        if not self.worded:
            return
        (before, first), self._changes_told = self._changes_told, (self.battle, len(self.events))
        if before is self.battle:
            return
        was, now = _states(before, self.battle), _states(self.battle, before)
        ended = [(s, s.ends) for key, s in was.items() if key not in now]
        begun = [
            (s, s.begins) for key, s in now.items() if key not in was or was[key].value != s.value
        ]
        if not (begun or ended):
            return
        here = {ship.id for ship in self.battle.ships.values()}
        told = {(event.says, ship.id) for event in self.events[first:] for ship in event.ships}
        with self.scene():
            for state, template in (*begun, *ended):
                known = all((state.name, number) in told for number in state.key[1:] if number)
                if state.ship.id in here and not known:
                    facts: dict[str, Any] = {
                        "says": state.name,
                        "routine": state.routine,
                        "value": state.value,
                    }
                    self.tell(
                        state.kind, template, ship=state.ship, target=state.target or (), **facts
                    )
        self._changes_told = self.battle, len(self.events)

    def take_back_to(self, battle: Any) -> None:
        """Carry on from an earlier state, whose differences are no news."""
        self.battle = battle
        self._changes_told = battle, len(self.events)

    def _event(self, kind: Fact, template: str, values: dict[str, Any], **facts: Any) -> Event:
        scene = self._scene
        targets = values.pop("target", () if "ship" in values else scene.targets)
        targets = [targets] if isinstance(targets, Ship) else targets
        actor = values.pop("ship", scene.actor)
        by_actor = actor and scene.actor and actor.id == scene.actor.id
        member = values.pop("member", None) or (scene.member if by_actor else None)
        exact: Exact | None = values.pop("exact", None)
        private: Audience | None = values.pop("audience", None)
        facts |= {name: values.pop(name) for name in _FIELDS if name in values}
        if self.worded:
            named = (value for value in values.values() if isinstance(value, Ship))
            facts["audience"] = self._audience(
                [scene.actor, *scene.targets, actor, *targets, *named], private
            )
            facts |= self._words(template, exact, values)
            facts |= {name: worded(values[name], values) for name in _PHRASES if name in values}
            facts["upshot"] = values.get("upshot", "")
        return Event(
            kind=kind,
            actor=actor and ShipRef.of(actor),
            member=member and MemberRef(member.seat, member.person),
            targets=tuple(map(ShipRef.of, targets)),
            amount=values.get("amount", 0),
            **facts,
        )

    def _audience(self, concerned: list[Ship | None], private: Audience | None) -> Audience | None:
        """A hidden ship's doings are known to whoever is aboard at the time."""
        audience, ships = self._scene.audience, self.battle.ships
        audience = private.among(audience) if private else audience
        for ship in filter(None, concerned):
            if (ship := ships.get(ship.callsign, ship)).hidden:
                audience = Audience(tuple(member.person for member in ship.people)).among(audience)
        return audience

    def _words(self, template: str, exact: Exact | None, values: dict[str, Any]) -> dict[str, Any]:
        if not exact:
            return {"wording": worded(template, values)}
        if not self.battle.options.hide_numbers:
            return {"wording": worded(exact.template or template, values)}
        about = self.battle.ships[exact.about.callsign]
        knowing = (side for side, n in about.learned.items() if n >= about.NUMBERS_KNOWN_AT)
        return {
            "wording": worded(template, values),
            "exact": worded(exact.template, values),
            "known_to": (about.side, exact.side) if exact.side else (about.side, *knowing),
        }

    def _record(self, place: int, event: Event) -> None:
        """The tallies for the summary follow from the facts alone."""
        self.events.insert(place, event)
        if not (event.actor and event.targets) or event.actor in event.targets:
            return
        actor = event.actor.callsign
        damage, kill = event.amount * (event.kind is Fact.DAMAGE), event.outcome is Result.KILL
        if damage or kill:
            ship = self.battle.ships[actor]
            scored = ship.but(damage_dealt=ship.damage_dealt + damage, kills=ship.kills + kill)
            self.battle = self.battle.but(ships={**self.battle.ships, actor: scored})


def _states(battle: Battle, other: Battle) -> dict[tuple[str, int, int], State]:
    """By key. Those of a ship that is the very same in the other battle can be left out."""
    changed = [key for key, ship in battle.ships.items() if ship is not other.ships.get(key)]
    return {state.key: state for state in battle.states(changed)}
