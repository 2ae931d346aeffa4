"""What the GM can set on a ship."""

from collections.abc import Mapping
from functools import partial

from rules.engine.actions.stats import MOST_POINTS, Stat, printed_number, redesign, ship_field
from rules.engine.errors import Malformed
from rules.engine.state.names import find_ship, fold, match, member_of, whole_number, yes_or_no
from rules.engine.state.ship import Status
from rules.starfinder.battle import HOUSE, StarfinderBattle, StarfinderPlay
from rules.starfinder.boarding import stats as boarding
from rules.starfinder.crew import skills
from rules.starfinder.crew.remaining import CORE_SEATS
from rules.starfinder.design import Arc, Role, Shields, read_tier
from rules.starfinder.piloting import chase
from rules.starfinder.piloting.approach import passive_sensor_range
from rules.starfinder.ship import FireOrders, StarfinderShip
from rules.starfinder.systems import Condition, Fault, System
from rules.starfinder.weapons import damage

_CONDITIONS = {condition.word: condition.word for condition in Condition}


def _speed(play: StarfinderPlay, ship: StarfinderShip, typed: str) -> None:
    speed = whole_number(typed, "Its speed, up to its max-speed,", 0, ship.top_speed)
    play.change(ship, speed=speed, tally=ship.tally.but(opening_speed=None))


def _hull(play: StarfinderPlay, ship: StarfinderShip, typed: str) -> None:
    hull = whole_number(typed, "Its hull, up to its max-hull,", -MOST_POINTS, ship.max_hull)
    away = ship.status in (Status.CAPTURED, Status.ESCAPED)
    status = ship.status if away else damage.defeat(ship, hull) or Status.ACTIVE
    play.change(ship, hull=hull, status=status)


def _defense(field: str, play: StarfinderPlay, ship: StarfinderShip, typed: str) -> None:
    """The present value, whatever the pilot and any stunts add to the printed one."""
    added = getattr(ship, field) - getattr(ship.design, field)
    present = whole_number(typed, field.upper(), max(0, added - 99), min(99, 99 + added))
    redesign(play, ship, **{field: present - added})


def _tier(play: StarfinderPlay, ship: StarfinderShip, typed: str) -> None:
    try:
        tier = read_tier(typed.strip())
    except ValueError as error:
        raise Malformed(str(error)) from None
    redesign(play, ship, tier=tier)


def _points(typed: str) -> int:
    return whole_number(typed, "Shield points", 0, MOST_POINTS)


def _quadrants(now: Shields, typed: str, *, times: int = 1) -> Shields:
    """One number, so many `times` over, is shared among the four."""
    words = typed.replace("/", " ").split()
    if len(words) == 1:
        return Shields.shared(times * _points(typed))
    if len(words) == 2:
        arc = member_of(Arc, words[0], "arc").value
        return now.but(**{arc: _points(words[1])})
    if len(words) == len(Arc):
        return Shields(**dict(zip(Arc, map(_points, words), strict=True)))
    raise Malformed("Give a total (40), one arc (port 5), or all four from the bow (9/8/7/6).")


def _shields(play: StarfinderPlay, ship: StarfinderShip, typed: str) -> None:
    play.change(ship, **ship.with_screens(_quadrants(ship.screens, typed)))


def _shield(arc: Arc, play: StarfinderPlay, ship: StarfinderShip, typed: str) -> None:
    play.change(ship, **ship.with_screens(ship.screens.but(**{arc.value: _points(typed)})))


def _deflectors(play: StarfinderPlay, ship: StarfinderShip, typed: str) -> None:
    """A ship without them is fitted with them, in place of its shields."""
    values = _quadrants(ship.deflectors, typed, times=len(Arc))
    best = whole_number(str(max(values.points)), "A defense value", 0, 999)
    if best > ship.design.deflector.value:
        redesign(play, ship, deflector=ship.design.deflector.but(value=best), shields=Shields())
        play.change(ship, shields=Shields())
    play.change(ship, deflectors=values)


