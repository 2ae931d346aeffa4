"""Candidate turns for a whole crew: the flying and firing, with everybody else's jobs around it."""

from collections.abc import Iterator
from functools import cached_property, partial

from rules.engine.actions.action import Request
from rules.engine.planning.candidates import Aim, Candidate, PlanStep, Scores, purpose_of
from rules.engine.planning.mission import Mission
from rules.engine.state.crew import Member, Part
from rules.starwars.autopilot import duel, jobs
from rules.starwars.autopilot.aims import NEARLY_OUT, PURPOSES, Outline
from rules.starwars.autopilot.duel import Maneuver
from rules.starwars.autopilot.flying import Course, Flight
from rules.starwars.autopilot.gunnery import Barrage, Gunnery
from rules.starwars.autopilot.situation import Foe, Situation
from rules.starwars.battle import StarWarsBattle
from rules.starwars.crew import budget
from rules.starwars.piloting.formation import LEFT_TURN, REVERSAL
from rules.starwars.piloting.hyperspace import legs_left
from rules.starwars.piloting.ranging import ALL
from rules.starwars.scales import POINT_BLANK, SHORT, SPEEDS
from rules.starwars.ship import GUNNER, PILOT, Stance, StarWarsShip

_FOES_WEIGHED = 2
_TO_A_PLACE, _TO_THE_WARD = 0.9, 0.5
"""What each step of the way is worth."""
_ALSO_RAN = 1.5
"""A course that is worth so much less than the best is dropped before it is put into words."""
_A_FAIR_SHOT = 0.5
_FOR_THE_SHOT = Aim.STRIKE, Aim.RUN_IN, Aim.GUARD
_URGENT = Scores(position=10)


def candidates(
    battle: StarWarsBattle, ship: StarWarsShip, part: Part, mission: Mission[StarWarsShip]
) -> Iterator[Candidate]:
    yield from _emergencies(battle, ship, mission)
    crew = ship.crew_of(part)
    hands = [member for member in crew if budget.has_attack_action(ship, member)]
    if ship.leader:
        yield from _in_a_wing(battle, ship)
    elif hands or (ship.pilot in crew and budget.maneuvers_left(ship, ship.pilot)):
        yield from CrewTurn(Situation(battle, ship, mission), part, hands).candidates()


def _at_once(aim: Aim, reason: str, request: Request, scores: Scores = _URGENT) -> Candidate:
    return Candidate.of(aim, reason, scores, PlanStep(request, vital=True, pivotal=True))


def _emergencies(
    battle: StarWarsBattle, ship: StarWarsShip, mission: Mission[StarWarsShip]
) -> Iterator[Candidate]:
    """Of these, the first that is legal comes before all else."""
    if hazard := battle.hazard(ship):
        yield _at_once(Aim.RECOVER, f"Steer around {hazard.name}", Request("fly avoid"))
    if ship.ionized:
        yield _at_once(Aim.RECOVER, "Clear the ion hit", Request("crew repair"))
    if ship.out_of_control:
        yield _at_once(Aim.RECOVER, "Pull out of the spin", Request("fly recover"))
    if ship.captor:
        yield _at_once(Aim.BREAK_AWAY, f"Fight {ship.captor}'s beam", Request("fly tractor"))
    if haven := mission.haven:
        yield _at_once(
            Aim.ESCAPE, f"Dock aboard {haven}", Request("fly dock", {"carrier": haven.callsign})
        )
    if not legs_left(battle, ship) and (mission.running or not ship.loaded):
        yield _at_once(Aim.ESCAPE, "The course is plotted: jump", Request("fly jump"))


def _in_a_wing(battle: StarWarsBattle, ship: StarWarsShip) -> Iterator[Candidate]:
    for mate in battle.wing(ship):
        danger = bool(battle.pursuers(mate)) + 1 - mate.hull / mate.max_hull
        cover = Request("fly cover", {"target": mate.callsign})
        if mate.callsign != ship.callsign:
            yield _at_once(Aim.GUARD, f"Cover {mate}", cover, Scores(progress=0.05 + danger / 5))
    assist = Request("crew assist")
    yield _at_once(Aim.SUPPORT, f"Help {ship.leader}", assist, Scores(progress=0.15))
    yield _at_once(Aim.RECOVER, "Restore the shields", Request("crew shields"), Scores())


