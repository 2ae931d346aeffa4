"""What all crew actions share: who may take one, what it costs, and what its check is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from rules.engine.actions.action import Action, Move, Precondition, Provenance, Section
from rules.engine.actions.checks import Check, Odds
from rules.engine.actions.recorder import Exact
from rules.engine.dice.rolls import Keep, Modifier, Roll
from rules.engine.errors import Illegal
from rules.engine.state.crew import Member
from rules.engine.state.effects import ATTACKS, OTHER_CHECKS, PILOTING, Effect, unused
from rules.engine.state.events import Fact
from rules.engine.words import counted, spaced
from rules.starfinder import terrain
from rules.starfinder.battle import (
    StarfinderAction,
    StarfinderBattle,
    StarfinderMove,
    StarfinderParam,
    StarfinderPlay,
)
from rules.starfinder.crew import budget, skills
from rules.starfinder.crew.computer import COMPUTER, computer_node, node_free, tally_after
from rules.starfinder.design import Role, Skill
from rules.starfinder.effects import (
    ENGINEERING,
    NPC_ROLLS,
    PHASE_OF,
    SCIENCE,
    SENSING,
    EffectKind,
    Phase,
)
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.systems import Condition, System

SYSTEM_OF = {
    Role.CAPTAIN: System.LIFE_SUPPORT,
    Role.PILOT: System.ENGINES,
    Role.ENGINEER: System.POWER_CORE,
    Role.SCIENCE_OFFICER: System.SENSORS,
}
"""A gunner's system depends on the weapon."""

_PENALTY = (0, -2, -4, -4)
_CORE_PENALTY = (0, 0, -2, -4)
_SUBJECTS_OF = {
    Role.PILOT: (PILOTING,),
    Role.GUNNER: (ATTACKS,),
    Role.ENGINEER: (OTHER_CHECKS, ENGINEERING),
    Role.SCIENCE_OFFICER: (OTHER_CHECKS, SCIENCE),
}


class Mastery(NamedTuple):
    """What an advanced action asks of whoever takes it, besides a Resolve Point."""

    figure: str
    least: int
    alternative: str = ""
    """A figure that will do as well."""

    @property
    def figures(self) -> list[str]:
        return [figure for figure in (self.figure, self.alternative) if figure]

    def __str__(self) -> str:
        if self.figure == skills.LEVEL:
            return f"level {self.least}"
        names = (skills.label(figure.removesuffix("_ranks")) for figure in self.figures)
        return f"{self.least} ranks in {' or '.join(names)}"


