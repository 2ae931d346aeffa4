"""One step being worked out: the battle so far, the dice, and what has happened."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from rules.engine.actions.checks import Check
from rules.engine.actions.recorder import B_co, Exact, Recorder
from rules.engine.dice.roller import Roller
from rules.engine.dice.rolls import Keep, Modifier, Roll, rolled
from rules.engine.state.battle import Answer, Question
from rules.engine.state.effects import Effect, unused
from rules.engine.state.events import Event, Fact, worded
from rules.engine.state.ship import S, Ship


class Play(Recorder[B_co]):
    """The only mutable thing in the rules. Dropping it leaves the battle that it began with.

    A ship that you hold is a snapshot: `now` gives the present one, and every method here
    looks ships up afresh.
    """

    def __init__(self, battle: B_co, roller: Roller, *, worded: bool = True) -> None:
        super().__init__(battle, worded=worded)
        self.roller = roller
        self.checks_failed = 0
        """By the ships that acted, so far. A simulated fight has no events to tell it by."""

    # Changing the battle

    def update(self, **changes: Any) -> None:
        self.battle = self.battle.but(**changes)

    def now(self, ship: S) -> S:
        return cast(S, self.battle.ships[ship.callsign])

    def change(self, ship: S, **changes: Any) -> S:
        """If nothing differs the ship stays the same object, with all that it has worked out."""
        ship = self.now(ship)
        if any(getattr(ship, field) != value for field, value in changes.items()):
            ship = ship.but(**changes)
            self.update(ships={**self.battle.ships, ship.callsign: ship})
        return ship

    def come_out_of_hiding(self, ship: S) -> S:
        if self.now(ship).hidden:
            self.change(ship, hidden=False)
            self.tell(Fact.STATUS, "{ship} comes out of hiding.", ship=ship)
        return self.now(ship)

    def place(
        self,
        ship: Ship,
        other: Ship,
        range: int | None = None,
        arc: int | None = None,
        other_arc: int | None = None,
    ) -> None:
        positions = self.battle.positions
        self.update(
            positions=positions.placed(ship.callsign, other.callsign, range, arc, other_arc)
        )

    def afflict(self, ship: Ship, effect: Effect) -> None:
        self.change(ship, effects=(*self.now(ship).effects, effect))

    def lift(self, ship: Ship, effects: Sequence[Effect]) -> None:
        self.change(ship, effects=tuple(e for e in self.now(ship).effects if e not in effects))

    def renew(self, ship: Ship, effect: Effect) -> None:
        """Give an effect that does not stack: it replaces any of its kind against the same ship."""
        alike = self.now(ship).under(effect.kind)
        self.lift(ship, [earlier for earlier in alike if earlier.against == effect.against])
        self.afflict(ship, effect)

    def spend_shot(self, ship: Ship, weapon: str) -> None:
        """Only a weapon that can run out keeps count."""
        ship = self.now(ship)
        if weapon in ship.full_loads:
            spent = ship.shots_spent.get(weapon, 0) + 1
            self.change(ship, shots_spent={**ship.shots_spent, weapon: spent})

    def ask(
        self,
        ship: Ship,
        kind: str,
        template: str,
        answers: Sequence[Answer],
        *,
        target: Ship | None = None,
        about: Mapping[str, str] | None = None,
        fleeting: bool = False,
        **values: object,
    ) -> None:
        question = Question(
            id=self.battle.asked + 1,
            ship=ship.callsign,
            target=target.callsign if target else "",
            kind=kind,
            wording=worded(template, values),
            answers=tuple(answers),
            about=about or {},
            fleeting=fleeting,
        )
        self.update(questions=(*self.battle.questions, question), asked=question.id)

    def close(self, question: Question) -> None:
        self.update(questions=tuple(q for q in self.battle.questions if q.id != question.id))

    # Rolling

    def is_acting(self, ship: Ship) -> bool:
        actor = self._scene.actor
        return actor is not None and actor.id == ship.id

    def check(self, check: Check, kind: Fact = Fact.CHECK) -> Roll:
        """Roll a d20 check. The acting ship's checks take the situational modifier."""
        modifiers, actor = check.breakdown, self._scene.actor
        its_own = self.is_acting(check.ship)
        if its_own:
            modifiers.append(Modifier("situational", self._scene.situational))
        # A ship that rolls against a hidden one must not find its effects gone.
        unaware = actor and not its_own and self.now(actor).hidden
        if any(effect.single_use for effect in check.effects) and not unaware:
            self.change(check.ship, effects=unused(self.now(check.ship).effects, check.effects))
        for effect in check.effects:
            if effect.d6:
                extra = self.roll("{label}", f"{effect.d6}d6", ship=check.ship, label=effect.label)
                modifiers.append(Modifier(effect.label, extra.total))
        event = self._event_of(check, kind) if self.worded else None
        roll = rolled(
            self.roller,
            "1d20" if check.keep is Keep.ALL else "2d20",
            secretly=bool(event and event.secret),
            modifiers=modifiers,
            keep=check.keep,
            passes=check.passes,
            target=check.target,
            target_name="" if check.target is None else check.target_name,
            target_modifiers=[modifier for modifier in check.target_modifiers if modifier.value],
        )
        self.checks_failed += its_own and check.target is not None and not roll.success
        if event:
            self.events.append(event.but(roll=roll, outcome=check.result(success=roll.success)))
        return roll

    def _event_of(self, check: Check, kind: Fact) -> Event:
        values: dict[str, Any] = {
            "ship": check.ship,
            "member": check.member,
            "purpose": check.purpose,
            "deed": "{purpose}",
        }
        if check.against:
            values |= {"target": check.against, "exact": Exact(check.against, "")}
        return self._event(kind, "{ship} {purpose}" if check.purpose else "{ship}", values)

    def roll(
        self, template: str, formula: str, *, damage: bool = False, lowest: int = 1, **values: Any
    ) -> Roll:
        """Roll anything that is not a check: damage, a duration, a table."""
        kind = Fact.DAMAGE_ROLL if damage else Fact.ROLL
        event = self._event(kind, template, values) if self.worded else None
        roll = rolled(self.roller, formula, secretly=bool(event and event.secret), lowest=lowest)
        if event:
            self.events.append(event.but(roll=roll))
        return roll
