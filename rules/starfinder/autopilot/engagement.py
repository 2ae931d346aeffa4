"""How a ship stands: whom it wants to hit, who can hit it, and where it has to go."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import exp
from typing import NamedTuple

from rules.engine.planning.candidates import PlanStep
from rules.engine.planning.mission import Mission
from rules.engine.state.crew import EVERY_PART, Member, Part
from rules.engine.state.pieces import Goal, Standing
from rules.starfinder.autopilot import boarding
from rules.starfinder.autopilot.firepower import Battery, Gunners, Sighted, battery_of
from rules.starfinder.autopilot.maneuvers import Wake
from rules.starfinder.autopilot.tactics import TEMPERS
from rules.starfinder.battle import StarfinderBattle
from rules.starfinder.crew import budget
from rules.starfinder.design import Arc, Mount, Role, Weapon
from rules.starfinder.piloting import chase
from rules.starfinder.scanned import DEFENSES
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.weapons import aiming
from rules.starfinder.weapons.mounts import LONG_RANGE, SHORT_RANGE, Gun
from rules.starfinder.weapons.traits import Use

_FOES_GLANCED_AT = 8
_WEIGHED, _WEIGHED_IN_A_CROWD = (3, 5), (1, 2)
"""How many foes, and how many threats."""
_SIDE_ISSUE = 0.15
"""What any other enemy counts for, beside one that the GM has named or that it is chasing."""
_SHARING = 0.5
"""How much a GM's ship avoids a target for each of its allies' moves against it."""
_SCENT_OF_BLOOD = 8
_PRIZED = 0.7
"""The least share of the fire that a ship expects when its survival is the objective."""
_KEEPS_ITS_FORCE = 0.85
"""It likes the longest range at which its guns do so much of their best."""
_GUESSED_EDGE = -9
"""Between ships of one tier."""


class Foe(NamedTuple):
    """A ship that it might fire on."""

    ship: StarfinderShip
    arc: int
    distance: int
    interest: float
    """1 for the one that it most wants to hit."""
    shown: Arc
    now: Battery | None
    """None if it has no shot left to take at it this turn."""
    later: Battery

    @property
    def shield(self) -> int:
        return 0 if self.ship.is_object else self.ship.screens.at(self.shown)

    @property
    def weakest(self) -> Arc:
        """Among equals, the stern."""
        return min((Arc.AFT, Arc.PORT, Arc.STARBOARD, Arc.FORWARD), key=self.ship.screens.at)


class Threat(NamedTuple):
    ship: StarfinderShip
    arc: int
    distance: int
    share: float
    """The chance that it picks this ship to fire on."""
    guns: Battery


def hands_of(ship: StarfinderShip) -> Sequence[Member]:
    """Its gunners, or else whoever would take the Snap Shot."""
    return ship.seated(Role.GUNNER) or ship.seated(Role.PILOT) or ship.crew[:1]


class Engagement:
    def __init__(
        self,
        battle: StarfinderBattle,
        ship: StarfinderShip,
        part: Part,
        mission: Mission[StarfinderShip],
    ) -> None:
        self.battle, self.ship, self.part, self.mission = battle, ship, part, mission
        self.temper, self.weights = TEMPERS[mission.tactic], mission.weights
        self.enemies = battle.enemies(ship)
        hunts = (hunt for hunt in battle.chases if hunt.pursuer == ship.callsign)
        self.quarry = next((battle.ships[hunt.quarry] for hunt in hunts), None)
        self.running = bool(self.enemies) and self._should_run()
        self.destination = None if self.running else self.quarry or mission.destination
        objectives = [each for each in battle.objectives if each.state is Standing.OPEN]
        timed = any(each.by_round or each.side != ship.side for each in objectives)
        self.racing = timed and bool(self.destination or mission.marked)
        """It has a job to do before a deadline, or before another side has done its own."""
        self.allies = [o for o in battle.ships.values() if o.side == ship.side and o.fights]
        guarded = (each.ships if each.kind is Goal.PROTECT else each.who for each in objectives)
        self.prized = any(ship.callsign in ships for ships in guarded)
        self.wary = self.running or (mission.holding_out and (self.prized or len(self.allies) < 2))
        """Staying whole is its mission."""
        self.gunners = self._gunners()
        wanted = mission.targets(self.enemies)
        self.prey = None if self.running else boarding.prey(battle, ship, wanted)
        foes, threats = _WEIGHED_IN_A_CROWD if mission.crowded else _WEIGHED
        self.foes = list(self._foes(wanted[:_FOES_GLANCED_AT], foes))
        self.unit = max((foe.later.best(1).damage for foe in self.foes), default=0) or 10
        """A good turn of its own guns."""
        self.threats = list(self._threats(self.enemies[:threats]))
        self.peril = max(self.unit, sum(t.share * t.guns.best(1).damage for t in self.threats))
        """The harm taken that counts as much, so that the outgunned still fight."""

    def waiting(self, role: Role) -> Sequence[Member]:
        return budget.yet_to_act(self.ship, role)

    def pod_shot(self, wake: Wake) -> list[PlanStep]:
        return boarding.pod_shot(self.battle, self.ship, self.prey, wake)

    def plays(self, members: Sequence[Member]) -> bool:
        """Whether whoever asks for the plan plays all of these."""
        return self.part == EVERY_PART or all(
            (member.person or self.ship.commander) == self.part for member in members
        )

    def _should_run(self) -> bool:
        """A quarry's crew chose to run, and it is not for the autopilot to overrule them."""
        ship, mission = self.ship, self.mission
        unarmed = all(aiming.out_of_shots(ship, gun) for gun in ship.guns.values())
        return (
            self.battle.is_pursued(ship) or mission.running or (unarmed and not mission.destination)
        )

    def _gunners(self) -> Sequence[Member]:
        ship = self.ship
        if ship.seated(Role.GUNNER):
            return self.waiting(Role.GUNNER)
        return [member for member in ship.crew if budget.can_snap(ship, member)][:1]

    # Whom to hit

    def _foes(self, others: list[StarfinderShip], most: int) -> Iterator[Foe]:
        battle, ship, sparing = self.battle, self.ship, self.weights.sparing
        interests = {other.callsign: self._interest(other) for other in others}
        others.sort(key=lambda o: -interests[o.callsign] / (LONG_RANGE + battle.range(ship, o)))
        keenest = max((interests[other.callsign] for other in others[:most]), default=1)
        now = Gunners(battle, ship, self.gunners, sparing=sparing) if self.gunners else None
        later = Gunners(battle, ship, hands_of(ship), fresh=True, sparing=sparing)
        for other in others[:most]:
            yield Foe(
                other,
                battle.arc(ship, other),
                battle.range(ship, other),
                interests[other.callsign] / keenest,
                battle.quadrant(other, ship),
                now.against(other) if now and not self._holds_fire(other) else None,
                later.against(other),
            )

    def _interest(self, other: StarfinderShip) -> float:
        mission, temper = self.mission, self.temper
        left = max(0, other.hull) / other.max_hull
        interest = 1 + temper.finishing * (1 - left)
        interest /= 1 + _SHARING * mission.attention[other.callsign]
        if ward := mission.ward:
            interest /= 1 + self.battle.range(ward, other) / SHORT_RANGE
        if self.battle.boarders and boarding.is_boarded(self.battle, self.ship, other):
            return interest * _SIDE_ISSUE
        if other.callsign in mission.marked:
            return interest * (
                1 / _SIDE_ISSUE if self.ship.target else 1 + 2 * self.weights.progress
            )
        return interest / _SIDE_ISSUE if other is self.quarry else interest

    def _holds_fire(self, other: StarfinderShip) -> bool:
        """A shot ends a chase. That is for the crew to decide, unless the quarry is in range.

        Nobody fires on a ship that their boarders are taking, or on a mark that lies open to a pod.
        """
        battle, ship = self.battle, self.ship
        if battle.boarders and boarding.is_boarded(battle, ship, other):
            return True
        prized = self.prey and self.prey.ship is other and other.callsign in self.mission.marked
        if prized and boarding.is_exposed(battle, ship, other):
            return True
        if not battle.chases:
            return False
        arc = battle.arc(ship, other)
        sweeps = any(gun.traits.sweeps for gun in ship.guns.values())
        swept = [o for o in battle.contacts(ship) if sweeps and battle.arc(ship, o) == arc]
        if not chase.ended_by_firing(battle, ship, [other, *swept]):
            return False
        in_range = battle.chases_of(other) and chase.has_in_range(battle, ship, other)
        return battle.is_pursued(ship) or not in_range

    def best_range(self, foe: Foe) -> int:
        if any(gun.traits.use is Use.RAMMED for gun in self.ship.guns.values()):
            return 1
        least = _KEEPS_ITS_FORCE * foe.later.best(1).damage
        ranges = (LONG_RANGE, 2 * SHORT_RANGE, SHORT_RANGE, 1)
        return self.temper.range or next(r for r in ranges if foe.later.best(r).damage >= least)

    # Who can hit it

    def _threats(self, enemies: Sequence[StarfinderShip]) -> Iterator[Threat]:
        battle, ship = self.battle, self.ship
        drawn = max(_allure(ship) / sum(map(_allure, self.allies or [ship])), _PRIZED * self.prized)
        for other in enemies:
            share = drawn
            if other.target:
                share = 1 if other.target == ship.callsign else share / 4
            if guns := self._guns_of(other):
                yield Threat(other, battle.arc(ship, other), battle.range(ship, other), share, guns)

    def _guns_of(self, other: StarfinderShip) -> Battery | None:
        """Guns that have not been scanned are taken to be a match for its own."""
        if other.design.weapons:
            return Gunners(self.battle, other, hands_of(other), fresh=True).against(self.ship)
        if not self.battle.options.hide_numbers or other.items_known > DEFENSES:
            return None
        own = self.foes[0].later if self.foes else None
        return own if own and own.guns else _guessed(round(self.unit))


def _allure(ship: StarfinderShip) -> float:
    """Enemies go for whoever is nearest to beaten."""
    left = (max(0, ship.hull) + ship.screens.total / 2) / (
        ship.max_hull + ship.full_screens.total / 2
    )
    return exp(-_SCENT_OF_BLOOD * left)


@lru_cache(maxsize=64)
def _guessed(damage: int) -> Battery:
    """One turret of medium range."""
    weapon = Weapon(
        name="Guess", mount=Mount.TURRET, range=10, damage=f"1d{max(2, min(100, damage))}x3"
    )
    return battery_of((Sighted(Gun("guess", "Guess", weapon, 0), _GUESSED_EDGE),), 1, False, 0)
