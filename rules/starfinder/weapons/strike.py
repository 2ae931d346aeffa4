"""What a weapon property can do to a ship, at the hit and afterwards."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.engine.actions.checks import Check
from rules.engine.dice.rolls import Modifier
from rules.engine.state.crew import Member
from rules.engine.state.effects import PILOTING, Effect, Until
from rules.engine.state.events import Audience, Fact
from rules.engine.words import counted, spaced
from rules.starfinder.battle import Beam, StarfinderPlay, system_state
from rules.starfinder.crew import skills
from rules.starfinder.crew.duties import attempt, reflex, tier_dc
from rules.starfinder.design import Arc, Maneuverability, Size
from rules.starfinder.effects import EffectKind
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.systems import Condition, System
from rules.starfinder.weapons import damage
from rules.starfinder.weapons.harm import ending, upshot
from rules.starfinder.weapons.mounts import Gun

_SIZES = list(Size)


@dataclass(frozen=True)
class Victim:
    play: StarfinderPlay
    callsign: str

    @property
    def ship(self) -> StarfinderShip:
        return self.play.battle.ships[self.callsign]

    def tell(self, words: str, *, says: str = "", routine: bool = False) -> None:
        self.play.tell(
            Fact.CONDITION,
            "{ship} {words}.",
            ship=self.ship,
            words=words,
            says=says,
            routine=routine,
        )

    def roll(self, what: str, dice: str, **facts: Any) -> int:
        roll = self.play.roll("{what} for {ship}", dice, ship=self.ship, what=what, **facts)
        return max(0, roll.total)

    def any_of(self, options: Sequence[str]) -> str:
        return damage.by_percentile(self.play, "Weapon", self.ship, options)

    def afflict(self, effect: Effect, words: str = "", *, stacks: bool = False) -> None:
        """Unless they stack, of two like effects the longer is kept."""
        self._give(self.ship, effect, None if stacks else 1)
        if words:
            self.tell(words)

    def _give(self, ship: StarfinderShip, effect: Effect, most: int | None) -> None:
        alike = [e for e in self.play.now(ship).under(effect.kind) if e.scope == effect.scope]
        self.play.lift(ship, alike)
        for kept in sorted([effect, *alike], key=lambda each: -each.turns)[:most]:
            self.play.afflict(ship, kept)

    def system_struck(self, row: str = "") -> System | None:
        return damage.struck_system(self.play, self.ship, row)

    def bulkheads_hold(self) -> bool:
        return damage.bulkheads_hold(self.play, self.ship)

    def impair(self, system: System, step: Effect, why: str) -> None:
        """Three steps wreck a system, so no more are kept."""
        self._give(self.ship, step.but(system=system.value), Condition.WRECKED)
        state = self.ship.state_of(system).word
        self.tell(f"has {state} {system.words} {why}", says=system_state(system))

    def suffer(
        self, cause: str, dice: str, arc: Arc | None, audience: Audience | None = None
    ) -> None:
        """Take damage that is nobody's attack, and headline the scene with it.

        With an `audience`, nobody else is told how much.
        """
        play, before = self.play, self.play.battle
        amount = self.roll(cause, dice, damage=True, audience=audience)
        damage.deal(play, self.ship, damage.Blow(amount, arc, headlined=True))
        harm = ending(0 if audience else amount, upshot(before, play.battle, [(self.ship, arc)]))
        play.headline("{cause} strikes {ship}{harm}", cause=cause, harm=harm)


@dataclass(frozen=True)
class Strike(Victim):
    """A hit, whose damage has been dealt."""

    firer: StarfinderShip
    gun: Gun
    arc: Arc
    distance: int
    natural: int
    margin: int
    critical: bool
    aimed_at: str
    met_shield: bool
    harm: damage.Harm

    @property
    def sizes_larger(self) -> int:
        """Than the firer."""
        return _SIZES.index(self.ship.design.size) - _SIZES.index(self.firer.design.size)

    def leave(self, effect: Effect, words: str, *, says: str = "") -> None:
        """Something of the firer's that stays until it is removed."""
        self.afflict(effect.but(until=Until.REMOVED, against=self.firer.callsign))
        self._link("{target} {words}.", words=words, says=says or effect.state)

    def _link(self, template: str, **values: str) -> None:
        self.play.tell(Fact.LINK, template, None, ship=self.firer, target=self.ship, **values)

    def favor_firer(self, effect: Effect, words: str) -> None:
        self._give(self.firer, effect.but(against=self.callsign), 1)
        self.play.tell(Fact.CONDITION, "{ship} {words}.", ship=self.firer, words=words)

    def hold(self) -> None:
        battle = self.play.battle
        if not battle.beam_on(self.ship):
            beam = Beam(holder=self.firer.callsign, held=self.callsign, weapon=self.gun.key)
            self.play.update(beams=(*battle.beams, beam))
            self._link("{ship} holds {target} in its tractor beam.", says="beam")

    def slow(self, label: str, rounds: int) -> None:
        ship = self.ship
        if not ship.under(EffectKind.VORTEX):
            self.play.change(ship, speed=ship.speed // 2)
        # A step of maneuverability is worth 1 Piloting, and clumsy is the last.
        penalty = 0 if ship.design.maneuverability is Maneuverability.CLUMSY else -1
        effect = Effect(kind=EffectKind.VORTEX, label=label, value=penalty, applies_to=(PILOTING,))
        self.afflict(
            effect.but(until=Until.TURN_ENDS, turns=rounds),
            f"has half its speed, and handles worse, for {counted(rounds, 'round')}",
        )

    def strip_shield(self) -> None:
        points = self.ship.shields.at(self.arc)
        damage.reduce(self.play, self.ship, "shields", [self.arc], points, routine=True)

    def wear_deflectors(self, points: int) -> None:
        damage.wear_deflectors(self.play, self.ship, Arc, points, self.natural, routine=True)

    def rides_out(self, base_dc: int) -> bool:
        """The pilot's check, against the ship's own tier."""
        ship = self.ship
        if not ship.takes_turns:
            return False
        return attempt(self.play, *reflex(self.play.battle, ship, tier_dc(base_dc, ship))).success

    def failing_fortitude(self, base_dc: int) -> list[Member]:
        """Against the firer's tier. One NPC saves for them all."""
        ship, dc = self.ship, tier_dc(base_dc, self.firer)

        def saves(member: Member) -> bool:
            bonus = [Modifier("Fortitude", skills.fortitude(ship, member))]
            who = spaced(member.seat) if member.person else "crew"
            check = Check(ship, bonus, dc, against=self.firer, naturals=True, purpose=who)
            return self.play.check(check._replace(member=member)).success

        crew = (*ship.people, *ship.npcs[:1]) if ship.active and not ship.crewless else ()
        return [member for member in crew if not saves(member)]
