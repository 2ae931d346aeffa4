"""A whole crew's turn around one course, in the order in which its actions help each other."""

from collections.abc import Iterable, Iterator, Mapping
from heapq import nlargest
from itertools import islice

from rules.engine.actions.action import Request
from rules.engine.moves.legal import first_legal
from rules.engine.planning.candidates import Aim, Candidate, PlanStep, Scores
from rules.engine.state.crew import EVERY_PART
from rules.engine.state.positions import FRONT, REAR
from rules.starfinder.autopilot import boarding
from rules.starfinder.autopilot.engagement import Engagement
from rules.starfinder.autopilot.maneuvers import STAY, Helm, Wake
from rules.starfinder.autopilot.scoring import Course, Scorer
from rules.starfinder.autopilot.seats import CAPTAINS_HELP, CrewJob, Jobs
from rules.starfinder.battle import StarfinderAction
from rules.starfinder.design import Role
from rules.starfinder.piloting import chase, movement
from rules.starfinder.weapons import aiming, devices
from rules.starfinder.weapons.firing import Mode
from rules.starfinder.weapons.mounts import LONG_RANGE
from rules.starfinder.weapons.traits import Use

_STALE = 4
"""Times a tactic's restlessness, the share of its worth that a seat's last job loses."""
_BEFORE_ALL_ELSE = Scores(progress=200)
_HELPERS = (Role.SCIENCE_OFFICER, Role.ENGINEER, Role.MAGIC_OFFICER, Role.CHIEF_MATE, Role.CAPTAIN)
_MOST_IN_A_SEAT = 4
"""The rest of a larger crew are planned for once these have acted."""


