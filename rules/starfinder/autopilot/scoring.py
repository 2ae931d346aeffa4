"""What a maneuver is worth, with the best shots that go with it."""

from functools import lru_cache
from typing import NamedTuple

from rules.engine.planning.candidates import Scores
from rules.engine.state.positions import ARCS, FRONT, REAR
from rules.engine.state.terrain import Region, Severity
from rules.starfinder import terrain
from rules.starfinder.autopilot import boarding
from rules.starfinder.autopilot.engagement import Engagement, Foe
from rules.starfinder.autopilot.firepower import Barrage, Battery, interception
from rules.starfinder.autopilot.maneuvers import Maneuver, Wake
from rules.starfinder.crew.duties import reflex, tier_dc
from rules.starfinder.design import Arc, Role, Shields
from rules.starfinder.effects import EffectKind
from rules.starfinder.piloting import movement
from rules.starfinder.ship import ARCS as QUADRANTS

THEIR_SHIELD_WORTH = 0.4
_SHIELD_WORTH, _POOLED_SHIELD_WORTH = 0.35, 0.55
"""What a point that a shield stops counts for, beside a point of hull.

It counts for more where a science officer could have moved it to another arc.
"""
_BALANCED = 0.3
"""The share of all its shields that it counts on a Balance to bring to bear."""
_AFTER_TURNING = (1, 0.88, 0.7, 0.88)
"""What shots are worth, by the quarters that it must turn before they bear."""
_PULL = 0.3
"""What each turn's flight beyond its best range costs."""
_FOLLOWING = 0.6
"""The share of its speed that an enemy is expected to fly on its present heading."""
_A_TURN_SAVED = 2
"""The progress of one turn less on the way."""
_IMPATIENCE = 0.8
"""Each round past its patience multiplies what risk counts for. Else two ships could circle."""
_DARING = 0.8
"""In a race, the share of its risk that a ship with a whole hull disregards."""
_AN_ASTEROID = 14
_A_RESOLVE_POINT = 0.3
_A_BOTHER = 0.012
"""What a change of speed or a check must gain, since each lengthens the turn."""
_ALIKE = {"helm evade": "helm hold"}
"""To a watcher, both are flying on."""


class Shooting(NamedTuple):
    harm: float = 0
    foe: Foe | None = None
    barrage: Barrage = Barrage()
    arc: Arc = Arc.FORWARD
    """The guns that a Flyby brings to bear."""


class Course(NamedTuple):
    """A maneuver with all that follows from it."""

    maneuver: Maneuver
    shooting: Shooting
    scores: Scores
    stake: float
    """What rests on its check."""