class CrewTurn:
    def __init__(self, situation: Situation, part: Part, hands: list[Member]) -> None:
        """`hands` are those of this part who still have their action."""
        self._situation, self._part, self._hands = situation, part, hands
        self._gunnery = Gunnery(situation, part)
        self._stations = [member for member in hands if member.seat not in (PILOT, GUNNER)]

    def candidates(self) -> Iterator[Candidate]:
        ship = self._situation.ship
        flying = ship.pilot in ship.crew_of(self._part) and budget.maneuvers_left(ship, ship.pilot)
        firing = any(member.seat == GUNNER for member in self._hands)
        flights = list(self._flights()) if flying or firing else []
        courses = [(flight, course) for flight in flights for course in self._with_work(flight)]
        worths = [self._situation.mission.weights.weigh(course.scores) for _, course in courses]
        least = max(worths, default=0) - _ALSO_RAN
        has_a_shot = any(course.scores.harm > _A_FAIR_SHOT for _, course in courses)
        for (flight, course), worth in zip(courses, worths, strict=True):
            if worth >= least:
                candidate = self._candidate(flight, course)
                if (
                    course.scores.harm
                    or not has_a_shot
                    or self._may_hold_fire(flight, candidate.aim)
                ):
                    yield candidate
        if not courses:
            mark = jobs.likely_mark(self._situation)
            for member in self._hands:
                yield from jobs.for_member(self._situation, member, mark)

    def _may_hold_fire(self, flight: Flight, aim: Aim) -> bool:
        """No taste for a tail is worth the last shot of a fight, or two turns without any."""
        ship, leanings = self._situation.ship, self._situation.mission.weights.leanings
        if aim is Aim.OUTFLANK and aim in leanings:
            fired = any(made.action == budget.FIRE for made in ship.last_turn)
            return fired and not flight.about.ship.hull_at(NEARLY_OUT)
        return aim is not Aim.APPROACH

    def _flights(self) -> Iterator[Flight]:
        situation = self._situation
        ship, mission, foes = situation.ship, situation.mission, situation.foes
        flight = partial(Flight, situation, self._gunnery, self._part)
        if situation.running:
            pressing = sorted(foes, key=lambda foe: (foe.pair.tail, foe.pair.range))
            yield from map(flight, pressing[:1])
            return
        if place := mission.destination:
            yield flight(situation.sized_up(place), _TO_A_PLACE)
        if (ward := mission.ward) and situation.battle.range(ship, ward) > SHORT:
            yield flight(situation.sized_up(ward), _TO_THE_WARD)
        ordered = [foe for foe in foes if foe.ship.callsign == ship.target]
        ranked = sorted(ordered or foes, key=situation.promise, reverse=True)
        most = 1 if mission.crowded else _FOES_WEIGHED
        chosen = [foe for foe in ranked if foe.priority][:most]
        chosen += [foe for foe in foes if foe.pair.tail and foe not in chosen][:2]
        chosen += [foe for foe in foes[:1] if situation.is_mark(foe) and foe not in chosen]
        yield from map(flight, chosen)

    @cached_property
    def _pilots_job(self) -> Candidate | None:
        """Only if nobody else is there to do it."""
        situation, ship = self._situation, self._situation.ship
        found = jobs.for_member(situation, ship.pilot, None) if ship.pilot in self._hands else []
        at_stations = (member for member in ship.crew if member.seat not in (PILOT, GUNNER))
        others = any(budget.has_attack_action(ship, member) for member in at_stations)
        left = [job for job in found if not (others and job.aim is Aim.ESCAPE)]
        return next(iter(left), None)

    def _with_work(self, flight: Flight) -> list[Course]:
        """Each course, where a pilot with an action to spare puts it to use."""
        job = self._pilots_job
        return [
            course._replace(scores=course.scores.plus(job.scores))
            if job and course.idle
            else course
            for course in flight.courses()
        ]

    def _candidate(self, flight: Flight, course: Course) -> Candidate:
        outline = Outline(flight, course)
        purpose = purpose_of(outline, PURPOSES)
        aim, reason = purpose.aim, purpose.reason(outline)
        about = (
            outline.mark if aim in _FOR_THE_SHOT and not flight.draw else outline.other
        ).callsign
        job = self._pilots_job
        if job and course.idle and (job.aim is Aim.ESCAPE or not course.acts):
            aim, reason = job.aim, job.reason
        elif not course.acts:
            aim, reason = Aim.SUPPORT, "Hold course, and see to the ship"
        steps = partial(self._steps, flight, course, aim)
        return Candidate(aim, about, reason, course.scores, steps)

    def _steps(self, flight: Flight, course: Course, aim: Aim) -> list[PlanStep]:
        """Help counts only if it comes first."""
        if (
            flight.draw
            and course.end.range == POINT_BLANK
            and any(self._situation.mission.checks())
        ):
            # Every hand is wanted for the objective's checks, once the ship is there.
            flown = (act for act in course.acts if isinstance(act, Maneuver))
            if steps := [PlanStep(self._request(flight, act), vital=True) for act in flown]:
                return steps
        shooters, mark, steps = 0, None, []
        for act in course.acts:
            if isinstance(act, Maneuver):
                steps.append(PlanStep(self._request(flight, act), vital=True))
            elif isinstance(act, Barrage):
                shooters, mark = len(act.pulls), act.pulls[0].foe
                steps += [_defend(Stance.DEFENSIVE)] * act.defensive
                steps += self._gunnery.steps(act, vital=aim in _FOR_THE_SHOT)
            else:
                steps.append(_defend(act))
        idle = [member for member in self._hands if member.seat == GUNNER][shooters : shooters + 1]
        own = list(self._pilots_job.steps()) if course.idle and self._pilots_job else []
        before, after = (own, []) if aim is Aim.ESCAPE else ([], own)
        return [*self._jobs(self._stations, mark), *before, *steps, *self._jobs(idle, None), *after]

    def _jobs(self, members: list[Member], mark: Foe | None) -> list[PlanStep]:
        """The best for each that another has not taken."""
        steps: dict[str, PlanStep] = {}
        for member in members:
            best = jobs.for_member(self._situation, member, mark)
            wanted = (step for job in best for step in job.steps())
            if step := next((step for step in wanted if step.request.action not in steps), None):
                steps[step.request.action] = step
        return list(steps.values())

    def _request(self, flight: Flight, maneuver: Maneuver) -> Request:
        command, amount = maneuver.command, maneuver.amount
        if command == duel.SPEED:
            return Request(command, {"to": SPEEDS[amount].value})
        if command == duel.TURN and amount == REVERSAL:
            return Request("fly reverse")
        if command == duel.TURN:
            return Request(command, {"direction": "left" if amount == LEFT_TURN else "right"})
        if command == duel.BREAK:
            return Request(command)
        fleeing = command == duel.OPEN and self._situation.running
        return Request(command, {"target": ALL if fleeing else flight.about.ship.callsign})


def _defend(stance: Stance) -> PlanStep:
    return PlanStep(Request("defend", {"stance": stance.value}))