def _armor(play: StarfinderPlay, ship: StarfinderShip, typed: str) -> None:
    armor, full = _quadrants(ship.ablative_armor, typed), ship.design.ablative_armor
    most = Shields(**{arc: max(armor.at(arc), full.at(arc)) for arc in Arc})
    redesign(play, ship, ablative_armor=most)
    play.change(ship, ablative_armor=armor)


def _fortified_hull(play: StarfinderPlay, ship: StarfinderShip, typed: str) -> None:
    plain = max(1, ship.design.ct - ship.design.fortified_hull)
    added = whole_number(typed, "A fortified hull", 0, min(999, MOST_POINTS - plain))
    redesign(play, ship, fortified_hull=added, ct=plain + added)


def _condition(system: System, play: StarfinderPlay, ship: StarfinderShip, typed: str) -> None:
    faults = {key: fault for key, fault in ship.faults.items() if key is not system}
    if severity := Condition[match(typed, _CONDITIONS, "condition").upper()]:
        faults[system] = Fault(severity=severity)
    play.change(ship, faults=faults)


def _resolve(play: StarfinderPlay, ship: StarfinderShip, typed: str) -> None:
    left = whole_number(typed, "Resolve Points", 0, 99)
    spent = {skills.pool_of(m): skills.full_resolve(ship, m) - left for m in ship.crew}
    play.change(ship, resolve_spent={pool: points for pool, points in spent.items() if points})


def _typed_resolve(battle: StarfinderBattle, ship: StarfinderShip) -> str:
    """That of the crew's shared pool. A character's own points come and go with them."""
    sharing = (m for m in ship.crew if skills.pool_of(m) == skills.SHARED_POOL)
    return next((str(skills.resolve_left(ship, member)) for member in sharing), "")


def _crew(play: StarfinderPlay, ship: StarfinderShip, typed: str) -> None:
    """A ship keeps its pilot, for some weapons call for that seat's check."""
    word = typed.strip().casefold()
    if word == "full":
        hands = {role: 1 for role in CORE_SEATS if not ship.seated(role)}
    elif word == "none":
        hands = {role: 0 for role in Role if role is not Role.PILOT}
    else:
        hands = dict(_seat_and_number(entry.strip()) for entry in word.split(","))
    play.change(ship, hands={**ship.hands, **hands})


def _seat_and_number(typed: str) -> tuple[Role, int]:
    seat, _, number = typed.rpartition(" ") if typed[-1:].isdigit() else (typed, "", "1")
    role = member_of(Role, seat, "seat")
    return role, whole_number(number, "The NPCs in that seat", int(role is Role.PILOT), 12)


def _typed_crew(battle: StarfinderBattle, ship: StarfinderShip) -> str:
    return ", ".join(f"{role} {number}" for role, number in ship.hands.items())


def _automated(play: StarfinderPlay, ship: StarfinderShip, typed: str) -> None:
    if orders := next((each for each in FireOrders if each.startswith(fold(typed) or "?")), None):
        play.change(ship, automated=orders)
    else:
        play.change(ship, uncrewed=yes_or_no(typed))


def _contact(play: StarfinderPlay, ship: StarfinderShip, typed: str) -> None:
    in_space = match(typed, {"space": "space", "atmosphere": "atmosphere"}, "place") == "space"
    distance = (
        passive_sensor_range(play.battle, ship)
        if in_space
        else HOUSE(play.battle, "atmosphere-distance")
    )
    for other in play.battle.opponents(ship):
        play.place(ship, other, distance)


def _chase(play: StarfinderPlay, ship: StarfinderShip, typed: str) -> None:
    word, chases = typed.strip().casefold(), play.battle.chases_of(ship)
    if word in ("none", "lost"):
        if not chases:
            raise Malformed(f"{ship} is not in a chase. To start one, name its quarry.")
        chase.end(play, chases)
        for ended in chases if word == "lost" else ():
            play.change(play.battle.ships[ended.quarry], status=Status.ESCAPED)
        return
    quarry = play.battle.ships[find_ship(play.battle, typed, "quarry").callsign]
    if quarry.side == ship.side or not all(s.takes_turns and not s.hidden for s in (ship, quarry)):
        raise Malformed("A chase is between two opponents that are active and not hidden.")
    if not play.battle.round:
        chase.line_up(play, ship, quarry)
    chase.begin(play, ship, quarry)


