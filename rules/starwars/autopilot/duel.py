"""Two ships by themselves: what either can do from where it is, and what the other then will."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.engine.actions.checks import chance_to_reach
from rules.engine.state.positions import FRONT, REAR
from rules.starwars.autopilot.craft import Craft, best_volley, volley
from rules.starwars.battle import StarWarsBattle
from rules.starwars.piloting.contests import EDGE, chance_to_win
from rules.starwars.piloting.formation import LEFT_TURN, REVERSAL, RIGHT_TURN, after_turning
from rules.starwars.piloting.standing_orders import range_wanted
from rules.starwars.scales import POINT_BLANK, SENSOR, SPEEDS
from rules.starwars.ship import RangeOrders, StarWarsShip

CLOSE, OPEN, TURN, SPEED, PURSUE, BREAK = (
    f"fly {name}" for name in ("close", "open", "turn", "speed", "pursue", "break")
)
STOPPED, DOCKING, *_, RAMMING = range(len(SPEEDS))
PURSUED, PURSUING = -1, 1
GONE = SENSOR + 1
"""The range of a ship that has escaped."""

_TAIL_WORTH = 1.2
"""The turns of fire that a pursuer is spared after the next, if its quarry has no guns astern."""
_SHAKEN_COST, _SPIN_COST = 0.2, 1.0
"""In turns of fire."""


class Pair(NamedTuple):
    """How one ship stands to another. Speeds are indexes."""

    range: int
    arc: int
    other_arc: int
    speed: int
    other_speed: int
    tail: int
    wanted: RangeOrders
    other_wanted: RangeOrders

    @classmethod
    def of(cls, battle: StarWarsBattle, ship: StarWarsShip, other: StarWarsShip) -> "Pair":
        lead = battle.lead(other)
        pursued = lead.quarry and battle.lead(battle.ships[lead.quarry]).callsign == ship.callsign
        return cls(
            *battle.positions.between(ship.callsign, other.callsign),
            SPEEDS.index(ship.speed),
            STOPPED if other.is_object else SPEEDS.index(other.speed),
            PURSUED if pursued else int(ship.quarry == other.callsign),
            range_wanted(ship, other),
            RangeOrders.ALLOW if ship.hidden else range_wanted(lead, ship),
        )

    def reversed(self) -> "Pair":
        """As the other ship has it."""
        distance, arc, other_arc, speed, other_speed, tail, wanted, other_wanted = self
        return Pair(distance, other_arc, arc, other_speed, speed, -tail, other_wanted, wanted)

    def turned(self, quarters: int) -> "Pair":
        """A pursuer stays astern, and a quarry is given up."""
        if self.tail == PURSUED or not quarters:
            return self
        return self._replace(arc=after_turning(self.arc, quarters), tail=0)


class Maneuver(NamedTuple):
    command: str
    amount: int
    """The quarters of a turn, or the new speed."""
    chance: float
    success: Pair
    failure: Pair
    mishap: float = 0
    """What is to be feared from failing it badly, in turns of fire."""


def aim_bonus(craft: Craft, other: Craft, pair: Pair) -> int:
    """What the two speeds come to on an attack."""
    evasive = not (pair.tail == PURSUING or other.is_object)
    return craft.numbers.attacks[pair.speed] - craft.numbers.defense[pair.other_speed] * evasive


def _piloting(craft: Craft, speed: int) -> int:
    return craft.piloting + craft.numbers.piloting[speed]


def _against_a_dc(
    craft: Craft, pair: Pair, command: str, amount: int, dc: int, success: Pair
) -> Maneuver:
    if not dc:
        return Maneuver(command, amount, 1, success, pair)
    bonus, numbers = _piloting(craft, pair.speed), craft.numbers
    shaken = 1 - chance_to_reach(dc - numbers.shaken_margin + 1, bonus)
    spun = 1 - chance_to_reach(dc - numbers.control_margin + 1, bonus)
    mishap = _SHAKEN_COST * shaken + _SPIN_COST * spun
    return Maneuver(command, amount, chance_to_reach(dc, bonus), success, pair, mishap)


@lru_cache(maxsize=512)
def maneuvers(craft: Craft, other: Craft, pair: Pair) -> tuple[Maneuver, ...]:
    """Those that change how it lies to the other ship. It turns only to bring more guns to bear."""
    if pair.range == GONE:
        return ()
    if pair.speed == STOPPED:
        return (*_speeds(craft, pair, DOCKING), *_turns(craft, other, pair))
    lead = _piloting(craft, pair.speed) - _piloting(other, pair.other_speed)
    contests = (*_ranging(craft, pair, lead), *_tailing(craft, other, pair, lead))
    return (*contests, *_turns(craft, other, pair))


@lru_cache(maxsize=1024)
def changes_of_speed(craft: Craft, pair: Pair) -> tuple[Maneuver, ...]:
    """One step either way, or two to match another's speed or to lose a pursuer."""
    if pair.speed == STOPPED or pair.range == GONE:
        return ()
    speeds = [pair.speed - 1, pair.speed + 1]
    if pair.tail == PURSUED:
        speeds += pair.speed - 2, pair.speed + 2
    elif abs(pair.other_speed - pair.speed) == 2 and pair.range <= craft.pursuit_range:
        speeds.append(pair.other_speed)
    return tuple(_speeds(craft, pair, *speeds))