class CrewTurn:
    def __init__(self, actions: Mapping[str, StarfinderAction], engagement: Engagement) -> None:
        self._actions, self._e, self._scorer = actions, engagement, Scorer(engagement)
        self._odds: dict[tuple[str, ...], float] = {}

    def courses(self) -> Iterator[Course]:
        e = self._e
        others = e.enemies[:2] if e.running else [foe.ship for foe in e.foes]
        others = [e.destination] if e.destination else others
        if not (others and e.waiting(Role.PILOT)):
            return iter([self._scorer.course(STAY)])
        maneuvers = Helm(e.battle, e.ship).maneuvers(others, sparing=e.weights.sparing)
        return map(self._scorer.course, maneuvers)

    def steps(self, course: Course) -> list[PlanStep]:
        """Help comes before the roll that it helps, and shields are set after the turn."""
        e, jobs, shots = self._e, self._jobs(course), list(self._shots(course))
        pod = e.pod_shot(course.maneuver.wake)
        steps = [
            *boarding.steps(e.battle, e.ship, running=e.running),
            *(_step(job) for job in jobs if not job.late),
            *e.pod_shot(Wake()),
            *(step for early, step in shots if early and not pod),
            *self.helm(course),
            *pod,
            *self._mines(),
            *(step for early, step in shots if not early),
            *(_step(job) for job in jobs if job.late),
        ]
        busy = len(jobs) + len(shots) + bool(course.maneuver.request)
        if steps and busy >= sum(len(e.waiting(role)) for role in Role):
            steps[-1] = steps[-1]._replace(final=True)
        return steps

    def choices(self, course: Course) -> list[Request]:
        """The few things that each player's seat would gain most by, legal or not."""
        jobs, foes = Jobs(self._e, self._scorer, course), self._e.foes
        seats = (r for r in _HELPERS if any(member.person for member in self._e.waiting(r)))
        best = (nlargest(3, jobs.of(role, {}), key=lambda job: job.worth) for role in seats)
        useful = [job.request for seat in best for job in seat if job.worth > 0]
        shots = (
            Request("fire", {"target": foe.ship.callsign, "weapon": gun.key})
            for foe in foes
            for gun in aiming.usable(self._e.battle, self._e.ship, foe.ship)[
                : 3 if foe is foes[0] else 1
            ]
        )
        turns = (Request("helm turn", {"direction": side}) for side in ("port", "starboard"))
        return [*useful, *shots, *turns, Request("helm evade")]

    def docking(self) -> Iterator[Candidate]:
        if haven := self._e.mission.haven:
            dock = PlanStep(Request("helm dock", {"carrier": haven.callsign}), pivotal=True)
            yield Candidate.of(Aim.ESCAPE, f"Dock aboard {haven}", _BEFORE_ALL_ELSE, dock)

    def help_for_the_objective(self) -> Iterator[Candidate]:
        """The engine puts an objective's check before all else. Help for it comes before that."""
        e = self._e
        for name, request in e.mission.checks():
            move = first_legal(
                self._actions[request.action], e.battle, e.ship, EVERY_PART, request.args
            )
            if not (move and move.odds and 0 < move.odds.chance < 1):
                continue
            keys = (key for key, member in e.ship.officers.items() if member == move.member)
            words = (
                CrewJob(Request(command, {"officer": key}), points)
                for key in keys
                for command, points in CAPTAINS_HELP.items()
            )
            helps = [job.request for job, _ in islice(self._best_first(words, {}), 1)]
            if move.member.seat == Role.SCIENCE_OFFICER:
                helps.append(Request("crew divert", {"system": "science"}))
            if steps := [PlanStep(each) for each in helps if self._chance(each)]:
                yield Candidate.of(Aim.OBJECTIVE, name, _BEFORE_ALL_ELSE, *steps)

    # The seats that help

    def _jobs(self, course: Course) -> list[CrewJob]:
        """Each seat chooses once it knows whose rolls there are to help, and then acts first."""
        jobs, chosen = Jobs(self._e, self._scorer, course), dict[str, CrewJob]()
        for role in _HELPERS:
            if waiting := min(_MOST_IN_A_SEAT, len(self._e.waiting(role))):
                for job, chance in islice(self._best_first(jobs.of(role, chosen), chosen), waiting):
                    chosen[job.request.action] = job
                    if chance < 1:
                        jobs.rolling.setdefault(role, job.worth / 20)
        return [*reversed(chosen.values())]

    def _best_first(
        self, jobs: Iterable[CrewJob], chosen: Mapping[str, CrewJob]
    ) -> Iterator[tuple[CrewJob, float]]:
        """The legal ones, by their worth times their odds, which are worked out only as needed."""
        ranked: list[tuple[float, CrewJob, float | None]]
        ranked = [(self._worth(job), job, None) for job in jobs if job.worth > 0]
        while ranked:
            best = max(ranked, key=lambda each: each[0])
            ranked.remove(best)
            worth, job, chance = best
            if _spoken_for(job.request.action, chosen):
                continue
            if chance is not None:
                yield job, chance
            elif chance := self._chance(job.request):
                ranked.append((worth * chance, job, chance))

    def _worth(self, job: CrewJob) -> float:
        request, staleness = job.request, min(0.6, _STALE * self._e.weights.restlessness)
        again = any(
            made.action == request.action and made.args.get("system") == request.args.get("system")
            for made in self._e.ship.last_turn
        )
        return job.worth * (1 - staleness * again)

    def _chance(self, request: Request) -> float:
        """0 if it is illegal, or not this tactic's way."""
        key = (request.action, *request.args.values())
        if key not in self._odds:
            e, action = self._e, self._actions[request.action]
            move = first_legal(action, e.battle, e.ship, EVERY_PART, request.args)
            self._odds[key] = 0
            if move and not (e.weights.sparing and move.caution):
                odds = action.odds(move) if action.odds else None
                self._odds[key] = odds.chance if odds else 1
        return self._odds[key]

    # The helm and the guns

    def helm(self, course: Course) -> Iterator[PlanStep]:
        e, maneuver = self._e, course.maneuver
        if not e.waiting(Role.PILOT):
            return
        if e.battle.beam_on(e.ship):
            yield PlanStep(Request("helm break-free"), pivotal=True)
        if self._is_outrun():
            yield PlanStep(Request("helm end-chase"), pivotal=True)
        if self._is_clear():
            yield PlanStep(Request("helm flee"), pivotal=True)
        yield from self._rams()
        if maneuver.speed is not None:
            yield PlanStep(Request("helm speed", {"to": str(maneuver.speed)}))
        if request := maneuver.request:
            if maneuver.wake.raking:
                foe = next(foe for foe in e.foes if foe.ship.callsign == maneuver.wake.about)
                aim = {"arc": course.shooting.arc.value, "quadrant": foe.weakest.value}
                request = Request(request.action, {**request.args, **aim})
            yield PlanStep(request, vital=maneuver.chance is not None)

    def _is_outrun(self) -> bool:
        """Flat out, it gains nothing on its quarry."""
        battle, ship = self._e.battle, self._e.ship
        hunts = (hunt for hunt in battle.chases if hunt.pursuer == ship.callsign)
        flat_out = max(ship.top_speed, movement.full_move(ship))
        return any(h.stalled > 1 or battle.ships[h.quarry].speed > flat_out for h in hunts)

    def _is_clear(self) -> bool:
        """It is running, and out of every weapon's first increment."""
        battle, ship = self._e.battle, self._e.ship
        if not self._e.running or battle.chases_of(ship):
            return False
        nearest = self._e.enemies[0]
        return battle.arc(ship, nearest) == REAR and battle.range(ship, nearest) > LONG_RANGE

    def _rams(self) -> Iterator[PlanStep]:
        battle, ship = self._e.battle, self._e.ship
        for foe in self._e.foes if devices.fitted(ship, Use.RAMMED) else ():
            ahead = foe.arc == FRONT and foe.distance == 1
            if ahead and not chase.ended_by_firing(battle, ship, [foe.ship]):
                ram = Request("helm ram", {"target": foe.ship.callsign})
                yield PlanStep(ram, pivotal=True)

    def _mines(self) -> Iterator[PlanStep]:
        battle, ship = self._e.battle, self._e.ship
        followed = any(battle.arc(ship, enemy) == REAR for enemy in self._e.enemies)
        if followed and self._e.gunners and all(f.layer != ship.callsign for f in battle.mines):
            for key in devices.fitted(ship, Use.LAID):
                if not ship.guns[key].traits.beacon:
                    lay = Request("assist lay-mines", {"weapon": key})
                    yield PlanStep(lay, pivotal=True)

    def _shots(self, course: Course) -> Iterator[tuple[bool, PlanStep]]:
        """Each with whether it comes before the maneuver."""
        e, shooting = self._e, course.shooting
        if not e.plays(e.waiting(Role.PILOT)) and e.plays(e.gunners[:1]):
            # A gunner who asks before the pilot has acted is shown a shot that bears now.
            shooting = self._scorer.shooting(Wake())
        for number, pull in enumerate(shooting.barrage.pulls):
            assert shooting.foe
            args = {"target": shooting.foe.ship.callsign, "weapon": pull.guns[0].key}
            if pull.mode is not Mode.SHOOT:
                args["mode"] = pull.mode.value
            if pull.mode is Mode.FIRE_AT_WILL:
                args["second"] = pull.guns[1].key
            vital = not number and course.maneuver.chance is None
            yield pull.early, PlanStep(Request("fire", args), vital)


def _step(job: CrewJob) -> PlanStep:
    return PlanStep(job.request, pivotal=job.pivotal)


def _spoken_for(command: str, chosen: Mapping[str, CrewJob]) -> bool:
    power = {"crew divert", "crew overpower"}
    return command in chosen or (command in power and not power.isdisjoint(chosen))
