"""The turns that a crew could take: the best course for each aim, with its reason."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from rules.engine.planning.candidates import Aim, Candidate
from rules.engine.planning.mission import Mission
from rules.engine.state.crew import Part
from rules.engine.state.positions import REAR
from rules.starfinder.autopilot import boarding
from rules.starfinder.autopilot.crewing import Crew
from rules.starfinder.autopilot.engagement import Engagement, Foe
from rules.starfinder.autopilot.maneuvers import STAY, Helm
from rules.starfinder.autopilot.scoring import Course, Scorer
from rules.starfinder.battle import StarfinderAction, StarfinderBattle
from rules.starfinder.crew import remaining
from rules.starfinder.design import Arc, Role
from rules.starfinder.ship import StarfinderShip

_A_FAIR_SHOT = 0.25
"""The least harm that makes a turn an attack."""
_ALIKE = {"helm evade": "helm hold"}
"""To a watcher, both are flying on."""


class Aimed(NamedTuple):
    worth: float
    aim: Aim
    target: str
    reason: str
    course: Course


def candidates(
    actions: Mapping[str, StarfinderAction],
    battle: StarfinderBattle,
    ship: StarfinderShip,
    part: Part,
    mission: Mission[StarfinderShip],
) -> list[Candidate]:
    if not remaining.left(battle, ship, part):
        return []
    engagement = Engagement(battle, ship, part, mission)
    scorer = Scorer(engagement)
    crew = Crew(actions, engagement, scorer)
    return [
        *crew.docking(),
        *crew.help_for_the_objective(),
        *(
            Candidate(aim, target, reason, course.scores, partial(crew.steps, course))
            for _, aim, target, reason, course in best_courses(engagement, scorer)
        ),
    ]


def best_courses(e: Engagement, scorer: Scorer) -> list[Aimed]:
    """One for each aim, and the best of them first."""
    best: dict[Aim, Aimed] = {}
    for course in _courses(e, scorer):
        foe = _foe_of(e, course)
        aim, reason = _purpose(e, course, foe)
        worth = e.weights.worth(aim, course.scores)
        if aim not in best or worth > best[aim].worth:
            about = e.destination if aim is Aim.OBJECTIVE else foe.ship if foe else None
            best[aim] = Aimed(worth, aim, about.callsign if about else "", reason, course)
    return sorted(best.values(), key=lambda each: -each.worth)


def _courses(e: Engagement, scorer: Scorer) -> Iterator[Course]:
    others = e.enemies[:2] if e.running else [foe.ship for foe in e.foes]
    others = [e.destination] if e.destination else others
    if not (others and e.waiting(Role.PILOT)):
        yield scorer.course(STAY)
        return
    last = {_ALIKE.get(made.action, made.action) for made in e.ship.last_turn}
    dull = 0 if e.running or e.destination else e.weights.restlessness / e.weights.position
    for maneuver in Helm(e.battle, e.ship).maneuvers(others, sparing=e.weights.sparing):
        course = scorer.course(maneuver)
        if dull and _ALIKE.get(maneuver.command, maneuver.command) in last:
            scores = course.scores
            course = course._replace(scores=scores._replace(position=scores.position - dull))
        yield course


def _foe_of(e: Engagement, course: Course) -> Foe | None:
    about = (foe for foe in e.foes if foe.ship.callsign == course.maneuver.wake.about)
    return next(about, None) or course.shooting.foe or next(iter(e.foes), None)


def _purpose(e: Engagement, course: Course, foe: Foe | None) -> tuple[Aim, str]:
    progress = course.scores.progress
    if e.running and (progress > 0 or not course.maneuver.request):
        return Aim.ESCAPE, f"Get away from {e.enemies[0]}"
    if place := e.destination:
        there = e.battle.range(e.ship, place) == 1
        if progress > 0 or not course.maneuver.request or (there and progress == 0):
            verb = "Stay alongside" if there else "Run down" if e.quarry else "Make for"
            return Aim.OBJECTIVE, f"{verb} {place}"
    if e.prey and boarding.pod_shot(e.battle, e.ship, e.prey, course.maneuver.wake):
        return Aim.RUN_IN, f"Put boarders aboard {e.prey.ship}"
    if not foe:
        return Aim.RECOVER, "See to the ship"
    return _purpose_in_a_fight(e, course, foe)


def _purpose_in_a_fight(e: Engagement, course: Course, foe: Foe) -> tuple[Aim, str]:
    ship, other, (maneuver, shooting, *_) = e.ship, foe.ship, course
    wake, key, screens = maneuver.wake, other.callsign, ship.screens
    before, after = ship.quadrant(foe.arc), wake.quadrant(ship, key, foe.arc)
    gain = wake.distance(key, foe.arc, foe.distance) - foe.distance
    fires = bool(shooting.barrage.pulls or ship.tally.fired)
    attacks = shooting.harm >= _A_FAIR_SHOT or bool(ship.tally.fired)
    fire = "Fire, and " if shooting.barrage.pulls else ""
    guns = (gun for pull in shooting.barrage.pulls for gun in pull.guns)
    bearing = before is not after and any(before not in gun.arcs for gun in guns)
    if wake.passed:
        return Aim.OUTFLANK, f"Fly by {other}, and rake its {foe.weakest} quadrant"
    leaving = gain > 0 or (wake.arc(key, foe.arc) == REAR != foe.arc)
    if leaving and not bearing:
        aim = Aim.HIT_AND_RUN if fires else Aim.BREAK_AWAY
        return aim, _sentence(f"{fire}pull away from {other}")
    if not bearing and screens.at(after) > screens.at(before):
        return Aim.BREAK_AWAY, _sentence(f"{fire}turn the {after} shield to {other}")
    if wake.rolled and not bearing:
        return Aim.BREAK_AWAY, _sentence(f"{fire}roll a fresh shield toward the guns")
    if wake.defense > 0:
        return Aim.DEFEND, _sentence(f"{fire}weave toward {other}" if gain else f"{fire}jink")
    if not (fires or maneuver.request):
        return Aim.SUPPORT, f"Make ready for {other}"
    if not fires or (not attacks and (gain or before is not after)):
        turn = f"Come about to face {other}" if before is not after else f"Wait for {other}"
        return Aim.APPROACH, f"Close on {other}" if gain else turn
    if ward := e.mission.ward:
        return Aim.GUARD, f"Drive {other} off {ward}"
    if gain and foe.shown is Arc.AFT:
        return Aim.OUTFLANK, f"Stay on {other}'s tail"
    if bearing:
        return Aim.STRIKE, f"Bring the {after} guns to bear on {other}"
    if shooting.barrage.spends:
        return Aim.RUN_IN, f"Missile run on {other}"
    if before is not after:
        return Aim.STRIKE, _sentence(f"{fire}turn the {after} side to {other}")
    thin = 2 * foe.shield < other.full_screens.at(foe.shown)
    mark = f"{other}'s weak {foe.shown} shield" if thin else f"{other}"
    return Aim.STRIKE, f"Close on {other}, firing" if gain else f"Fire on {mark}"


def _sentence(words: str) -> str:
    return words[0].upper() + words[1:]
