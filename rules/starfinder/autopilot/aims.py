"""What a course is for, and how a pilot would put it."""

from collections.abc import Sequence

from rules.engine.planning.candidates import Aim, Purpose
from rules.engine.state.positions import REAR
from rules.starfinder.autopilot.engagement import Engagement, Foe
from rules.starfinder.autopilot.scoring import Course
from rules.starfinder.design import Arc

_A_FAIR_SHOT = 0.25
"""The least harm that makes a turn an attack."""


class Outline:
    """What a watcher would notice of a course."""

    def __init__(self, engagement: Engagement, course: Course) -> None:
        self.e, self.course, self.wake = engagement, course, course.maneuver.wake
        self.ward, self.place = engagement.mission.ward, engagement.destination
        self._pulls = course.shooting.barrage.pulls
        self._onward = course.scores.progress > 0 or not course.maneuver.request
        self.fires = bool(self._pulls or engagement.ship.tally.fired)
        self.fire = "fire, and " if self._pulls else ""
        about = (foe for foe in engagement.foes if foe.ship.callsign == self.wake.about)
        self.foe = next(about, None) or course.shooting.foe or next(iter(engagement.foes), None)
        if self.foe:
            self._beside(self.foe)

    def _beside(self, foe: Foe) -> None:
        """The rest is known only of a ship that has a foe."""
        ship, wake, key = self.e.ship, self.wake, foe.ship.callsign
        before = ship.quadrant(foe.arc)
        self.other, self.shown = foe.ship, foe.shown
        self.mark = (self.course.shooting.foe or foe).ship
        """The one that it fires on, which need not be the one that it flies about."""
        self.side = wake.quadrant(ship, key, foe.arc)
        """Its own, toward the foe."""
        self.turns = self.side is not before
        self.gain = wake.distance(key, foe.arc, foe.distance) - foe.distance
        guns = (gun for pull in self._pulls for gun in pull.guns)
        self.bears = self.turns and any(before not in gun.arcs for gun in guns)
        """It turns for its guns' sake."""
        self.leaves = not self.bears and (
            self.gain > 0 or wake.arc(key, foe.arc) == REAR != foe.arc
        )
        self.covers = not self.bears and ship.screens.at(self.side) > ship.screens.at(before)

    def escapes(self) -> bool:
        return self.e.running and self._onward

    def stays(self) -> bool:
        there = self.place and self.e.battle.range(self.e.ship, self.place) == 1
        return bool(there) and (self._onward or not self.course.scores.progress)

    def makes_for(self) -> bool:
        return bool(self.place) and self._onward

    def waits(self) -> bool:
        return not (self.fires or self.course.maneuver.request)

    def approaches(self) -> bool:
        attacks = self.course.shooting.harm >= _A_FAIR_SHOT or self.e.ship.tally.fired
        return not self.fires or (not attacks and bool(self.gain or self.turns))

    def finds_a_weak_shield(self) -> bool:
        return bool(self.foe and 2 * self.foe.shield < self.other.full_screens.at(self.shown))


PURPOSES: Sequence[Purpose[Outline]] = (
    Purpose(Aim.ESCAPE, "Get away from {it.e.enemies[0]}", Outline.escapes),
    Purpose(Aim.OBJECTIVE, "Stay alongside {it.place}", Outline.stays),
    Purpose(Aim.OBJECTIVE, "Run down {it.place}", lambda it: it.e.quarry and it.makes_for()),
    Purpose(Aim.OBJECTIVE, "Make for {it.place}", Outline.makes_for),
    Purpose(Aim.RUN_IN, "Put boarders aboard {it.e.prey.ship}", lambda it: it.e.pod_shot(it.wake)),
    Purpose(Aim.RECOVER, "See to the ship", lambda it: not it.foe),
    # It has a foe.
    Purpose(
        Aim.OUTFLANK,
        "Fly by {it.other}, and rake its {it.foe.weakest} quadrant",
        lambda it: it.wake.passed,
    ),
    Purpose(
        Aim.HIT_AND_RUN, "{it.fire}pull away from {it.other}", lambda it: it.leaves and it.fires
    ),
    Purpose(Aim.BREAK_AWAY, "Pull away from {it.other}", lambda it: it.leaves),
    Purpose(
        Aim.BREAK_AWAY, "{it.fire}turn the {it.side} shield to {it.other}", lambda it: it.covers
    ),
    Purpose(
        Aim.BREAK_AWAY,
        "{it.fire}roll a fresh shield toward the guns",
        lambda it: it.wake.rolled and not it.bears,
    ),
    Purpose(
        Aim.DEFEND, "{it.fire}weave toward {it.other}", lambda it: it.wake.defense > 0 > it.gain
    ),
    Purpose(Aim.DEFEND, "{it.fire}jink", lambda it: it.wake.defense > 0),
    Purpose(Aim.SUPPORT, "Make ready for {it.other}", Outline.waits),
    Purpose(Aim.APPROACH, "Close on {it.other}", lambda it: it.gain and it.approaches()),
    Purpose(Aim.APPROACH, "Come about to face {it.other}", lambda it: it.turns and it.approaches()),
    Purpose(Aim.APPROACH, "Wait for {it.other}", Outline.approaches),
    # It has a fair shot.
    Purpose(Aim.GUARD, "Drive {it.other} off {it.ward}", lambda it: it.ward),
    Purpose(Aim.OUTFLANK, "Stay on {it.other}'s tail", lambda it: it.gain and it.shown is Arc.AFT),
    Purpose(Aim.STRIKE, "Bring the {it.side} guns to bear on {it.other}", lambda it: it.bears),
    Purpose(Aim.RUN_IN, "Missile run on {it.mark}", lambda it: it.course.shooting.barrage.spends),
    Purpose(Aim.STRIKE, "{it.fire}turn the {it.side} side to {it.other}", lambda it: it.turns),
    Purpose(Aim.STRIKE, "Close on {it.other}, firing", lambda it: it.gain),
    Purpose(Aim.STRIKE, "Fire on {it.other}'s weak {it.shown} shield", Outline.finds_a_weak_shield),
    Purpose(Aim.STRIKE, "Fire on {it.mark}"),
)
