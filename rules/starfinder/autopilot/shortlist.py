"""Which legal moves matter this turn. A cockpit's menus open with these."""

from collections.abc import Mapping

from rules.engine.actions.action import Request
from rules.engine.planning.mission import Mission
from rules.engine.state.crew import EVERY_PART
from rules.engine.state.remembering import remembered
from rules.starfinder.autopilot.candidates import best_courses
from rules.starfinder.autopilot.crewing import CrewTurn
from rules.starfinder.autopilot.engagement import Engagement
from rules.starfinder.autopilot.tactics import WEIGHTS
from rules.starfinder.battle import StarfinderAction, StarfinderBattle, StarfinderMove
from rules.starfinder.crew import power
from rules.starfinder.design import Role
from rules.starfinder.ship import StarfinderShip

_SPARE_HANDS = ((Role.CHIEF_MATE,), (Role.MAGIC_OFFICER,))
"""These have few actions, so their players are shown all that need no choosing."""
_WHENEVER_LEGAL = frozenset(
    (
        *("crew special", "crew snap-shot", "helm approach", "helm end-chase", "helm surrender"),
        *("helm tractor", "helm break-free", "helm ram", "assist teleport"),
        *("assist clear", "assist detach", "assist lay-mines", "assist recall-beacon"),
    )
)


def matters(
    actions: Mapping[str, StarfinderAction], move: StarfinderMove, action: StarfinderAction
) -> bool:
    """It is part of a plan, or a player's own seat has weighed it."""
    own_favor = move.member.person and action.seats in _SPARE_HANDS and len(action.params) == 1
    if own_favor or action.command in _WHENEVER_LEGAL:
        return True
    planned, weighed = _advised(move.battle, move.ship, actions)
    if move.member.person and action is power.DIVERT:
        return True
    shown = [p for p in action.params if p.listed or p.default is None]
    return any(
        request.action == action.command
        and all(move[p.name] == request.args.get(p.name, p.default) for p in shown)
        for request in (*planned, *(weighed if move.member.person else ()))
    )


@remembered
def _advised(
    battle: StarfinderBattle, ship: StarfinderShip, actions: Mapping[str, StarfinderAction]
) -> tuple[list[Request], list[Request]]:
    mission = Mission(battle, ship, ship.tactic, WEIGHTS[ship.tactic])
    engagement = Engagement(battle, ship, EVERY_PART, mission)
    crew = CrewTurn(actions, engagement)
    best, *others = (outline.course for _, outline in best_courses(engagement, crew))
    planned = [step.request for step in crew.steps(best)]
    planned += [step.request for each in others[:2] for step in crew.helm(each)]
    planned += [Request("helm flee")] * engagement.running
    return planned, crew.choices(best) if ship.people else []