def _speeds(craft: Craft, pair: Pair, *speeds: int) -> Iterator[Maneuver]:
    for speed in speeds:
        if STOPPED < speed <= max(craft.top_speed, pair.speed - 1):
            dc = craft.numbers.speed_dcs[abs(speed - pair.speed)]
            yield _against_a_dc(craft, pair, SPEED, speed, dc, pair._replace(speed=speed))


def _ranging(craft: Craft, pair: Pair, lead: int) -> Iterator[Maneuver]:
    stride = 1 + (pair.speed == RAMMING)
    faster = (pair.speed > pair.other_speed) - (pair.speed < pair.other_speed)
    farther = GONE if pair.range == SENSOR else min(SENSOR, pair.range + stride)
    for command, wanted, opposite, distance in (
        (CLOSE, RangeOrders.CLOSE, RangeOrders.OPEN, max(POINT_BLANK, pair.range - stride)),
        (OPEN, RangeOrders.OPEN, RangeOrders.CLOSE, farther),
    ):
        if distance != pair.range:
            resisted = pair.other_speed and pair.other_wanted in (opposite, RangeOrders.KEEP)
            tried = pair._replace(wanted=wanted) if craft.on_auto else pair
            tail = min(pair.tail, 0) if command == OPEN else pair.tail
            chance = chance_to_win(lead + EDGE * faster) if resisted else 1
            yield Maneuver(command, 0, chance, tried._replace(range=distance, tail=tail), tried)


def steps_to_tail(craft: Craft, pair: Pair) -> int:
    """The maneuvers that it needs before it may try to pursue."""
    distance = max(0, pair.range - craft.pursuit_range)
    return distance + abs(pair.speed - pair.other_speed) + (pair.arc != FRONT)


def _tailing(craft: Craft, other: Craft, pair: Pair, lead: int) -> Iterator[Maneuver]:
    if pair.tail == PURSUED:
        chance = chance_to_win(lead + EDGE * (abs(pair.speed - pair.other_speed) - 1))
        yield Maneuver(BREAK, 0, chance, pair._replace(tail=0), pair)
    elif not (pair.tail or other.is_object or steps_to_tail(craft, pair)):
        tried = pair._replace(wanted=RangeOrders.CLOSE) if craft.on_auto else pair
        behind = tried._replace(other_arc=REAR, tail=PURSUING)
        aware = not (other.surprised or craft.hidden)
        yield Maneuver(PURSUE, 0, chance_to_win(lead - EDGE * aware), behind, tried)


