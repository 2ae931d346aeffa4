"""The turns that a crew could take: the best course for each aim, with its reason."""

from collections.abc import Iterator, Mapping
from functools import partial

from rules.engine.planning.candidates import Aim, Candidate
from rules.engine.planning.mission import Mission
from rules.engine.planning.purposes import Purpose, purpose_of
from rules.engine.state.crew import Part
from rules.starfinder.autopilot.aims import PURPOSES, Outline
from rules.starfinder.autopilot.crewing import CrewTurn
from rules.starfinder.autopilot.engagement import Engagement
from rules.starfinder.autopilot.maneuvers import STAY, Helm
from rules.starfinder.autopilot.scoring import Course, Scorer
from rules.starfinder.battle import StarfinderAction, StarfinderBattle
from rules.starfinder.crew import remaining
from rules.starfinder.design import Role
from rules.starfinder.ship import StarfinderShip

_ALIKE = {"helm evade": "helm hold"}
"""To a watcher, both are flying on."""


def candidates(
    actions: Mapping[str, StarfinderAction],
    battle: StarfinderBattle,
    ship: StarfinderShip,
    part: Part,
    mission: Mission[StarfinderShip],
) -> list[Candidate]:
    if ship.moves_made and not remaining.left(battle, ship, part):
        return []
    engagement = Engagement(battle, ship, part, mission)
    scorer = Scorer(engagement)
    crew = CrewTurn(actions, engagement, scorer)
    return [
        *crew.docking(),
        *crew.help_for_the_objective(),
        *(_candidate(crew, *each) for each in best_courses(engagement, scorer)),
    ]


def _candidate(crew: CrewTurn, purpose: Purpose[Outline], outline: Outline) -> Candidate:
    about = outline.place if purpose.aim is Aim.OBJECTIVE else outline.foe and outline.other
    target, steps = about.callsign if about else "", partial(crew.steps, outline.course)
    return Candidate(purpose.aim, target, purpose.reason(outline), outline.course.scores, steps)


def best_courses(e: Engagement, scorer: Scorer) -> list[tuple[Purpose[Outline], Outline]]:
    """One for each aim, and the best of them first."""
    best: dict[Aim, tuple[float, Purpose[Outline], Outline]] = {}
    for course in _courses(e, scorer):
        outline = Outline(e, course)
        purpose = purpose_of(outline, PURPOSES)
        worth = e.weights.worth(purpose.aim, course.scores)
        if purpose.aim not in best or worth > best[purpose.aim][0]:
            best[purpose.aim] = worth, purpose, outline
    return [
        (purpose, outline) for _, purpose, outline in sorted(best.values(), key=lambda b: -b[0])
    ]


def _courses(e: Engagement, scorer: Scorer) -> Iterator[Course]:
    others = e.enemies[:2] if e.running else [foe.ship for foe in e.foes]
    others = [e.destination] if e.destination else others
    if not (others and e.waiting(Role.PILOT)):
        yield scorer.course(STAY)
        return
    last = {_ALIKE.get(made.action, made.action) for made in e.ship.last_turn}
    dull = 0 if e.running else e.weights.restlessness / e.weights.position
    for maneuver in Helm(e.battle, e.ship).maneuvers(others, sparing=e.weights.sparing):
        course = scorer.course(maneuver)
        if dull and _ALIKE.get(maneuver.command, maneuver.command) in last:
            scores = course.scores
            course = course._replace(scores=scores._replace(position=scores.position - dull))
        yield course
