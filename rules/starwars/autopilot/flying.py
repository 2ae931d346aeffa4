"""How the autopilot flies: up to a shot, away after it, to a place, or out of the battle."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.actions.action import Request
from rules.engine.state.positions import REAR
from rules.starwars import terrain
from rules.starwars.autopilot.firepower import Guns
from rules.starwars.battle import StarWarsBattle
from rules.starwars.crew import budget
from rules.starwars.crew.checks import pilot_check
from rules.starwars.design import Speed
from rules.starwars.piloting.formation import LEFT_TURN, REVERSAL, RIGHT_TURN, after_turning
from rules.starwars.piloting.pursuit import pursuit_range
from rules.starwars.scales import HOUSE, LONG, POINT_BLANK, SPEEDS, faster_by
from rules.starwars.ship import StarWarsShip

Requests = Iterator[Request]

_TURNS = {
    LEFT_TURN: Request("fly turn", {"direction": "left"}),
    RIGHT_TURN: Request("fly turn", {"direction": "right"}),
    REVERSAL: Request("fly reverse"),
}

_LONG_FIGHT = 6
"""In turns."""
_WEAK_STERN = 0.6
"""As a share of the firepower in its best arc."""


class Pilot(NamedTuple):
    battle: StarWarsBattle
    ship: StarWarsShip
    guns: Guns

    # Fighting

    def line_up(self, target: StarWarsShip) -> Requests:
        """Get the guns to bear, from the range that suits them."""
        battle, ship, guns = self
        distance = battle.range(ship, target)
        if target.captor == ship.callsign:
            yield from self.close_on(target)
        elif self.is_tailed_by(target) and guns.weight(distance, REAR) < (guns.most(distance) or 1):
            yield from self._shake_off(target)
            return
        elif not guns.most(distance) or not guns.maneuvers_to_bear(target):
            best = guns.best_range(target)
            if best < distance:
                yield from self.close_on(target)
            elif best > distance and guns.most(distance + 1) > guns.most(distance):
                yield Request("fly open", {"target": target.callsign})
        yield from self._bring_to_bear(target)

    def press(self, target: StarWarsShip, *, dogged: bool) -> Requests:
        """Get on the target's tail. The dogged close in and match speed for it."""
        battle, ship, guns = self
        if guns.maneuvers_to_bear(target):
            return
        if ship.quarry != target.callsign and not target.stopped:
            if dogged and battle.range(ship, target) > pursuit_range(ship):
                yield from self.close_on(target)
            if dogged:
                yield from self._step_toward(target.speed)
            yield Request("fly pursue", {"target": target.callsign})

    def brace(self, target: StarWarsShip) -> Requests:
        """Closing with its last action would only hand over the first shot, so it gains speed."""
        battle, ship, guns = self
        distance = battle.range(ship, target)
        on_the_brink = distance and guns.most(distance - 1) and not guns.most(distance)
        if on_the_brink and not target.is_object and faster_by(ship.speed, Speed.ATTACK) < 0:
            yield from self._speed_up()

    def steady(self) -> Requests:
        """Slow down to aim, with a maneuver in hand to speed up again after the shots."""
        if faster_by(self.ship.speed, Speed.DOCKING) > 0:
            yield from self._step_toward(Speed.DOCKING)

    def pull_away(self, target: StarWarsShip) -> Requests:
        """Having fired, make the answer hard: by range where that helps, or else by speed."""
        battle, ship, _ = self
        if battle.on_tail(ship):
            yield Request("fly break")
        if ship.quarry or target.captor == ship.callsign or budget.gunners_to_come(ship):
            return
        if faster_by(ship.speed, Speed.CRUISING) < 0:
            yield from self._speed_up()
        if self._is_safer_farther_from(target):
            if faster_by(ship.speed, target.speed) < 0:
                yield from self._speed_up()
            yield Request("fly open", {"target": target.callsign})

    def _is_safer_farther_from(self, target: StarWarsShip) -> bool:
        distance, theirs = self.battle.range(self.ship, target), Guns(self.battle, target)
        return distance < LONG and theirs.most(distance + 1) < theirs.most(distance)

    def can_hit_and_run(self, target: StarWarsShip) -> bool:
        """One step takes it out of reach of a lone pilot, who must then close or fire."""
        distance, theirs = self.battle.range(self.ship, target), Guns(self.battle, target)
        lone = theirs.hands == 1 and distance < LONG and not target.captor
        return lone and bool(theirs.most(distance)) and not theirs.most(distance + 1)

    def is_worth_tailing(self, target: StarWarsShip) -> bool:
        """The fight will be long, and a pursuer would be safe from most of its guns."""
        if self.ship.capital or self.guns.turns_to_cripple(target) < _LONG_FIGHT:
            return False
        theirs = Guns(self.battle, target)
        return theirs.weight(POINT_BLANK, REAR) < _WEAK_STERN * theirs.most(POINT_BLANK)

    def is_tailed_by(self, other: StarWarsShip) -> bool:
        return self.battle.lead(other).quarry in (s.callsign for s in self.battle.wing(self.ship))

    def _bring_to_bear(self, target: StarWarsShip) -> Requests:
        battle, ship, guns = self
        distance, arc = battle.range(ship, target), battle.arc(ship, target)
        turn = max((0, *_TURNS), key=lambda turn: guns.weight(distance, after_turning(arc, turn)))
        if turn == REVERSAL and pilot_check(battle, ship, HOUSE(battle, "reverse-dc")).chance < 0.5:
            turn = LEFT_TURN
        if turn:
            yield _TURNS[turn]

    def _shake_off(self, pursuer: StarWarsShip) -> Requests:
        """A gap in speed makes the break likelier, and a slower ship handles better."""
        ship = self.ship
        if ship.speed is pursuer.speed:
            slow = faster_by(ship.speed, Speed.DOCKING) <= 0
            yield from self._speed_up() if slow else self._step_toward(Speed.DOCKING)
        yield Request("fly break")

    # Wings

    def form_up(self) -> Requests:
        """Of the fighters in its squad that fly alone, the first joins the second, and so on."""
        battle, ship, _ = self
        squad = (s for s in battle.ships.values() if s.squad == ship.squad and not s.people)
        alone = [mate.callsign for mate in squad if mate.active and len(battle.wing(mate)) == 1]
        if leader := dict(zip(alone[::2], alone[1::2], strict=False)).get(ship.callsign):
            yield Request("fly wing", {"leader": leader})

    def split_up(self) -> Requests:
        """A wing fires only once, so it parts before it fights. One that the GM set up stays."""
        wingmen = self.battle.wingmen(self.ship)
        if wingmen and all(wingman.formed_up and not wingman.people for wingman in wingmen):
            yield Request("fly leave")

    # Going somewhere

    def close_on(self, other: StarWarsShip) -> Requests:
        """Only a ship that is running away has to be outrun."""
        ship = self.ship
        if self.battle.range(ship, other) > POINT_BLANK:
            running = ship.callsign in other.avoiding and faster_by(other.speed, ship.speed) > 0
            if ship.stopped or running:
                yield from self._speed_up()
            yield Request("fly close", {"target": other.callsign})

    def head_for(self, place: StarWarsShip) -> Requests:
        """Speed makes it a harder target on the way, but a collision worse."""
        ship = self.ship
        far = self.battle.range(ship, place) >= LONG
        if far and not (ship.moves_made or self._meets_rocks(ship.speed)):
            yield from self._speed_up()
        yield from self.close_on(place)

    def run_from(self, enemies: list[StarWarsShip]) -> Requests:
        yield Request("fly jump")
        if any(faster_by(self.ship.speed, enemy.speed) <= 0 for enemy in enemies):
            yield from self._speed_up()
        if not budget.gunners_to_come(self.ship):
            yield Request("station plot")
        yield Request("fly open", {"target": "all"})

    # Speed

    def mind_the_rocks(self) -> Requests:
        """Slow down if one step less spares it the asteroids."""
        speed = self.ship.speed
        if faster_by(speed, Speed.DOCKING) > 0 and self._meets_rocks(speed):
            slower = SPEEDS[SPEEDS.index(speed) - 1]
            if not self._meets_rocks(slower):
                yield from self._step_toward(slower)

    def _meets_rocks(self, speed: Speed) -> bool:
        return terrain.asteroid_dc(self.battle, speed) is not None

    def _speed_up(self) -> Requests:
        """But not into asteroids that it would otherwise be spared."""
        speed = self.ship.speed
        faster = SPEEDS[min(SPEEDS.index(speed) + 1, SPEEDS.index(self.ship.design.max_speed))]
        if self.ship.stopped or self._meets_rocks(speed) or not self._meets_rocks(faster):
            yield from self._step_toward(faster)

    def _step_toward(self, speed: Speed) -> Requests:
        """One step, which needs no roll."""
        if gap := faster_by(speed, self.ship.speed):
            next_speed = SPEEDS[SPEEDS.index(self.ship.speed) + (1 if gap > 0 else -1)]
            yield Request("fly speed", {"to": next_speed.value})
