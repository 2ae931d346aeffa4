"""The enemies that matter to a ship this turn, and how much each does."""

from statistics import fmean
from typing import NamedTuple

from rules.engine.actions.checks import chance_to_reach
from rules.engine.planning.candidates import Aim
from rules.engine.planning.mission import Mission
from rules.starwars import terrain
from rules.starwars.autopilot.craft import Craft, best_volley, craft_of
from rules.starwars.autopilot.duel import Pair, firepower
from rules.starwars.battle import StarWarsBattle
from rules.starwars.piloting import collisions
from rules.starwars.scales import SPEEDS
from rules.starwars.ship import StarWarsShip
from rules.starwars.weapons import damage

_MOST_FOES, _MOST_IN_A_CROWD = 6, 2

_FOCUS = 1.5
"""Above 1, since a ship that is half destroyed fires as well as ever."""
_TAKING_TURNS = 1.0
"""What each move that its side has just made against a ship takes off that ship's priority."""
_HUNTING_THE_WARD = 2.5
_MOST_EXPOSED = 3.0
_IN_PASSING = 0.4
"""What harm is worth to a ship that is leaving."""
_UNMARKED = 0.5
"""The most that any other enemy is worth beside a mark."""
_IONIZED = 0.7
"""The share of its firepower that an ionized ship with hands to repair it still has."""


class Foe(NamedTuple):
    ship: StarWarsShip
    craft: Craft
    pair: Pair
    left: int
    """Its hull and shields, in round numbers."""
    priority: float = 0
    """What a point of damage to it is worth. 0 if it is not to be fired on."""
    menace: float = 0
    """What a point of damage from it costs."""
    share: float = 0
    """Of the enemy's firepower."""


class Situation:
    def __init__(
        self, battle: StarWarsBattle, ship: StarWarsShip, mission: Mission[StarWarsShip]
    ) -> None:
        self.battle, self.ship, self.mission = battle, ship, mission
        self.craft = craft_of(battle, ship)
        self.running = mission.running or not (self.craft.guns or mission.destination)
        enemies = battle.enemies(ship)
        marks = [mark for mark in mission.marks if battle.in_contact(ship, mark)]
        others = sorted((e for e in enemies if e.callsign not in mission.marked), key=self._urgency)
        most = _MOST_IN_A_CROWD if mission.crowded else _MOST_FOES
        near = [*sorted(marks, key=self._urgency)[: most // 2], *others][:most]
        foes = [self.sized_up(other) for other in near]
        self.enemy_fire = sum(best_volley(foe.craft, self.craft) for foe in foes)
        """What all of them could do to it in a round."""
        self.foes = self._weighed(foes, {each.callsign for each in mission.targets(enemies)})

    def _urgency(self, other: StarWarsShip) -> tuple[bool, int, int]:
        ship, ward = self.ship, self.mission.ward
        tied = other.quarry in (ship.callsign, ward and ward.callsign)
        tied = tied or other.callsign in (ship.quarry, ship.captor)
        return not tied, self.battle.range(ship, other), other.hull + other.shields

    def sized_up(self, other: StarWarsShip) -> Foe:
        left = max(10, round(other.hull + other.shields, -1))
        pair = Pair.of(self.battle, self.ship, other)
        return Foe(other, craft_of(self.battle, other), pair, left)

    def _weighed(self, foes: list[Foe], targets: set[str]) -> list[Foe]:
        """A good turn against the ship that it most wants to harm comes to 1."""
        wishes = [self._wish(foe) * (foe.ship.callsign in targets) for foe in foes]
        marks = [w for w, foe in zip(wishes, foes, strict=True) if self.is_mark(foe)]
        most, most_marked = max(wishes, default=0) or 1, max(marks, default=0) or 1
        weighed, menace = [], self._exposure() / (self.enemy_fire or 1)
        for foe, wish in zip(foes, wishes, strict=True):
            if marks:
                wish = wish / most_marked if self.is_mark(foe) else _UNMARKED * wish / most
            else:
                wish /= most
            wish *= _IN_PASSING if self.running else 1
            share = best_volley(foe.craft, self.craft) / (self.enemy_fire or 1)
            fit = _IONIZED * bool(foe.craft.gunners) if foe.ship.ionized else 1
            priority = wish / (best_volley(self.craft, foe.craft, foe.left) or 1)
            weighed.append(Foe(*foe[:4], priority, fit * menace, share))
        return weighed

    def _exposure(self) -> float:
        """Enemies pick on the weakest. 1 for a ship that is as strong as the rest of its side."""
        ship = self.ship
        allies = [s for s in self.battle.ships.values() if s.side == ship.side and s.fights]
        own, *all_ = (max(1, s.hull + s.shields) ** -2 for s in (ship, *allies))
        return min(_MOST_EXPOSED, own / fmean(all_ or [own]))

    def _wish(self, foe: Foe) -> float:
        """The enemy's firepower that a good turn against it takes out of the fight."""
        downed = best_volley(self.craft, foe.craft, foe.left) / foe.left
        wish: float = ((1 + best_volley(foe.craft, self.craft)) * downed) ** _FOCUS
        wish *= _HUNTING_THE_WARD if self.hunts_the_ward(foe) else 1
        return wish / (1 + _TAKING_TURNS * self.mission.attention[foe.ship.callsign])

    def is_mark(self, foe: Foe) -> bool:
        """A ship that guards another leaves the objective to it, unless it has orders."""
        guarding = self.mission.ward and Aim.GUARD in self.mission.weights.leanings
        return foe.ship.callsign in self.mission.marked and bool(self.ship.target or not guarding)

    def hunts_the_ward(self, foe: Foe) -> bool:
        """It is on the ward's tail, or has just gone for it."""
        ward, other = self.mission.ward, foe.ship
        named = (made.args.get("target") for made in other.moves_made)
        return bool(ward and (other.quarry == ward.callsign or ward.callsign in named))

    def promise(self, foe: Foe) -> float:
        """Roughly what can be done to it this turn or the next."""
        now = firepower(self.craft, foe.craft, foe.pair, self.craft.maneuvers)
        most = best_volley(self.craft, foe.craft)
        wish = foe.priority * best_volley(self.craft, foe.craft, foe.left)
        return wish * (now / (most or 1) + 1 / (2 + foe.pair.range))

    def from_the_rocks(self, speed: int) -> float:
        """The risk of a round in the asteroids."""
        battle, craft = self.battle, self.craft
        if (dc := terrain.asteroid_dc(battle, SPEEDS[speed], self.ship.side)) is None:
            return 0
        hit = 1 - chance_to_reach(dc, craft.piloting + craft.numbers.piloting[speed])
        dice = collisions.dice(battle, self.ship.but(speed=SPEEDS[speed]))
        return hit * self.as_risk(damage.expected(dice, 1, craft.dr))

    def as_risk(self, points: float) -> float:
        """Points that it is sure to lose or to win back."""
        return points * max(1, len(self.foes)) / max(self.enemy_fire, self.ship.max_hull / 10)
