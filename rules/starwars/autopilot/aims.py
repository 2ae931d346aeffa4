"""What a line of flight is for, and how a pilot would put it."""

from rules.engine.planning.candidates import Aim
from rules.starwars.autopilot import duel
from rules.starwars.autopilot.duel import Maneuver
from rules.starwars.autopilot.flying import Flight, Line
from rules.starwars.autopilot.gunnery import Volley
from rules.starwars.crew import budget
from rules.starwars.scales import POINT_BLANK

NEARLY_OUT = 34
"""In percent of its hull."""


def aim_of(flight: Flight, line: Line) -> tuple[Aim, str]:
    """With its reason, in which {} is the ship that it is about."""
    situation, start, end = flight.situation, flight.about.pair, line.end
    made = [act.command for act in line.acts if isinstance(act, Maneuver)]
    volley = next((act for act in line.acts if isinstance(act, Volley)), None)
    if duel.BREAK in made:
        return Aim.BREAK_AWAY, "Shake off {}"
    if flight.draw and duel.CLOSE in made:
        guarding = flight.about.ship is situation.mission.ward
        return (Aim.GUARD, "Stay close to {}") if guarding else (Aim.OBJECTIVE, "Make for {}")
    if situation.running and (duel.OPEN in made or end.speed > start.speed):
        return Aim.ESCAPE, "Run for it" if duel.OPEN in made else "Gain speed to get away"
    if duel.PURSUE in made:
        return Aim.OUTFLANK, "Get on {}'s tail"
    if end.tail == duel.PURSUING and (made or (volley and volley.shots[0].foe is flight.about)):
        return Aim.OUTFLANK, "Stay on {}'s tail"
    if volley and volley.defensive:
        return Aim.DEFEND, "Fire on {}, but take no chances"
    fired = bool(volley or budget.fired(situation.ship))
    at_it = not volley or volley.shots[0].foe is flight.about
    if duel.OPEN in made and fired and at_it and line.acts[-1] is not volley:
        return Aim.HIT_AND_RUN, "Hit {} and run" if volley else "Get out of {}'s reach"
    if volley and volley.shots[0].gun.scarce:
        name = situation.ship.weapons[volley.shots[0].gun.key].name.casefold()
        return Aim.RUN_IN, f"{'Torpedo' if 'torpedo' in name else 'Missile'} run on {{}}"
    if _lines_up(flight, line):
        matching = duel.SPEED in made
        return Aim.APPROACH, f"{'Match speed' if matching else 'Close in'} to get on {{}}'s tail"
    if volley:
        return _of_a_shot(flight, line, volley)
    if fired:
        return Aim.STRIKE, _readying(flight, line)
    if duel.CLOSE in made or duel.TURN in made:
        return Aim.APPROACH, "Close in on {}" if duel.CLOSE in made else "Turn to face {}"
    return Aim.DEFEND, "Keep away from {}" if duel.OPEN in made else "Let {} come, and be ready"


def _lines_up(flight: Flight, line: Line) -> bool:
    """It ends a maneuver or less from trying to pursue, and nearer to that than it began."""
    craft, about = flight.situation.craft, flight.about
    before, after = (duel.steps_to_tail(craft, pair) for pair in (about.pair, line.end))
    tailable = flight.may_pursue and about.pair.other_speed and not (line.end.tail or flight.draw)
    return bool(tailable) and after < min(before, 2) and line.end.range <= craft.pursuit_range


def _of_a_shot(flight: Flight, line: Line, volley: Volley) -> tuple[Aim, str]:
    situation, foe, first = flight.situation, volley.shots[0].foe, line.acts[0]
    if situation.hunts_the_ward(foe):
        return Aim.GUARD, f"Get {{}} off {situation.mission.ward}"
    if foe.ship.hull_at(NEARLY_OUT) and not foe.ship.shields:
        return Aim.STRIKE, "Finish off {}"
    if not isinstance(first, Maneuver) or foe is not flight.about:
        dodging = first is volley and line.end.speed > flight.about.pair.speed
        return Aim.STRIKE, "Fire on {}, then speed up to dodge" if dodging else "Fire on {}"
    return Aim.STRIKE, {
        duel.CLOSE: "Close and fire on {}",
        duel.OPEN: "Make room to fire on {}",
        duel.TURN: "Come about and fire on {}",
        duel.SPEED: "Slow down for a steady shot at {}"
        if first.amount < flight.about.pair.speed
        else "Speed up and fire on {}",
    }[first.command]


def _readying(flight: Flight, line: Line) -> str:
    """What is left of a turn once the guns have fired."""
    start, end = flight.about.pair, line.end
    if end.speed != start.speed:
        return "Speed up to dodge" if end.speed > start.speed else "Slow down for the next shot"
    if end.range < start.range:
        return "Close to point blank on {}" if end.range == POINT_BLANK else "Close in on {}"
    return "Turn to face {}"
