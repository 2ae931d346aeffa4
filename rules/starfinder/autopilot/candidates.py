"""The turns that a crew could take: the best course for each aim, with its reason."""

from collections.abc import Mapping
from functools import partial

from rules.engine.planning.candidates import Aim, Candidate, Purpose, purpose_of
from rules.engine.planning.mission import Mission
from rules.engine.state.crew import Part
from rules.starfinder.autopilot.aims import PURPOSES, Outline
from rules.starfinder.autopilot.crewing import CrewTurn
from rules.starfinder.autopilot.engagement import Engagement
from rules.starfinder.battle import StarfinderAction, StarfinderBattle
from rules.starfinder.crew import remaining
from rules.starfinder.ship import StarfinderShip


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
    crew = CrewTurn(actions, engagement)
    return [
        *crew.docking(),
        *crew.help_for_the_objective(),
        *(_candidate(crew, *each) for each in best_courses(engagement, crew)),
    ]


def _candidate(crew: CrewTurn, purpose: Purpose[Outline], outline: Outline) -> Candidate:
    about = outline.place if purpose.aim is Aim.OBJECTIVE else outline.foe and outline.other
    target, steps = about.callsign if about else "", partial(crew.steps, outline.course)
    return Candidate(purpose.aim, target, purpose.reason(outline), outline.course.scores, steps)


def best_courses(e: Engagement, crew: CrewTurn) -> list[tuple[Purpose[Outline], Outline]]:
    """One for each aim, and the best of them first."""
    best: dict[Aim, tuple[float, Purpose[Outline], Outline]] = {}
    for course in crew.courses():
        outline = Outline(e, course)
        purpose = purpose_of(outline, PURPOSES)
        worth = e.weights.worth(purpose.aim, course.scores)
        if purpose.aim not in best or worth > best[purpose.aim][0]:
            best[purpose.aim] = worth, purpose, outline
    return [
        (purpose, outline) for _, purpose, outline in sorted(best.values(), key=lambda b: -b[0])
    ]