class Scorer:
    def __init__(self, engagement: Engagement) -> None:
        self._e, self._ship = engagement, engagement.ship
        battle, ship, pilot = engagement.battle, engagement.ship, engagement.waiting(Role.PILOT)
        pooled = ship.seated(Role.SCIENCE_OFFICER)
        self.shield_worth = _POOLED_SHIELD_WORTH if pooled else _SHIELD_WORTH
        # A pilot cannot count on another player to have fired first.
        self._guns_first = not engagement.plays(pilot) or engagement.plays(engagement.gunners)
        self._pace = max(1, ship.top_speed)
        self._foes = [(f, engagement.best_range(f), self._drift(f)) for f in engagement.foes]
        self._stops = {arc: interception(ship, arc) for arc in Arc}
        late = 0 if engagement.wary else max(0, battle.round - engagement.temper.patience)
        whole = ship.hull / ship.max_hull if engagement.racing else 0
        self.caution = _IMPATIENCE**late * (1 - _DARING * whole)
        self._asteroids = self._risk_of_moving()
        self._screens = self._screens_to_expect()
        weights = engagement.weights
        self._dullness = 0 if engagement.running else weights.restlessness / weights.position
        self._last = {_ALIKE.get(made.action, made.action) for made in ship.last_turn}
        self._shots: dict[tuple[object, ...], Shooting] = {}
        self._known: dict[Wake, Scores] = {}

    def course(self, maneuver: Maneuver) -> Course:
        scores, stake, chance = self._scores(maneuver.wake), 0.0, maneuver.chance
        if chance is not None and chance < 1:
            failure, weights = self._scores(maneuver.failure), self._e.weights
            stake = weights.weigh(scores) - weights.weigh(failure)
            scores = Scores().plus(scores, chance).plus(failure, 1 - chance)
        cost = _A_BOTHER * ((maneuver.speed is not None) + (chance is not None))
        cost += _A_RESOLVE_POINT * (maneuver.command == "helm full-power")
        cost += self._dullness * (_ALIKE.get(maneuver.command, maneuver.command) in self._last)
        scores = scores._replace(position=scores.position - cost)
        return Course(maneuver, self.shooting(maneuver.wake), scores, stake)

    def _scores(self, wake: Wake) -> Scores:
        if wake not in self._known:
            e, risk = self._e, self.risk(wake, self._screens)
            harm, foe, *_ = self.shooting(wake)
            position = 0 if e.running or e.destination else self._position(wake)
            progress = self._progress(wake) - (risk if e.wary else 0)
            if e.mission.marked and not e.running:
                progress += position + (
                    harm if foe and foe.ship.callsign in e.mission.marked else 0
                )
            self._known[wake] = Scores(harm, risk, position, progress)
        return self._known[wake]

    # The harm done now

    def shooting(self, wake: Wake) -> Shooting:
        key = wake.quarters, wake.rolled, wake.passed and wake.about, wake.raking
        if key not in self._shots:
            shots = (self._shooting_at(foe, wake) for foe in self._e.foes)
            self._shots[key] = max((Shooting(), *shots), key=lambda shooting: shooting.harm)
        return self._shots[key]

    def _shooting_at(self, foe: Foe, wake: Wake) -> Shooting:
        ship, key, shield, arc = self._ship, foe.ship.callsign, foe.shield, Arc.FORWARD
        if not foe.now:
            return Shooting()
        flown = next((e for e in ship.under(EffectKind.FLYBY) if e.against == key and e.arc), None)
        if flown or (wake.raking and wake.about == key):
            raking = {arc: foe.now.fire(arc, 1, mounted=True) for arc in Arc}
            arc = Arc(flown.arc) if flown else max(Arc, key=lambda arc: raking[arc].damage)
            barrage = raking[arc]
            shield = foe.ship.screens.at(Arc(flown.quadrant) if flown else foe.weakest)
        else:
            before, after = ship.quadrant(foe.arc), wake.quadrant(ship, key, foe.arc)
            early = self._guns_first and before is not after and not wake.passed
            barrage = foe.now.fire(after, foe.distance, before if early else None)
        harm = barrage.harm(shield, THEIR_SHIELD_WORTH) + self._bystanders(foe, barrage)
        return Shooting(foe.interest * harm / self._e.unit, foe, barrage, arc)

    def _bystanders(self, foe: Foe, barrage: Barrage) -> float:
        """What its arrays do to the other enemies in that arc, if they are about as near."""
        if not barrage.swept:
            return 0
        near = (o for o in self._e.foes if o.arc == foe.arc and o.distance <= foe.distance + 2)
        return THEIR_SHIELD_WORTH * barrage.swept * (len(list(near)) - 1)

    # The harm taken in reply

    def risk(self, wake: Wake, screens: Shields, shield_worth: float | None = None) -> float:
        ship, worth = self._ship, self.shield_worth if shield_worth is None else shield_worth
        taken = self._asteroids if wake.hexes or wake.change else 0.0
        for other, arc, distance, share, guns in self._e.threats:
            key = other.callsign
            quadrant = wake.quadrant(ship, key, arc)
            barrage = guns.best(wake.distance(key, arc, distance))
            if barrage.damage:
                dodged = min(1, wake.defense * barrage.per_point / barrage.damage)
                harm = barrage.harm(screens.at(quadrant), worth) * (1 - dodged)
                taken += share * harm * (1 - barrage.tracked * self._stops[quadrant])
            if wake.passed and not wake.raking and wake.about == key:
                taken += guns.best(1).harm(screens.aft, worth)
        for missile in self._e.battle.missiles:
            if missile.target == ship.callsign and missile.firer in self._e.battle.ships:
                arc = self._e.battle.arc(ship, self._e.battle.ships[missile.firer])
                quadrant = wake.quadrant(ship, missile.firer, arc)
                chance = (0.5 - wake.defense / 20) * (1 - self._stops[quadrant])
                blow = Barrage(damage=chance * 1.5 * self._e.unit, landing=chance)
                taken += blow.harm(screens.at(quadrant), worth)
        return self.caution * taken / self._e.peril

    def _screens_to_expect(self) -> Shields:
        """A science officer can move the shields after the ship has, to one side at least."""
        e, screens = self._e, self._ship.screens
        if not e.waiting(Role.SCIENCE_OFFICER) or len({threat.arc for threat in e.threats}) > 1:
            return screens
        least = round(_BALANCED * screens.total)
        return screens.but(**{arc.value: max(least, screens.at(arc)) for arc in Arc})

    def _risk_of_moving(self) -> float:
        battle, ship = self._e.battle, self._ship
        severity = terrain.severity_of(battle, Region.ASTEROIDS)
        if not severity or (severity is Severity.LIGHT and not ship.fast):
            return 0
        _, check = reflex(battle, ship, tier_dc(15 if severity is Severity.SEVERE else 10, ship))
        return (1 - check.chance) * _AN_ASTEROID * THEIR_SHIELD_WORTH

    # The position left for next turn

    def _position(self, wake: Wake) -> float:
        return max((self._prospects(*foe, wake) for foe in self._foes), default=0)

    def _drift(self, foe: Foe) -> int:
        """What its own flight is expected to add to the distance."""
        heading = movement.HEADWAY.get(self._e.battle.arc(foe.ship, self._ship), 0)
        return round(_FOLLOWING * heading * foe.ship.top_speed * foe.ship.takes_turns)

    def _prospects(self, foe: Foe, best_range: int, drift: int, wake: Wake) -> float:
        """Next turn's shots, which may take a turn or a flip first."""
        e, key = self._e, foe.ship.callsign
        distance = max(1, wake.distance(key, foe.arc, foe.distance) + drift)
        arc = wake.arc(key, foe.arc)
        damage = _next_shots(foe.later, arc, distance)
        lag = self._turns_to(distance - best_range, arc, FRONT)
        if e.temper.range:  # It would no more be too near than too far.
            lag += max(0, best_range - distance) / self._pace * (1 + (arc == FRONT))
        return foe.interest * damage / e.unit - _PULL * lag * (0.3 if e.wary else 1)

    def _turns_to(self, hexes: int, arc: int, wanted: int) -> float:
        """To fly so far. A ship makes the best speed bow or stern on."""
        quarters = min((arc - wanted) % len(ARCS), (wanted - arc) % len(ARCS))
        return (
            hexes / self._pace + min(1, 2 * hexes / self._pace) * 0.7 * quarters if hexes > 0 else 0
        )

    # Progress

    def _progress(self, wake: Wake) -> float:
        e = self._e
        if e.running:
            return _A_TURN_SAVED * (self._lead(wake) - self._lead(Wake()))
        if e.destination:
            return _A_TURN_SAVED * (self._way_left(Wake()) - self._way_left(wake))
        return self._boarding(e.prey, wake) if e.prey else 0

    def _boarding(self, prey: boarding.Prey, wake: Wake) -> float:
        battle, key = self._e.battle, prey.ship.callsign
        arc = battle.arc(self._ship, prey.ship)
        hexes = wake.distance(key, arc, battle.range(self._ship, prey.ship)) - prey.reach
        lag = self._turns_to(hexes, wake.arc(key, arc), FRONT) + 0.5 * (wake.arc(key, arc) != FRONT)
        return _A_TURN_SAVED * (bool(self._e.pod_shot(wake)) - lag)

    def _way_left(self, wake: Wake) -> float:
        battle, place = self._e.battle, self._e.destination
        assert place
        key, arc = place.callsign, battle.arc(self._ship, place)
        hexes = wake.distance(key, arc, battle.range(self._ship, place)) - 1
        return self._turns_to(hexes, wake.arc(key, arc), FRONT) + 0.5 * bool(hexes)

    def _lead(self, wake: Wake) -> float:
        """On whichever enemy is nearest to catching it, in turns."""
        battle, ship, leads = self._e.battle, self._ship, []
        for other in self._e.enemies[:3]:
            key, arc = other.callsign, battle.arc(ship, other)
            distance = wake.distance(key, arc, battle.range(ship, other))
            turning = self._turns_to(self._pace, wake.arc(key, arc), REAR)
            leads.append(distance / self._pace - turning)
        return min(leads)


@lru_cache(maxsize=512)
def _next_shots(guns: Battery, arc: int, distance: int) -> float:
    return max(
        share * guns.fire(QUADRANTS[(arc + quarters) % len(ARCS)], distance).damage
        for quarters, share in enumerate(_AFTER_TURNING)
    )