@dataclass(frozen=True)
class Duty:
    """The terms on which an action is taken."""

    role: Role
    push: bool = False
    mastery: Mastery | None = None
    minor: str = ""
    once: bool = False
    """The whole ship takes it only once a round."""
    repairs: bool = False
    """Unhindered by the damage that it mends."""
    systemless: bool = False
    """It does not use its role's system."""
    subjects: tuple[str, ...] = ()
    """What its checks count as for effects, besides its role's."""
    phase: Phase | None = None
    """If not its role's."""

    @property
    def system(self) -> System | None:
        return None if self.systemless else SYSTEM_OF.get(self.role)

    @property
    def cost(self) -> str:
        return self.minor or self.role.value

    def action(
        self,
        command: str,
        label: str,
        summary: str,
        resolve: Callable[[StarfinderPlay, StarfinderMove], None],
        *,
        provenance: Provenance = Provenance.CORE,
        needs: tuple[Precondition[StarfinderBattle, StarfinderShip], ...] = (),
        **details: Any,
    ) -> StarfinderAction:
        def pay_and_resolve(play: StarfinderPlay, move: StarfinderMove) -> None:
            self.pay(play, move)
            resolve(play, move)

        return Action(
            command,
            label,
            summary,
            provenance,
            pay_and_resolve,
            menu=Section.MANEUVERS if self.role is Role.PILOT else Section.CREW,
            seats=() if self.minor else (self.role.value,),
            cost=self.cost,
            needs=(self.spent, partial(self.barred, command), *needs),
            caution=self.caution if self.mastery else None,
            **details,
        )

    def checked_action(
        self,
        command: str,
        label: str,
        summary: str,
        outcome: Callable[[StarfinderPlay, StarfinderMove, Roll], None],
        *,
        check: Callable[[StarfinderMove], Check],
        params: tuple[StarfinderParam, ...] = (),
        limits: tuple[Precondition[StarfinderBattle, StarfinderShip], ...] = (),
        **details: Any,
    ) -> StarfinderAction:
        """One that begins with a check, which gives its odds and which the computer can help."""
        return self.action(
            command,
            label,
            summary,
            lambda play, move: outcome(play, move, attempt(play, move, check(move))),
            params=(*params, COMPUTER),
            limits=(*limits, node_free),
            odds=lambda move: Odds.of(check(move)),
            **details,
        )

    # May it be taken?

    def spent(self, move: StarfinderMove) -> Illegal | None:
        if self.minor:
            return budget.why_no_minor(move.ship, move.member, self.minor)
        return budget.why_no_action(move.ship, move.member)

    def barred(self, command: str, move: StarfinderMove) -> Illegal | None:
        ship, system = move.ship, self.system
        return (
            self.untrained(move)
            or self._repeated(command, move)
            or (self.hindrance(ship, system) if system else None)
        )

    def hindrance(self, ship: StarfinderShip, system: System) -> Illegal | None:
        state = ship.state_of(system)
        if state is Condition.WRECKED and not (self.minor or self.repairs):
            glide = ", and until then it can /helm glide" if system is System.ENGINES else ""
            return Illegal(
                f"{ship} has wrecked {system.words}.", f"An engineer can /crew patch that{glide}."
            )
        if state is Condition.MALFUNCTIONING and self.push:
            return Illegal(
                f"{ship} cannot push with malfunctioning {system.words}.",
                "An engineer can /crew hold-it-together.",
            )
        return None

    def untrained(self, move: StarfinderMove) -> Illegal | None:
        if not self.mastery:
            return None
        figures = skills.known(move, *self.mastery.figures)
        has = max(skills.ranks(move.ship, move.member, figure) for figure in figures)
        if has < self.mastery.least:
            command = "/me crew" if figures[0] in skills.TYPED else "/me import"
            cure = f"Correct that with {command}" if move.member.person else "Choose another action"
            return Illegal(f"That needs {self.mastery}, and {who(move)} has {has}.", f"{cure}.")
        if skills.resolve_left(move.ship, move.member) < 1:
            return Illegal(
                f"That costs a Resolve Point, and {who(move)} has none.", "Choose another action."
            )
        return None

    def _repeated(self, command: str, move: StarfinderMove) -> Illegal | None:
        ship = move.ship
        earlier = ship.moves_made if self.once else budget.actions_of(ship, move.member)
        return budget.why_not_again(ship, earlier, command) if earlier else None

    def stands_in(self, move: StarfinderMove, *systems: System) -> bool:
        """Whether a minor action is the best that this player can do in its role."""
        wrecked = Condition.WRECKED in map(move.ship.state_of, systems)
        return wrecked or not budget.also_plays(move.ship, move.member, self.role)

    # What does it cost?

    def caution(self, move: StarfinderMove) -> str | None:
        if not self.mastery:
            return None
        return (
            f"Spends 1 of {counted(skills.resolve_left(move.ship, move.member), 'Resolve Point')}"
        )

    def pay(self, play: StarfinderPlay, move: StarfinderMove) -> None:
        if self.mastery:
            pool, spent = skills.pool_of(move.member), move.ship.resolve_spent
            ship = play.change(move.ship, resolve_spent={**spent, pool: spent.get(pool, 0) + 1})
            exact = Exact(ship, "{who} spends a Resolve Point, and has {left} left.", ship.side)
            left = skills.resolve_left(ship, move.member)
            play.tell(
                Fact.NOTE, "{who} spends a Resolve Point.", exact=exact, left=left, routine=True
            )

    # What is rolled?

    def check(
        self,
        move: StarfinderMove,
        skill: str,
        dc: int,
        extra: Sequence[Modifier] = (),
        against: StarfinderShip | None = None,
    ) -> Check:
        ship = move.ship
        modifiers = [
            *skills.skill_modifiers(move, skill),
            *extra,
            *self.damage_penalties(ship, self.system),
            *(terrain.obscurity(move.battle) if skill in (Skill.PILOTING, Skill.GUNNERY) else ()),
        ]
        effects = [*computer_node(move, self.role), *self.effects(ship, move.member, against)]
        return Check(
            ship,
            modifiers,
            dc,
            against=against,
            keep=self.keep(ship, against),
            effects=effects,
            purpose=spaced(move.member.seat),
            member=move.member,
        )

    def damage_penalties(self, ship: StarfinderShip, system: System | None) -> list[Modifier]:
        """What the ship's damage does to a check that uses a system."""
        modifiers = []
        if system and not self.repairs and (state := ship.state_of(system)):
            modifiers.append(Modifier(state.word, _PENALTY[state]))
        if system is not System.POWER_CORE and (core := ship.state_of(System.POWER_CORE)):
            modifiers.append(Modifier("power core", _CORE_PENALTY[core]))
        return modifiers

    def effects(
        self,
        ship: StarfinderShip,
        member: Member | None = None,
        against: StarfinderShip | None = None,
    ) -> list[Effect]:
        """Those that apply to a check in this role. A taunt weighs double on a push."""
        if not ship.effects:
            return []
        npc = (NPC_ROLLS,) if member and not member.person else ()
        subjects = (*self._subjects, *npc)
        key, other = member.key if member else "", against.callsign if against else ""
        return [
            effect.but(value=2 * effect.value)
            if self.push and effect.kind == EffectKind.TAUNTED
            else effect
            for subject in subjects
            for effect in ship.effects_on(subject, member=key, against=other, phase=self._phase)
        ]

    @property
    def _subjects(self) -> tuple[str, ...]:
        return (*_SUBJECTS_OF.get(self.role, (OTHER_CHECKS,)), *self.subjects)

    @property
    def _phase(self) -> str:
        return self.phase or PHASE_OF.get(self.role, "")

    def keep(self, ship: StarfinderShip, against: StarfinderShip | None = None) -> Keep:
        stirred = any(effect.phase == self._phase for effect in ship.under(EffectKind.STIRRED))
        inspired = (subject for e in ship.under(EffectKind.INSPIRED) for subject in e.applies_to)
        better = stirred or any(subject in self._subjects for subject in inspired)
        worse = bool(
            (self.role is Role.GUNNER and ship.under(EffectKind.JAMMED))
            or (self.role is Role.PILOT and ship.under(EffectKind.NAV_SCRAMBLED))
            or (SENSING in self.subjects and against and against.under(EffectKind.HAZE))
        )
        return Keep.ALL if better == worse else Keep.BETTER if better else Keep.WORSE


