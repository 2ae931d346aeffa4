"""The ways to fly the rest of a turn about one other ship, and what each comes to on average."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.planning.candidates import Aim, Scores
from rules.engine.state.crew import Part
from rules.starwars.autopilot import duel
from rules.starwars.autopilot.craft import best_volley
from rules.starwars.autopilot.duel import Maneuver, Pair
from rules.starwars.autopilot.gunnery import Barrage, Gunnery, Pull, best_for_each_gun
from rules.starwars.autopilot.situation import Foe, Situation
from rules.starwars.crew import budget
from rules.starwars.crew.checks import dodge
from rules.starwars.scales import LONG, POINT_BLANK
from rules.starwars.ship import RangeOrders, Stance, StarWarsShip

_A_POINT_OF_DEFENSE = 0.09
"""The share of the enemy's fire that it spares."""
_NEXT_TURN = 0.7
"""What harm that may be done next turn is worth beside harm done now."""
_A_STEP_NEARER = 0.12
_IMPATIENCE = 0.03
"""What each round adds to that, so that two wary pilots do not circle for ever."""
_A_STEP_AWAY = 0.6
_A_DISTRACTION = 0.7
"""What a shot is worth at another ship than the one that it flies against."""
_HOLDING_OUT = 2
"""How much more a ship fears if its mission is to stay whole."""
_EFFORT = 0.015
"""What any action must gain to be worth telling."""
_UNDOES = {duel.CLOSE: duel.OPEN, duel.OPEN: duel.CLOSE}


class Posture(NamedTuple):
    """Where a turn has got to."""

    pair: Pair
    turned: int = 0
    """In quarters."""


class Course(NamedTuple):
    """A way to play the turn if its rolls go well. Its scores allow for those that do not."""

    scores: Scores
    end: Pair
    acts: tuple[Maneuver | Barrage | Stance, ...] = ()
    idle: bool = False
    """The pilot is left with an attack action for other work."""