def _turns(craft: Craft, other: Craft, pair: Pair) -> Iterator[Maneuver]:
    """Where a reversal is best, so is a turn that goes half of the way."""
    best = 0 if pair.tail else _best_turn(craft, other, pair.range, pair.arc)
    if best == REVERSAL:
        yield _against_a_dc(craft, pair, TURN, best, craft.numbers.reverse_dc, pair.turned(best))
        best = LEFT_TURN
    if best:
        yield _against_a_dc(craft, pair, TURN, best, craft.numbers.turn_dc, pair.turned(best))


@lru_cache(maxsize=1024)
def _best_turn(craft: Craft, other: Craft, distance: int, arc: int) -> int:
    def guns_bearing(quarters: int) -> float:
        then = after_turning(arc, quarters)
        here = volley(craft, other, (distance, then), 0)
        return here + _most_in_arc(craft, other, then) + (then == FRONT) / 100

    return max((0, LEFT_TURN, RIGHT_TURN, REVERSAL), key=guns_bearing)


@lru_cache(maxsize=1024)
def _most_in_arc(craft: Craft, other: Craft, arc: int) -> float:
    return max(volley(craft, other, (distance, arc), 0) for distance in range(SENSOR))


@lru_cache(maxsize=2048)
def firepower(craft: Craft, other: Craft, pair: Pair, spare: int) -> float:
    """The most damage that it can expect to do with so many maneuvers before it fires."""
    most = volley(craft, other, (pair.range, pair.arc), aim_bonus(craft, other, pair))
    for maneuver in maneuvers(craft, other, pair) if spare and craft.guns else ():
        most = max(most, _firepower_after(craft, other, maneuver, spare - 1))
    return most


def _firepower_after(craft: Craft, other: Craft, maneuver: Maneuver, spare: int) -> float:
    won = firepower(craft, other, maneuver.success, spare)
    lost = firepower(craft, other, maneuver.failure, spare) if maneuver.chance < 1 else won
    return lost + maneuver.chance * (won - lost)


@lru_cache(maxsize=2048)
def maneuvers_to_bear(craft: Craft, cell: tuple[int, int]) -> int:
    """How many it takes to have a shot, if all go well."""
    cells = {cell for gun in craft.guns for cell in gun.cells}
    turns = (0, 1, 2, 1)
    return min((abs(d - cell[0]) + turns[arc - cell[1]] for d, arc in cells), default=0)


def _tail_worth(craft: Craft, other: Craft, pair: Pair) -> float:
    if not pair.tail:
        return 0
    quarry, pursuer = (other, craft) if pair.tail == PURSUING else (craft, other)
    most = best_volley(quarry, pursuer)
    blind = 1 - _most_in_arc(quarry, pursuer, REAR) / most if most else 0
    return pair.tail * _TAIL_WORTH * blind


class Riposte(NamedTuple):
    """The other ship's next turn."""

    damage: float
    comeback: float
    """The damage that can be expected of the turn after it."""
    tail: float
    """What it is worth by then to be pursuing, or less than none to be pursued."""


@lru_cache(maxsize=2048)
def reply(craft: Craft, other: Craft, pair: Pair) -> Riposte:
    """The other ship is taken to fire, and to make the one maneuver that serves it best."""

    def left(theirs: Pair) -> tuple[float, float]:
        ours = theirs.reversed()
        return firepower(craft, other, ours, craft.maneuvers), _tail_worth(craft, other, ours)

    theirs = pair.reversed()
    replies = [Riposte(firepower(other, craft, theirs, 0), *left(theirs))]
    for maneuver in maneuvers(other, craft, theirs) if other.maneuvers else ():
        dealt = _firepower_after(other, craft, maneuver, other.maneuvers - 1)
        outcomes = zip(left(maneuver.success), left(maneuver.failure), strict=True)
        after = (lost + maneuver.chance * (won - lost) for won, lost in outcomes)
        replies.append(Riposte(max(dealt, replies[0].damage), *after))
    its_best, own_best = best_volley(other, craft) or 1, best_volley(craft, other) or 1
    return max(replies, key=lambda r: r.damage / its_best - r.comeback / own_best / 2 - r.tail)
