"""What a pilot could do this turn, and where each maneuver would leave the ship."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.engine.actions.action import Move, Request
from rules.engine.state.positions import ARCS, FRONT, LEFT, REAR, RIGHT
from rules.starfinder.battle import StarfinderBattle
from rules.starfinder.design import Arc, Role
from rules.starfinder.effects import SPEED
from rules.starfinder.piloting import flyby, helm, movement, stunts
from rules.starfinder.ship import ARCS as QUADRANTS
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.systems import Condition, System

_MIRRORED = {LEFT: RIGHT, RIGHT: LEFT}


class Wake(NamedTuple):
    """What a maneuver comes to."""

    hexes: int = 0
    """Flown straight ahead."""
    quarters: int = 0
    """How far every opponent moves clockwise around the ship."""
    rolled: bool = False
    defense: int = 0
    about: str = ""
    """The one opponent whose distance changes by `change`, whatever its arc."""
    change: int = 0
    passed: bool = False
    """That opponent ends up aft."""
    raking: bool = False
    """It was a Flyby, and the guns have their pick of its quadrants."""

    def distance(self, callsign: str, arc: int, distance: int) -> int:
        own = callsign == self.about
        return max(
            1, distance + (self.change if own else movement.HEADWAY.get(arc, 0) * self.hexes)
        )

    def arc(self, callsign: str, arc: int) -> int:
        return REAR if self.passed and callsign == self.about else (arc + self.quarters) % len(ARCS)

    def quadrant(self, ship: StarfinderShip, callsign: str, arc: int) -> Arc:
        arc = self.arc(callsign, arc)
        return QUADRANTS[_MIRRORED.get(arc, arc)] if self.rolled else ship.quadrant(arc)


class Maneuver(NamedTuple):
    request: Request | None
    """None when the pilot has nothing left to do."""
    wake: Wake = Wake()
    speed: int | None = None
    """To be set first."""
    chance: float | None = None
    """Of its check, if it has one."""
    failure: Wake = Wake()

    @property
    def command(self) -> str:
        return self.request.action if self.request else ""


STAY = Maneuver(None)


class Helm:
    """The maneuvers that are open to a ship whose pilot has yet to act."""

    def __init__(self, battle: StarfinderBattle, ship: StarfinderShip) -> None:
        self._battle, self._ship = battle, ship
        self._move = Move(battle, ship, ship.seated(Role.PILOT)[0], {"computer": "auto"})
        self._engines = ship.state_of(System.ENGINES)
        self._free = not battle.chases_of(ship)
        reach = range(0) if self._engines is Condition.WRECKED else helm.speeds_in_reach(ship)
        throttles = reach and not ship.tally.throttled
        self._speeds = list(dict.fromkeys((ship.speed, reach[-1]) if throttles else [ship.speed]))
        self._slowest = [reach[0]] if throttles and reach[0] < ship.speed else []
        self._boost = ship.shift(SPEED)

    def maneuvers(self, others: Sequence[StarfinderShip], *, sparing: bool) -> Iterator[Maneuver]:
        """About the ships that matter to it. Among equals the plainest comes first."""
        if self._engines is Condition.WRECKED:
            yield STAY
            if self._free and not self._battle.beam_on(self._ship):
                yield Maneuver(Request("helm glide"), Wake(movement.half_move(self._ship)))
            return
        yield Maneuver(Request("helm hold"))
        if self._battle.beam_on(self._ship):
            return
        for other in others:
            yield from self._closing(other)
        if self._free:
            yield from self._flying(others, sparing=sparing)
        if self._engines < Condition.MALFUNCTIONING:
            yield from self._stunts(others)

    def _at(self, speed: int) -> int | None:
        return None if speed == self._ship.speed else speed

    def _along(self, other: StarfinderShip, speed: int) -> int:
        abeam = self._battle.arc(self._ship, other) in (LEFT, RIGHT)
        return (speed + self._boost) // (1 + abeam)

    def _closing(self, other: StarfinderShip) -> Iterator[Maneuver]:
        battle, ship, key = self._battle, self._ship, other.callsign
        if battle.arc(ship, other) != REAR and battle.range(ship, other) > 1:
            for speed in self._speeds:
                if hexes := self._along(other, speed):
                    wake = Wake(hexes, about=key, change=-hexes)
                    yield Maneuver(Request("helm close", {"target": key}), wake, self._at(speed))

    def _flying(self, others: Sequence[StarfinderShip], *, sparing: bool) -> Iterator[Maneuver]:
        fastest = self._speeds[-1]
        if any(self._battle.arc(self._ship, other) == REAR for other in others):
            yield Maneuver(Request("helm fly"), Wake(fastest + self._boost), self._at(fastest))
        barred = helm.FULL_POWER.barred("helm full-power", self._move)
        if not (sparing or barred):
            yield Maneuver(Request("helm full-power"), Wake(helm.burn(self._ship)))

    def _stunts(self, others: Sequence[StarfinderShip]) -> Iterator[Maneuver]:
        battle, ship, move = self._battle, self._ship, self._move
        stunt, turn = stunts.stunt_check(move).chance, stunts.turn_check(move).chance
        half = movement.half_move(ship)
        for direction, quarters in (("port", 1), ("starboard", 3)):
            for hexes in dict.fromkeys((half, 0)):
                args = {"direction": direction} | ({} if hexes == half else {"hexes": "0"})
                yield Maneuver(
                    Request("helm turn", args), Wake(hexes, quarters), None, turn, Wake(hexes)
                )
        for other in (other for other in others if battle.arc(ship, other) != FRONT):
            key = other.callsign
            for speed in self._speeds:
                hexes, request = (
                    self._along(other, speed),
                    Request("helm back-off", {"target": key}),
                )
                won, lost = (
                    Wake(hexes, about=key, change=hexes),
                    Wake(1, defense=-2, about=key, change=1),
                )
                yield Maneuver(request, won, self._at(speed), stunt, lost)
        if not self._free:
            return
        for speed in (*self._speeds, *self._slowest):
            hexes = speed + self._boost
            won, lost = Wake(hexes, defense=2), Wake(hexes, defense=-1)
            yield Maneuver(Request("helm evade"), won, self._at(speed), stunt, lost)
        spin = stunts.spin_check(move).chance
        for speed in (ship.speed, *self._slowest):
            hexes, flip = min(half, speed + self._boost), Request("helm flip-and-burn")
            yield Maneuver(flip, Wake(hexes, 2), self._at(speed), spin, Wake(hexes))
        if any(battle.arc(ship, other) in _MIRRORED for other in others):
            rolled, botched = Wake(half, rolled=True), Wake(half, defense=-2)
            yield Maneuver(Request("helm barrel-roll"), rolled, None, stunt, botched)
        for other in others if flyby.allowed(battle) else ():
            yield from self._flybys(other)

    def _flybys(self, other: StarfinderShip) -> Iterator[Maneuver]:
        battle, ship, key = self._battle, self._ship, other.callsign
        distance = battle.range(ship, other)
        if battle.arc(ship, other) != FRONT or distance > self._speeds[-1] + self._boost:
            return
        request = Request("helm flyby", {"target": key})
        chance = flyby.check(
            Move(battle, ship, self._move.member, {**self._move.args, "target": key})
        ).chance
        for speed in self._speeds:
            if (hexes := speed + self._boost) >= distance:
                past = Wake(
                    hexes, about=key, change=max(1, hexes - distance) - distance, passed=True
                )
                yield Maneuver(request, past._replace(raking=True), self._at(speed), chance, past)