class Flight:
    """A search of the pilot's two actions. The other enemies stay where they are."""

    def __init__(
        self, situation: Situation, gunnery: Gunnery, part: Part, about: Foe, draw: float = 0
    ) -> None:
        """`draw` is what a step toward it is worth, if it is a place to reach and not a foe."""
        self.situation, self.about, self.draw, self._gunnery = situation, about, draw, gunnery
        ship, mission = situation.ship, situation.mission
        self._craft, self._weights = situation.craft, mission.weights
        self._others = [foe for foe in situation.foes if foe.ship is not about.ship]
        self._flying = ship.pilot in ship.crew_of(part)
        self._may_defend = self._flying and not (budget.fired(ship) or gunnery.waiting)
        self._fear = _HOLDING_OUT if mission.holding_out and not mission.ward else 1
        tried = ship.quarry or budget.has_done(ship, duel.PURSUE)
        self.may_pursue = not tried and (about.ship.capital or not ship.capital)
        """One try a turn, for a ship with no quarry. A capital ship chases only its own kind."""
        self._surroundings: dict[tuple[int, int, int], tuple[float, float, float]] = {}
        self._other_shots: dict[tuple[int, int, int, bool], list[Pull]] = {}
        self._outlooks: dict[Posture, Scores] = {}
        self._known: dict[tuple[Posture, int, bool, bool, str], list[Course]] = {}

    def courses(self) -> list[Course]:
        ship = self.situation.ship
        actions = budget.maneuvers_left(ship, ship.pilot) * self._flying
        attack = self._flying and budget.has_attack_action(ship, ship.pilot)
        return self._courses(Posture(self.about.pair), actions, attack=attack, fired=False, last="")

    def _courses(
        self, posture: Posture, actions: int, *, attack: bool, fired: bool, last: str
    ) -> list[Course]:
        key = posture, actions, attack and actions > 0, fired, last if actions else ""
        if key not in self._known:
            self._known[key] = courses = list(self._endings(*key[:4]))
            if not fired:
                courses += self._firing(*key[:3])
            if actions and self._craft.maneuvers:
                courses += self._maneuvering(*key)
        return self._known[key]

    def _endings(
        self, posture: Posture, actions: int, attack: bool, fired: bool
    ) -> Iterator[Course]:
        """A ship that has not fired may as well defend."""
        scores, ship = self._outlook(posture), self.situation.ship
        if fired or not self._may_defend:
            yield Course(scores, posture.pair, idle=attack)
            return
        for stance in Stance if attack or self._gunnery.gunners else [Stance.DEFENSIVE]:
            idle = attack and stance is Stance.DEFENSIVE
            if (spared := scores.risk * _spared(ship, stance)) > 3 * _EFFORT:
                safer = scores._replace(risk=scores.risk - spared)
                yield Course(safer, posture.pair, (stance,), idle)
            elif stance is Stance.DEFENSIVE:
                yield Course(scores, posture.pair, idle=idle)

    def _firing(self, posture: Posture, actions: int, attack: bool) -> Iterator[Course]:
        """Players at the guns fire when they please, so the pilot flies as if they came last."""
        gunners, ship = self._gunnery.gunners, self.situation.ship
        wary = self._may_defend and not ship.stance and Aim.DEFEND in self._weights.leanings
        for defensive in (False, True) if wary else (False,):
            shots = self._shots(posture, defensive or ship.stance is Stance.DEFENSIVE)
            for pilot in (False, True) if attack else (False,):
                if not (len(shots) > gunners if pilot else shots and gunners):
                    continue
                barrage = Barrage(shots[: gunners + pilot], pilot, defensive)
                done = sum(pull.harm for pull in barrage.pulls)
                exposed = 1 - _spared(ship, Stance.DEFENSIVE) * defensive
                left = 0 if self._gunnery.waiting else actions - pilot
                after = self._courses(
                    posture, left, attack=attack and not pilot, fired=True, last=""
                )
                for (harm, risk, position, progress), end, acts, idle in after:
                    scores = Scores(harm + done, risk * exposed, position, progress)
                    yield Course(scores, end, (barrage, *acts), idle)

    def _maneuvering(
        self, posture: Posture, actions: int, attack: bool, fired: bool, last: str
    ) -> Iterator[Course]:
        for maneuver in self._maneuvers(posture.pair, last):
            turned = (posture.turned + maneuver.amount * (maneuver.command == duel.TURN)) % 4
            made, chance = maneuver.command, maneuver.chance
            success, failure = (
                Posture(maneuver.success, turned),
                Posture(maneuver.failure, posture.turned),
            )
            # Other things being equal, it flies before it fires.
            otherwise = Scores(position=-maneuver.mishap - _EFFORT * (1 + fired / 10))
            if chance < 1:
                rest = self._courses(failure, actions - 1, attack=attack, fired=fired, last="")
                best = max((course.scores for course in rest), key=self._weights.weigh)
                otherwise = otherwise.plus(best, 1 - chance)
            after = self._courses(success, actions - 1, attack=attack, fired=fired, last=made)
            for scores, end, acts, idle in after:
                yield Course(otherwise.plus(scores, chance), end, (maneuver, *acts), idle)

    def _maneuvers(self, pair: Pair, last: str) -> list[Maneuver]:
        """None undoes the one before, and none goes against the mission."""
        barred = {_UNDOES.get(last, last)}
        if not self.may_pursue:
            barred.add(duel.PURSUE)
        if self.draw:
            barred |= {duel.OPEN, duel.PURSUE, duel.TURN}
        elif self.situation.running:
            barred |= {duel.CLOSE, duel.PURSUE, duel.TURN}
        elif self.about.ship.captor == self.situation.ship.callsign:
            barred |= {duel.OPEN, duel.PURSUE}
        elif self.about.ship.is_object or pair.range >= LONG:
            barred.add(duel.OPEN)
        possible = (
            *duel.maneuvers(self._craft, self.about.craft, pair),
            *duel.changes_of_speed(self._craft, pair),
        )
        return [each for each in possible if each.chance and each.command not in barred]

    # What a place is worth

    def _bearing(self, posture: Posture) -> tuple[int, int, int]:
        """All that the other enemies feel of it. A ship that runs, runs from all of them."""
        fled = posture.pair.range - self.about.pair.range if self.situation.running else 0
        return posture.turned, posture.pair.speed, fled

    def _other_pairs(self, turned: int, speed: int, fled: int) -> Iterator[tuple[Foe, Pair]]:
        for foe in self._others:
            pair = foe.pair.turned(turned)
            yield (
                foe,
                Pair(min(duel.GONE, pair.range + fled), pair.arc, pair.other_arc, speed, *pair[4:]),
            )

    def _shots(self, posture: Posture, defensive: bool) -> list[Pull]:
        at, key = self._gunnery.at, (*self._bearing(posture), defensive)
        if key not in self._other_shots:
            pairs = self._other_pairs(*key[:3])
            found = (pull for foe, pair in pairs for pull in at(foe, pair, defensive=defensive))
            worth = 1 if self._weights.ruthless or self.draw else _A_DISTRACTION
            best = best_for_each_gun(found)
            self._other_shots[key] = [Pull(harm * worth, gun, foe) for harm, gun, foe in best]
        own, others = at(self.about, posture.pair, defensive=defensive), self._other_shots[key]
        return best_for_each_gun([*own, *others]) if others else own

    def _against(self, foe: Foe, pair: Pair) -> tuple[float, float, float]:
        """The risk from one foe, the harm that can be done to it next turn, and any pursuit."""
        damage, comeback, tail = duel.reply(self._craft, foe.craft, pair)
        wish = foe.priority * best_volley(self._craft, foe.craft, foe.left)
        comeback *= wish / (best_volley(self._craft, foe.craft) or 1)
        return damage * foe.menace, comeback, tail * (foe.share + wish) / 2

    def _outlook(self, posture: Posture) -> Scores:
        if posture in self._outlooks:
            return self._outlooks[posture]
        situation, pair = self.situation, posture.pair
        if (key := self._bearing(posture)) not in self._surroundings:
            each = [(0.0, 0.0, 0.0), *(self._against(*other) for other in self._other_pairs(*key))]
            risks, comebacks, tails = zip(*each, strict=True)
            rocks = situation.from_the_rocks(pair.speed)
            self._surroundings[key] = sum(risks) + rocks, max(comebacks), sum(tails)
        both = self._surroundings[key], self._against(self.about, pair)
        risks, comebacks, tails = zip(*both, strict=True)
        position = sum(tails) + _NEXT_TURN * max(comebacks) * (not situation.running)
        scores = Scores(0, self._fear * sum(risks), position, self._progress(pair))
        self._outlooks[posture] = scores
        return scores

    def _progress(self, pair: Pair) -> float:
        situation, about = self.situation, self.about
        nearer = about.pair.range - pair.range
        if self.draw:
            return self.draw * (nearer + (pair.range == POINT_BLANK < about.pair.range) / 2)
        if situation.running:
            outrun = max(foe.craft.top_speed for foe in situation.foes) > self._craft.top_speed
            faster = (pair.speed - about.pair.speed) / 4
            return _A_STEP_AWAY * (faster - nearer) / (1 + outrun)
        if about.ship.captor == situation.ship.callsign:
            return _A_STEP_AWAY * nearer * (not self._weights.ruthless)
        before, after = (
            max(self._craft.maneuvers, duel.maneuvers_to_bear(self._craft, (each.range, each.arc)))
            for each in (about.pair, pair)
        )
        keenness = _A_STEP_NEARER + _IMPATIENCE * situation.battle.round
        keenness += _A_STEP_NEARER * 2 * situation.is_mark(about)
        if about.pair.other_wanted is RangeOrders.OPEN and after > self._craft.maneuvers:
            after -= min(pair.speed, pair.other_speed + 1) - min(
                about.pair.speed, pair.other_speed + 1
            )
        return keenness * (before - after) / self._fear


def _spared(ship: StarWarsShip, stance: Stance) -> float:
    return _A_POINT_OF_DEFENSE * (dodge(ship, stance) - dodge(ship, ship.stance))