def _all_four(quadrants: Shields) -> str:
    return "/".join(map(str, quadrants.points))


def _severity(system: System, battle: StarfinderBattle, ship: StarfinderShip) -> str:
    fault = ship.faults.get(system)
    return Condition(fault.severity - fault.patched if fault else 0).word


def _quarry(battle: StarfinderBattle, ship: StarfinderShip) -> str:
    return next((c.quarry for c in battle.chases if c.pursuer == ship.callsign), "none")


STATS: Mapping[str, Stat[StarfinderBattle, StarfinderShip]] = {
    "speed": Stat("Its present speed, in hexes", _speed, typed=lambda _, ship: str(ship.speed)),
    "hull": Stat(
        "Its Hull Points; 0 or less disables it", _hull, typed=lambda _, ship: str(ship.hull)
    ),
    "shields": Stat(
        "A total (40), one arc (port 5) or all four (9/8/7/6)",
        _shields,
        typed=lambda _, ship: _all_four(ship.screens),
    ),
    **{f"{arc}-shield": Stat("Its points", partial(_shield, arc)) for arc in Arc},
    "deflectors": Stat("Each one's defense value (5), one arc (port 5) or all four", _deflectors),
    "ablative-armor": Stat(
        "A total (40), one arc (port 5) or all four (9/8/7/6)",
        _armor,
        typed=lambda _, ship: _all_four(ship.ablative_armor),
    ),
    "ac": Stat("Its present Armor Class", partial(_defense, "ac")),
    "tl": Stat("Its present Target Lock", partial(_defense, "tl")),
    "resolve": Stat("The Resolve Points left to everyone aboard", _resolve, typed=_typed_resolve),
    **{
        system.value: Stat(
            ", ".join(_CONDITIONS), partial(_condition, system), typed=partial(_severity, system)
        )
        for system in System
    },
    "crew": Stat(
        "Its NPCs: full, none, or by seat (engineer 2, gunner 1)", _crew, typed=_typed_crew
    ),
    "automated": Stat(
        "yes, no: it has no crew to taunt or to harm. fire, hold: as automated-weapons",
        _automated,
        private=True,
        typed=lambda _, ship: "yes" if ship.uncrewed else "no",
    ),
    "automated-weapons": ship_field(
        "automated",
        "Their standing order: fire or hold",
        lambda typed: member_of(FireOrders, typed, "order"),
        private=True,
    ),
    "contact": Stat("space, atmosphere: it defends, and sets every distance", _contact),
    "chase": Stat("The ship that it chases; none; or lost, for an escape", _chase, typed=_quarry),
    "max-speed": printed_number("speed", "Its maximum speed", 0, 99),
    "max-hull": printed_number("hp", "Its full Hull Points", 1, MOST_POINTS),
    "dt": printed_number("dt", "Its Damage Threshold", 0, 999),
    "ct": printed_number("ct", "Its Critical Threshold", 1, MOST_POINTS),
    "fortified-hull": Stat("What it adds to the Critical Threshold", _fortified_hull),
    "reinforced-bulkheads": printed_number("fortification", "Their percent", 0, 100),
    "pcu": printed_number("pcu", "Its power core's output", 0, MOST_POINTS),
    "sensor-range": printed_number("sensor_range", "Its sensors' range, in hexes", 0, 99),
    "countermeasures": printed_number("countermeasures", "What it adds to science DCs", -99, 99),
    "computer-nodes": printed_number("computer_nodes", "The checks its computer helps", 0, 20),
    "tier": Stat("1/4, 1/3, 1/2, or 1 to 20", _tier),
    **boarding.STATS,
}
