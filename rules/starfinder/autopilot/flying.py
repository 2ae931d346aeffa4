"""How the autopilot flies. In a fight it weighs each maneuver by the damage given and taken."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.actions.action import Request
from rules.engine.planning.mission import Mission
from rules.engine.state.positions import ARCS, FRONT, LEFT, REAR, RIGHT
from rules.engine.state.terrain import Region, Severity, Terrain
from rules.starfinder.autopilot.firepower import USUAL_CHANCE, Battery, guessed_threat
from rules.starfinder.battle import StarfinderBattle
from rules.starfinder.crew import budget
from rules.starfinder.design import Role
from rules.starfinder.piloting import movement
from rules.starfinder.piloting.helm import speeds_in_reach
from rules.starfinder.ship import ARCS as QUADRANTS
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.weapons.mounts import LONG_RANGE, SHORT_RANGE

Requests = Iterator[Request]

_RANGES = (SHORT_RANGE, 2 * SHORT_RANGE, LONG_RANGE)
_MIRRORED = {LEFT: RIGHT, RIGHT: LEFT}
_LIGHT_FIELD = Terrain(kind=Region.ASTEROIDS, severity=Severity.LIGHT)

_SHIELD_WORTH, _POOLED_SHIELD_WORTH = 0.15, 0.55
"""What a point that a shield stops costs, beside a point of hull.

It costs more where a science officer could have moved it to another arc.
"""
_EVASION = 1 - 0.1 / USUAL_CHANCE
"""The share of the damage that +2 AC and TL lets through."""
_BOTCH = 0.07
"""What the risk of a botched evasion costs, as a share of its own firepower."""
_BOLDNESS, _NERVE, _WARINESS = 0.2, 0.7, 1.2
"""What damage taken counts for: untouched among allies, as a rule, and when holding out."""
_SHARE_OF_CROSSFIRE = 0.2
"""The chance that an enemy other than its foe picks this ship to fire on."""
_AFTER_A_TURN = 0.92
"""What shots are worth that need next turn's maneuver to bear."""
_PULL = 0.03
"""The share of its firepower that it gives for each hex nearer to its best range."""


class _Maneuver(NamedTuple):
    request: Request
    hexes: int = 0
    """The change of distance to the foe."""
    quarters: int = 0
    """How far every opponent moves clockwise around the ship."""
    rolled: bool = False
    evading: bool = False


class _Engagement:
    """One ship's fight with its chosen foe, under the guns of the rest."""

    def __init__(
        self, battle: StarfinderBattle, ship: StarfinderShip, foe: StarfinderShip, *, wary: bool
    ) -> None:
        self._battle, self._ship, self._foe = battle, ship, foe
        self._showing, self.distance = battle.arc(ship, foe), battle.range(ship, foe)
        self._guns = Battery.of(ship, foe)
        self._their_guns = Battery.of(foe, ship) if foe.design.weapons else None
        self._to_fire = bool(budget.yet_to_act(ship, Role.GUNNER)) or not ship.seated(Role.GUNNER)
        pooled = ship.seated(Role.SCIENCE_OFFICER)
        self._shield_worth = _POOLED_SHIELD_WORTH if pooled else _SHIELD_WORTH
        untouched = ship.hull == ship.max_hull and ship.screens == ship.full_screens
        in_company = sum(s.side == ship.side and s.fights for s in battle.ships.values()) > 1
        self._caution = _WARINESS if wary else _BOLDNESS if untouched and in_company else _NERVE
        self._crossfire = [0.0 for _ in ARCS]
        for other in battle.enemies(ship):
            if other.callsign != foe.callsign and other.target in ("", ship.callsign):
                guess = guessed_threat(self._guns, battle.range(ship, other))
                self._crossfire[battle.arc(ship, other)] += guess * _SHARE_OF_CROSSFIRE
        for missile in battle.missiles:
            if missile.target == ship.callsign and missile.firer in battle.ships:
                arc = battle.arc(ship, battle.ships[missile.firer])
                self._crossfire[arc] += self._guns.most(1) / 2
        self.best_range = max(_RANGES, key=self._merit_of_range)

    def _threat(self, distance: int) -> float:
        if self._their_guns:
            return self._their_guns.most(distance)
        return 0 if self._foe.is_object else guessed_threat(self._guns, distance)

    def _merit_of_range(self, distance: int) -> tuple[float, int]:
        """A long shot must keep most of its force, or fights would never end."""
        ours = self._guns.most(distance)
        keeps_force = ours >= 0.7 * self._guns.most(1)
        return ours - self._threat(distance) if keeps_force else -float("inf"), -distance

    def maneuvers(self) -> list[Request]:
        """Best first."""
        ranked = sorted(self._candidates(), key=self._merit, reverse=True)
        return [maneuver.request for maneuver in ranked]

    def _candidates(self) -> Iterator[_Maneuver]:
        """Among equals the plainest comes first, for it cannot be botched."""
        ship, showing, target = self._ship, self._showing, {"target": self._foe.callsign}
        headway = movement.HEADWAY.get(showing, 0)
        full, half = movement.full_move(ship), movement.half_move(ship)
        about_it = full if headway else full // 2
        yield _Maneuver(Request("helm hold"))
        if showing != REAR:
            yield _Maneuver(Request("helm close", target), -about_it)
        if showing != FRONT:
            yield _Maneuver(Request("helm back-off", target), about_it)
        yield _Maneuver(Request("helm evade"), headway * full, evading=True)
        for direction, quarters in (("port", 1), ("starboard", 3)):
            yield _Maneuver(
                Request("helm turn", {"direction": direction}), headway * half, quarters
            )
            if headway:
                sharply = {"direction": direction, "hexes": "0"}
                yield _Maneuver(Request("helm turn", sharply), 0, quarters)
        if not ship.fast:
            yield _Maneuver(Request("helm flip-and-burn"), headway * half, 2)
        if not headway:
            yield _Maneuver(Request("helm barrel-roll"), rolled=True)

    def _merit(self, maneuver: _Maneuver) -> float:
        """This turn's shots are from the present distance; the answer comes at the next."""
        later = max(1, self.distance + maneuver.hexes)
        showing = (self._showing + maneuver.quarters) % len(ARCS)
        firing = _MIRRORED.get(showing, showing) if maneuver.rolled else showing
        dealt = self._guns.damage(QUADRANTS[firing], self.distance) if self._to_fire else 0
        risked = _BOTCH * self._guns.most(later) * maneuver.evading
        taken = self._caution * self._taken(maneuver, later)
        return dealt + self._prospects(showing, later) - taken - risked

    def _prospects(self, showing: int, distance: int) -> float:
        """Next turn's shots, which may take a turn to port or starboard first."""
        guns, off = self._guns, distance - self.best_range
        beside = (QUADRANTS[(showing + quarters) % len(ARCS)] for quarters in (1, -1))
        shots = max(
            guns.damage(QUADRANTS[showing], distance),
            *(_AFTER_A_TURN * guns.damage(arc, distance) for arc in beside),
        )
        if off > 0:  # It closes fastest with the foe ahead.
            shots -= _PULL * guns.most(1) * (off + self._ship.half_speed * (showing != FRONT))
        return shots

    def _taken(self, maneuver: _Maneuver, distance: int) -> float:
        taken, screens = 0.0, self._ship.screens
        for arc in ARCS:
            fire = self._crossfire[arc] + (self._threat(distance) if arc == self._showing else 0)
            if fire:
                facing = (arc + maneuver.quarters) % len(ARCS)
                facing = _MIRRORED.get(facing, facing) if maneuver.rolled else facing
                # Damage comes in whole hits, and a shield stops only so much of one.
                stopped = min(1, screens.at(QUADRANTS[facing]) * USUAL_CHANCE / fire)
                taken += fire * (1 - stopped * (1 - self._shield_worth))
        return taken * _EVASION if maneuver.evading else taken


