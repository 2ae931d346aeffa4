"""What a crew member who neither flies nor fires can do for the ship, and what that is worth."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.engine.actions.action import Move, Request
from rules.engine.planning.candidates import Aim, Candidate, PlanStep, Scores
from rules.engine.state.crew import Member
from rules.starwars.autopilot import duel
from rules.starwars.autopilot.situation import Foe, Situation
from rules.starwars.battle import StarWarsAction
from rules.starwars.crew import budget, stations, support
from rules.starwars.piloting import hyperspace
from rules.starwars.piloting.tractor import may_pull
from rules.starwars.scales import ARCS, HOUSE
from rules.starwars.ship import ASTROMECH, SHIELD_OPERATOR

_A_POINT = 0.09
"""What +1 on a turn's attacks or on Defense is worth."""
_ONE_ROLL = 0.35
"""What a bonus on one roll is worth beside the same on a whole turn's."""
_THE_JUMP = 6.0
"""What a whole course is worth to a ship that runs."""
_STALE = 0.6
"""What is left of a job's worth to a player, or a restless pilot's droid, who did it last turn."""


class CrewJob(NamedTuple):
    action: StarWarsAction
    aim: Aim
    reason: str
    scores: Scores
    """If its roll succeeds."""
    args: Mapping[str, str] = {}


def likely_mark(situation: Situation) -> Foe | None:
    """The ship that the guns will fire on, for a crew member who cannot know the plan."""
    ship, craft = situation.ship, situation.craft
    mark = max(situation.foes, key=situation.promise, default=None)
    spare = min(craft.maneuvers, budget.maneuvers_left(ship, ship.pilot))
    hands = craft.gunners or not (situation.running or budget.fired(ship))
    if mark and hands and mark.priority and duel.firepower(craft, mark.craft, mark.pair, spare):
        return mark
    return None


def for_member(situation: Situation, member: Member, mark: Foe | None) -> list[Candidate]:
    """Best first. `mark` is the ship that the guns will fire on, if they will."""
    battle, ship, weights = situation.battle, situation.ship, situation.mission.weights
    restless = member.person or (member.seat == ASTROMECH and weights.restlessness)
    before = {made.action for made in ship.last_turn if restless and made.member == member.key}
    found = []
    for action, aim, reason, scores, args in (*_upkeep(situation), *_help(situation, mark)):
        move = Move(battle, ship, member, args)
        if member.seat not in action.seats or any(need(move) for need in action.needs):
            continue
        odds = action.odds(move) if action.odds else None
        worth = odds.chance if odds else 1
        worth *= _STALE if action.command in before and aim is not Aim.ESCAPE else 1
        step = PlanStep(Request(action.command, args), pivotal=aim is Aim.ESCAPE)
        expected = Scores().plus(scores, worth)
        found.append(Candidate.of(aim, reason, expected, step))
    return sorted(found, key=lambda each: -weights.worth(each.aim, each.scores))


def _upkeep(situation: Situation) -> Iterator[CrewJob]:
    battle, ship = situation.battle, situation.ship
    legs = hyperspace.legs_left(battle, ship)
    if legs and situation.running:
        scores = Scores(progress=_THE_JUMP / (1 + legs))
        yield CrewJob(hyperspace.PLOT, Aim.ESCAPE, f"Plot the jump: {legs} to go", scores)
    if not support.why_no_shields(ship):
        points = ship.max_shields * HOUSE(battle, "shields-percent") / 100
        reason = f"Shields are at {ship.shields} of {ship.max_shields}"
        scores = Scores(risk=-situation.as_risk(min(points, ship.max_shields - ship.shields)))
        yield CrewJob(support.RESTORE_SHIELDS, Aim.RECOVER, reason, scores)
    if ship.hull < ship.max_hull:
        points = ship.max_hull * HOUSE(battle, "patch-percent") / 100
        scores = Scores(risk=-situation.as_risk(points) * (1 - ship.hull / ship.max_hull / 2))
        yield CrewJob(
            stations.PATCH, Aim.RECOVER, f"Hull is at {ship.hull} of {ship.max_hull}", scores
        )


def _help(situation: Situation, mark: Foe | None) -> Iterator[CrewJob]:
    battle, ship, craft, foes = situation.battle, situation.ship, situation.craft, situation.foes
    sweep = Scores(position=0.04 if foes else 1)
    yield CrewJob(stations.SCAN, Aim.SUPPORT, "Look for what may be hiding", sweep)
    if mark:
        name = mark.ship.callsign
        lock = Scores(harm=_A_POINT * HOUSE(battle, "targeting-bonus"))
        yield CrewJob(stations.TARGET, Aim.SUPPORT, f"Lock on to {name}", lock, {"target": name})
        more = Scores(harm=HOUSE(battle, "power-bonus") / 30)
        yield CrewJob(stations.POWER, Aim.SUPPORT, f"Make the hits on {name} count", more)
    if not foes:
        return
    contested = situation.running or may_pull(ship) or any(foe.pair.tail for foe in foes)
    flying = _A_POINT * (1.5 if contested else 0.7)
    reason = "Help the pilot get away" if situation.running else "Help the pilot"
    steady = Scores(position=flying * HOUSE(battle, "copilot-bonus"))
    yield CrewJob(stations.STEADY, Aim.SUPPORT, reason, steady)
    bonus = HOUSE(battle, "assist-bonus") * _ONE_ROLL
    if contested or not mark:
        args = {"task": "piloting" if contested else "any"}
        yield CrewJob(support.HELP, Aim.SUPPORT, reason, Scores(position=flying * bonus / 2), args)
    else:
        scores, args = Scores(harm=_A_POINT * bonus), {"task": "attack"}
        yield CrewJob(support.HELP, Aim.SUPPORT, "Help the guns", scores, args)
    threats = [0.0] * len(ARCS)
    for foe in foes if SHIELD_OPERATOR in (m.seat for m in ship.people) else ():
        threats[foe.pair.arc] += foe.menace * duel.reply(craft, foe.craft, foe.pair).damage
    if most := max(threats):
        arc = ARCS[threats.index(most)].value
        scores = Scores(risk=-most * _A_POINT * HOUSE(battle, "angle-bonus"))
        yield CrewJob(
            stations.ANGLE, Aim.DEFEND, f"Fire will come from the {arc}", scores, {"arc": arc}
        )
