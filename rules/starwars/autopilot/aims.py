"""What a course is for, and how a pilot would put it."""

from collections.abc import Sequence

from rules.engine.planning.candidates import Aim, Purpose
from rules.starwars.autopilot.duel import (
    BREAK,
    CLOSE,
    OPEN,
    PURSUE,
    PURSUING,
    SPEED,
    TURN,
    Maneuver,
    steps_to_tail,
)
from rules.starwars.autopilot.flying import Course, Flight
from rules.starwars.autopilot.gunnery import Barrage
from rules.starwars.crew import budget
from rules.starwars.scales import POINT_BLANK

NEARLY_OUT = 34
"""In percent of its hull."""


class Outline:
    """What a watcher would notice of a course."""

    def __init__(self, flight: Flight, course: Course) -> None:
        self._flight, self._acts, self.end = flight, course.acts, course.end
        situation, start = flight.situation, flight.about.pair
        self.running, self.ward, self.bound = situation.running, situation.mission.ward, flight.draw
        self.made = [act.command for act in course.acts if isinstance(act, Maneuver)]
        self.barrage = next((act for act in course.acts if isinstance(act, Barrage)), None)
        self.fired = self.barrage or budget.fired(situation.ship)
        self._mark = self.barrage.pulls[0].foe if self.barrage else flight.about
        self.other, self.mark = flight.about.ship, self._mark.ship
        """The ship that it flies about, and the one that it fires on."""
        self.faster, self.nearer = self.end.speed - start.speed, start.range - self.end.range

    def makes_for(self) -> bool:
        return bool(self.bound) and CLOSE in self.made

    def tails(self) -> bool:
        at_it = self.barrage and self.mark is self.other
        return self.end.tail == PURSUING and bool(self.made or at_it)

    def hits_and_runs(self) -> bool:
        leaves = OPEN in self.made and self._acts[-1] is not self.barrage
        return leaves and bool(self.fired) and self.mark is self.other

    def lines_up(self) -> bool:
        """It ends a maneuver or less from trying to pursue, and nearer to that than it began."""
        flight, end = self._flight, self.end
        craft, start = flight.situation.craft, flight.about.pair
        if end.tail or self.bound or not (flight.may_pursue and start.other_speed):
            return False
        near = end.range <= craft.pursuit_range
        return near and steps_to_tail(craft, end) < min(steps_to_tail(craft, start), 2)

    @property
    def munition(self) -> str:
        """What it fires, if that can run out."""
        if not (self.barrage and (gun := self.barrage.pulls[0].gun).scarce):
            return ""
        name = self._flight.situation.ship.weapons[gun.key].name
        return "torpedo" if "torpedo" in name.casefold() else "missile"

    def guards(self) -> bool:
        return bool(self.barrage) and self._flight.situation.hunts_the_ward(self._mark)

    def finishes(self) -> bool:
        return bool(self.barrage) and self.mark.hull_at(NEARLY_OUT) and not self.mark.shields

    def fires_after(self, command: str) -> bool:
        sets_up = self.barrage and isinstance(self._acts[0], Maneuver) and self.mark is self.other
        return bool(sets_up) and self.made[0] == command

    def dodges(self) -> bool:
        return self.faster > 0 and self._acts[0] is self.barrage


PURPOSES: Sequence[Purpose[Outline]] = (
    Purpose(Aim.BREAK_AWAY, "Shake off {it.other}", lambda it: BREAK in it.made),
    Purpose(
        Aim.GUARD, "Stay close to {it.ward}", lambda it: it.makes_for() and it.other is it.ward
    ),
    Purpose(Aim.OBJECTIVE, "Make for {it.other}", Outline.makes_for),
    Purpose(Aim.ESCAPE, "Run for it", lambda it: it.running and OPEN in it.made),
    Purpose(Aim.ESCAPE, "Gain speed to get away", lambda it: it.running and it.faster > 0),
    Purpose(Aim.OUTFLANK, "Get on {it.other}'s tail", lambda it: PURSUE in it.made),
    Purpose(Aim.OUTFLANK, "Stay on {it.other}'s tail", Outline.tails),
    Purpose(
        Aim.DEFEND,
        "Fire on {it.mark}, but take no chances",
        lambda it: it.barrage and it.barrage.defensive,
    ),
    Purpose(
        Aim.HIT_AND_RUN, "Hit {it.other} and run", lambda it: it.barrage and it.hits_and_runs()
    ),
    Purpose(Aim.HIT_AND_RUN, "Get out of {it.other}'s reach", Outline.hits_and_runs),
    Purpose(Aim.RUN_IN, "{it.munition} run on {it.mark}", lambda it: it.munition),
    Purpose(
        Aim.APPROACH,
        "Match speed to get on {it.other}'s tail",
        lambda it: SPEED in it.made and it.lines_up(),
    ),
    Purpose(Aim.APPROACH, "Close in to get on {it.other}'s tail", Outline.lines_up),
    # It has a shot.
    Purpose(Aim.GUARD, "Get {it.mark} off {it.ward}", Outline.guards),
    Purpose(Aim.STRIKE, "Finish off {it.mark}", Outline.finishes),
    Purpose(Aim.STRIKE, "Close and fire on {it.mark}", lambda it: it.fires_after(CLOSE)),
    Purpose(Aim.STRIKE, "Make room to fire on {it.mark}", lambda it: it.fires_after(OPEN)),
    Purpose(Aim.STRIKE, "Come about and fire on {it.mark}", lambda it: it.fires_after(TURN)),
    Purpose(
        Aim.STRIKE,
        "Slow down for a steady shot at {it.mark}",
        lambda it: it.faster < 0 and it.fires_after(SPEED),
    ),
    Purpose(Aim.STRIKE, "Speed up and fire on {it.mark}", lambda it: it.fires_after(SPEED)),
    Purpose(Aim.STRIKE, "Fire on {it.mark}, then speed up to dodge", Outline.dodges),
    Purpose(Aim.STRIKE, "Fire on {it.mark}", lambda it: it.barrage),
    # It has fired already.
    Purpose(Aim.STRIKE, "Speed up to dodge", lambda it: it.fired and it.faster > 0),
    Purpose(Aim.STRIKE, "Slow down for the next shot", lambda it: it.fired and it.faster),
    Purpose(
        Aim.STRIKE,
        "Close to point blank on {it.other}",
        lambda it: it.fired and it.nearer > 0 and it.end.range == POINT_BLANK,
    ),
    Purpose(Aim.STRIKE, "Close in on {it.other}", lambda it: it.fired and it.nearer > 0),
    Purpose(Aim.STRIKE, "Turn to face {it.other}", lambda it: it.fired),
    # It has no shot.
    Purpose(Aim.APPROACH, "Close in on {it.other}", lambda it: CLOSE in it.made),
    Purpose(Aim.APPROACH, "Turn to face {it.other}", lambda it: TURN in it.made),
    Purpose(Aim.DEFEND, "Keep away from {it.other}", lambda it: OPEN in it.made),
    Purpose(Aim.DEFEND, "Let {it.other} come, and be ready"),
)