def shows_its_best(battle: StarfinderBattle, ship: StarfinderShip, foe: StarfinderShip) -> bool:
    """Then the guns fire first, which leaves the pilot free to turn a fresh shield to the foe."""
    guns, distance = Battery.of(ship, foe), battle.range(ship, foe)
    return guns.damage(battle.quadrant(ship, foe), distance) == guns.most(distance)


def engage(
    battle: StarfinderBattle,
    ship: StarfinderShip,
    foe: StarfinderShip,
    mission: Mission[StarfinderShip],
) -> Requests:
    engagement = _Engagement(battle, ship, foe, wary=mission.holding_out)
    gap = engagement.distance - engagement.best_range
    chasing = battle.arc(foe, ship) == REAR and foe.speed > ship.half_speed
    yield from _throttle(ship, _fastest(battle, ship) if gap > 0 or chasing else ship.half_speed)
    yield from engagement.maneuvers()
    yield from _coast(battle.arc(ship, foe) == FRONT)


def head_for(battle: StarfinderBattle, ship: StarfinderShip, place: StarfinderShip) -> Requests:
    """Straight there, and then stay alongside."""
    showing, distance = battle.arc(ship, place), battle.range(ship, place)
    if distance > 1:
        yield from _throttle(ship, _fastest(battle, ship))
        if distance > ship.speed // 2 or showing == REAR:
            yield from _come_about(ship, showing, FRONT)
        yield Request("helm close", {"target": place.callsign})
    elif showing != REAR:
        yield Request("helm evade")
    yield from _coast(showing == FRONT)


def run_from(battle: StarfinderBattle, ship: StarfinderShip, foe: StarfinderShip) -> Requests:
    showing = battle.arc(ship, foe)
    if showing == FRONT:
        # Any headway before the turn would carry it toward the foe.
        yield Request("helm turn", {"direction": "port", "hexes": "0"})
    else:
        yield from _come_about(ship, showing, REAR)
        yield from _throttle(ship, ship.top_speed)
        if showing == REAR:
            under_fire = battle.range(ship, foe) <= 2 * SHORT_RANGE
            if battle.range(ship, foe) > LONG_RANGE:
                yield Request("helm flee")
            yield Request("helm full-power")
            yield Request("helm evade" if under_fire else "helm fly")
            yield Request("helm fly")
        yield Request("helm back-off", {"target": foe.callsign})
    yield from _coast(showing == REAR)


def _coast(the_right_way: bool) -> Requests:
    yield Request("helm hold")
    # Only a ship with wrecked engines gets this far.
    if the_right_way:
        yield Request("helm glide")


def _fastest(battle: StarfinderBattle, ship: StarfinderShip) -> int:
    """A light asteroid field troubles only the fast."""
    return ship.half_speed if battle.terrain == _LIGHT_FIELD else ship.top_speed


def _throttle(ship: StarfinderShip, wanted: int) -> Requests:
    if not ship.tally.throttled and (reach := speeds_in_reach(ship)):
        speed = max(reach[0], min(reach[-1], wanted))
        if speed != ship.speed:
            yield Request("helm speed", {"to": str(speed)})


def _come_about(ship: StarfinderShip, showing: int, wanted: int) -> Requests:
    quarters = (wanted - showing) % len(ARCS)
    if quarters == 2 and not ship.fast:
        yield Request("helm flip-and-burn")
    if quarters:
        yield Request("helm turn", {"direction": "starboard" if quarters == 3 else "port"})