def harder(check: Check, *causes: Modifier) -> Check:
    """With its target raised, for causes that anyone can see."""
    target = (check.target or 0) + sum(cause.value for cause in causes)
    return check._replace(target=target, target_modifiers=[*check.target_modifiers, *causes])


def reflex(battle: StarfinderBattle, ship: StarfinderShip, dc: int) -> tuple[StarfinderMove, Check]:
    """A Piloting check that something forces on a ship, and that costs no action."""
    move = Move(battle, ship, ship.seated(Role.PILOT)[0], {})
    return move, Duty(Role.PILOT).check(move, Skill.PILOTING, dc)


def skill_check(move: StarfinderMove, skill: str, dc: int) -> Check:
    """A check that belongs to no seat, so that only a damaged core hinders it."""
    role = next((role for role, own in skills.SKILL_OF.items() if own == skill), Role.CHIEF_MATE)
    return Duty(role, systemless=True).check(move, skill, dc)


def who(move: StarfinderMove) -> str:
    return f"{move.ship}'s {spaced(move.member.seat)}"


def tier_dc(base: int, ship: StarfinderShip, times: float = 1.5) -> int:
    tier = ship.design.tier
    return base + int(times * tier.numerator // tier.denominator)


def after_check(ship: StarfinderShip, check: Check) -> StarfinderShip:
    """The ship as a check will leave it, with the help that went into it used up."""
    tally, effects = tally_after(ship, check), unused(ship.effects, check.effects)
    unchanged = tally is ship.tally and len(effects) == len(ship.effects)
    return ship if unchanged else ship.but(tally=tally, effects=effects)


def attempt(play: StarfinderPlay, move: StarfinderMove, check: Check) -> Roll:
    ship = play.now(move.ship)
    if (tally := tally_after(ship, check)) is not ship.tally:
        play.change(ship, tally=tally)
    return play.check(check)
