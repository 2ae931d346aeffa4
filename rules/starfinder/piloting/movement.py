"""Facing changes at once, and distance when the ship's turn ends."""

from collections.abc import Iterable, Mapping

from rules.engine.state.events import Fact
from rules.engine.state.positions import FRONT, REAR
from rules.engine.words import counted
from rules.starfinder.battle import StarfinderBattle, StarfinderPlay
from rules.starfinder.design import Arc
from rules.starfinder.effects import SPEED
from rules.starfinder.ship import StarfinderShip

Course = Mapping[str, int]
"""The change of distance to each opponent, by callsign."""

SIDE_SHOWN = {
    Arc.FORWARD: "its bow",
    Arc.STARBOARD: "its starboard side",
    Arc.AFT: "its stern",
    Arc.PORT: "its port side",
}
_WHERE = {
    Arc.FORWARD: "dead ahead",
    Arc.STARBOARD: "to starboard",
    Arc.AFT: "astern",
    Arc.PORT: "to port",
}
HEADWAY = {FRONT: -1, REAR: 1}
"""What a hex flown does to the distance, by the arc in which the other ship lies."""


def full_move(ship: StarfinderShip) -> int:
    return ship.speed + ship.shift(SPEED)


def half_move(ship: StarfinderShip) -> int:
    return min(full_move(ship), (ship.top_speed + ship.shift(SPEED)) // 2)


def ahead(battle: StarfinderBattle, ship: StarfinderShip, hexes: int) -> dict[str, int]:
    """Flying straight nears what is forward, leaves what is aft and passes what is abeam."""
    return {
        other.callsign: headway * hexes
        for other in battle.opponents(ship)
        if hexes and (headway := HEADWAY.get(battle.arc(ship, other)))
    }


def steer(
    play: StarfinderPlay, ship: StarfinderShip, course: Course, *, moving: bool = False
) -> None:
    planned = play.now(ship).course
    total = {key: planned.get(key, 0) + course.get(key, 0) for key in {**planned, **course}}
    tally = play.now(ship).tally
    play.change(
        ship,
        course={key: change for key, change in total.items() if change},
        tally=tally.but(moved=True) if moving or any(course.values()) else tally,
    )


def fly(play: StarfinderPlay, ship: StarfinderShip, hexes: int) -> None:
    steer(play, ship, ahead(play.battle, ship, hexes), moving=hexes > 0)


def rotate(play: StarfinderPlay, ship: StarfinderShip, quarters: int) -> None:
    """Move every opponent clockwise around the ship, which is the ship turning to port."""
    play.update(positions=play.battle.positions.rotated(ship.callsign, quarters))


def set_speed(play: StarfinderPlay, ship: StarfinderShip, speed: int) -> None:
    ship = play.now(ship)
    tally = ship.tally
    if tally.opening_speed is None:
        tally = tally.but(opening_speed=ship.speed)
    play.change(ship, speed=speed, tally=tally)


def announce(
    play: StarfinderPlay,
    ship: StarfinderShip,
    deed: str,
    target: StarfinderShip | None = None,
    *,
    turned: bool = False,
    toward: str = "",
) -> None:
    """Headline a maneuver with what it does about its target, or else the nearest opponent.

    A maneuver made `toward` its target gives the word that joins the two: closes "on".
    """
    battle, ship = play.battle, play.now(ship)
    if not (contacts := battle.contacts(ship)):
        play.deed(deed)
        return
    course, main = ship.course, target or contacts[0]
    change = _change(battle, ship, course, main)
    hexes = counted(battle.range_after(ship, main, course.get(main.callsign, 0)), "hex")
    if turned:
        template = f"{deed}, showing {{target}} {SIDE_SHOWN[battle.quadrant(ship, main)]}"
        where = _WHERE[battle.quadrant(ship, main)] + f" at {hexes}" * bool(change)
        phrases = {"deed": f"{deed} to put {{target}} {where}"}
    elif toward:
        template, ending = f"{deed} {toward} {{target}}", f" to {hexes}" * bool(change)
        phrases = {"deed": template + ending, "brief": deed + ending}
    else:
        template, phrases = (
            deed,
            {"deed": deed + f" ({hexes} from {{target}})" * bool(change)},
        )
    if change and (turned or toward):
        template += f": {change} at end of turn"
    elif change:
        template += f", and will end the turn {hexes} from {{target}}"
    play.deed(template, None, "", target=main, unaimed=not (turned or toward or change), **phrases)
    rest = [other for other in contacts if other.id != main.id]
    if others := play.worded and _changes(battle, ship, course, rest):
        play.tell(
            Fact.POSITION, "Other distances: {others}.", others=others, routine=not ship.people
        )


def forecast_ahead(battle: StarfinderBattle, ship: StarfinderShip, hexes: int) -> str:
    return forecast(battle, ship, ahead(battle, ship, hexes))


def forecast(battle: StarfinderBattle, ship: StarfinderShip, course: Course) -> str:
    """What a course would do to its distances."""
    changes = _changes(battle, ship, course, battle.contacts(ship))
    return f"Distance to {changes}" if changes else "No distance changes"


def complete(play: StarfinderPlay, ship: StarfinderShip) -> None:
    """Make the change of distance that has been waiting for the end of the turn."""
    ship = play.now(ship)
    if not ship.course:
        return
    battle = play.battle
    if changes := play.worded and _changes(battle, ship, ship.course, battle.contacts(ship)):
        template = "{ship} moves: distance to {changes}."
        play.tell(Fact.POSITION, template, ship=ship, routine=True, changes=changes)
    opponents = {other.callsign for other in battle.opponents(ship)}
    displace(play, ship, {key: change for key, change in ship.course.items() if key in opponents})
    play.change(ship, course={})


def displace(play: StarfinderPlay, ship: StarfinderShip, course: Course) -> None:
    """Move a ship toward or away from others at once, and so from their missiles."""
    battle, positions = play.battle, play.battle.positions
    gains = {}
    for key, change in course.items():
        other = battle.ships[key]
        after = battle.range_after(ship, other, change)
        if gain := after - battle.range(ship, other):
            positions, gains[key] = positions.placed(ship.callsign, key, after), gain
    missiles = tuple(
        missile.but(gap=max(1, missile.gap + gains[missile.firer]))
        if missile.target == ship.callsign and missile.firer in gains
        else missile
        for missile in battle.missiles
    )
    play.update(positions=positions, missiles=missiles)


def drift(play: StarfinderPlay, ship: StarfinderShip) -> None:
    """A disabled ship flies on at half speed."""
    if not play.battle.beam_on(ship):
        fly(play, ship, ship.half_speed)
        complete(play, ship)


def _change(
    battle: StarfinderBattle, ship: StarfinderShip, course: Course, other: StarfinderShip
) -> str:
    if other.callsign not in course:
        return ""
    now, then = battle.range(ship, other), battle.range_after(ship, other, course[other.callsign])
    return f"{now} → {then}" if then != now else ""


def _changes(
    battle: StarfinderBattle, ship: StarfinderShip, course: Course, others: Iterable[StarfinderShip]
) -> str:
    return ", ".join(
        f"{o} {change}" for o in others if (change := _change(battle, ship, course, o))
    )
