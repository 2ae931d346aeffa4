"""What each of the other seats could do for a course, and what that would be worth."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from rules.engine.actions.action import Request
from rules.engine.model import cached_property
from rules.starfinder.autopilot.engagement import Engagement, Threat
from rules.starfinder.autopilot.scoring import Course, Scorer
from rules.starfinder.crew import repairs, shields
from rules.starfinder.design import Arc, Role, Shields
from rules.starfinder.effects import EffectKind
from rules.starfinder.scanned import DEFENSES
from rules.starfinder.systems import WEAPONS_IN, Condition, System
from rules.starfinder.weapons.firing import Mode
from rules.starfinder.weapons.mounts import mean_damage

CAPTAINS_HELP = {"crew encourage": 2, "crew demand": 4}
"""What each adds to one check."""

_A_TRIFLE = 0.005
_A_RESOLVE_POINT = 0.08
_TURNS_TO_COME = 3
_TROUBLES = (EffectKind.INFESTED, EffectKind.VANDALIZED, EffectKind.HACKED)
_TURNING = ("helm turn", "helm flip-and-burn")
_LOSS = (0, 0.18, 0.45, 1)
"""The share of a system's use that is lost in each condition."""


class CrewJob(NamedTuple):
    request: Request
    worth: float
    """If it succeeds, in the unit of `Scores`."""
    late: bool = False
    """It is best done once the ship has turned."""
    pivotal: bool = False


class Jobs:
    """Whether they are legal is left to the rules."""

    def __init__(self, engagement: Engagement, scorer: Scorer, course: Course) -> None:
        self._e, self._scorer, self._course = engagement, scorer, course
        self._ship, self._weights = engagement.ship, engagement.weights
        self._wake, self._barrage = course.maneuver.wake, course.shooting.barrage
        self._foe = course.shooting.foe or next(iter(engagement.foes), None)
        marked = bool(self._foe and self._foe.ship.callsign in engagement.mission.marked)
        harm = course.shooting.harm * (self._weights.harm + self._weights.progress * marked)
        self._a_point_of_damage = harm / (self._barrage.damage or 1)
        self._care = self._weights.risk + self._weights.progress * engagement.wary
        self.rolling: dict[Role, float] = self._rolls()
        """What +1 on each seat's check is worth. The caller adds those that it has chosen."""

    def of(self, role: Role, chosen: Mapping[str, CrewJob]) -> Iterator[CrewJob]:
        """`chosen` is what the seats that it might help will do."""
        seats: Mapping[Role, Callable[[], Iterator[CrewJob]]] = {
            Role.CAPTAIN: self._captain,
            Role.ENGINEER: self._engineer,
            Role.SCIENCE_OFFICER: self._science_officer,
            Role.CHIEF_MATE: partial(self._chief_mate, chosen),
            Role.MAGIC_OFFICER: self._magic_officer,
        }
        return seats[role]()

    def _rolls(self) -> dict[Role, float]:
        rolling, pulls = {}, self._barrage.pulls
        if pulls:
            rolling[Role.GUNNER] = self._a_point_of_damage * pulls[0].guns[0].mean_damage / 20
        if self._course.maneuver.chance is not None:
            rolling[Role.PILOT] = max(self._course.stake / 20, _A_TRIFLE / 10)
        return rolling

    def _help(self, command: str, points: float, *roles: Role, **args: str) -> Iterator[CrewJob]:
        for role in roles or self.rolling:
            if role in self.rolling:
                request = Request(command, {"officer": role.value, **args})
                yield CrewJob(request, points * self.rolling[role])

    def _menace(self, threat: Threat) -> float:
        distance = self._wake.distance(threat.ship.callsign, threat.arc, threat.distance)
        return threat.guns.best(min(distance, 20)).damage / self._e.peril

    def _facing(self) -> list[Arc]:
        """The quadrants that it will show its enemies, the nearest first."""
        shown = (self._wake.quadrant(self._ship, t.ship.callsign, t.arc) for t in self._e.threats)
        return list(dict.fromkeys(shown))

    def _safer(self, screens: Shields) -> float:
        """What other shields would spare its hull before its next turn."""
        return self._care * (self._risk_to_hull - self._scorer.risk(self._wake, screens, 0))

    @cached_property
    def _risk_to_hull(self) -> float:
        return self._scorer.risk(self._wake, self._ship.screens, 0)

    def _hurry(self) -> float:
        """What 2 more speed is worth."""
        wake, e = self._wake, self._e
        if e.running or e.destination:
            # With nobody to beat, a turn saved is only a turn less under fire.
            timed, scores = e.running or e.racing or e.quarry, self._course.scores
            turn = 2 * self._weights.progress if timed else 0.3 + self._care * scores.risk / 3
            return 0.2 * turn if scores.progress > 0 and wake.hexes else 0
        far = self._foe and self._foe.distance > wake.hexes + e.best_range(self._foe)
        ranging = self._course.maneuver.command in ("helm close", "helm back-off", "helm fly")
        return 0.06 if ranging and (far or wake.change > 0) else 0

    def _captain(self) -> Iterator[CrewJob]:
        for command, points in CAPTAINS_HELP.items():
            yield from self._help(command, points)
        for threat in self._e.threats[:2]:
            taunt = Request("crew taunt", {"target": threat.ship.callsign})
            worth = 0.25 * self._care * self._menace(threat)
            yield CrewJob(taunt, worth)

    def _engineer(self) -> Iterator[CrewJob]:
        outlets = dict(self._outlets())
        yield from outlets.values()
        if len(outlets) > 1:
            three = sorted(outlets, key=lambda outlet: -outlets[outlet].worth)[:3]
            without = next(
                o for o in ("science", "engines", "weapons", "shields") if o not in three
            )
            worth = sum(outlets[outlet].worth for outlet in three) - _A_RESOLVE_POINT
            yield CrewJob(Request("crew overpower", {"without": without}), worth)
        for system, state in self._ship.damaged.items():
            yield from self._repairs(system, state)
        yield from self._clearing()

    def _outlets(self) -> Iterator[tuple[str, CrewJob]]:
        ship, e = self._ship, self._e
        hungry = not e.running and any(gun.traits.needs_power for gun in ship.guns.values())

        def divert(system: str, worth: float, **args: str) -> tuple[str, CrewJob]:
            request = Request("crew divert", {"system": system, **args})
            late, pivotal = system == "shields", hungry and system == "weapons"
            return system, CrewJob(request, worth, late, pivotal)

        if points := shields.rechargeable(ship):
            arc = next(iter(self._facing()), None) or min(Arc, key=ship.screens.at)
            kept = 1 if e.wary else e.temper.thrift * self._scorer.caution
            worth = kept * self._care * self._scorer.shield_worth * points / e.peril
            worth += self._safer(shields.recharged(ship, arc)) / 2
            yield divert("shields", worth, arc=arc.value)
        gain = sum(
            chance * (mean_damage(gun.weapon, 2) - gun.mean_damage)
            for pull in self._barrage.pulls
            for gun, chance in zip(pull.guns, pull.chances, strict=True)
        )
        if hungry:
            yield divert("weapons", 0.5)
        elif gain and not e.running:
            yield divert("weapons", gain * self._a_point_of_damage)
        if hurry := self._hurry():
            yield divert("engines", hurry)
        if Role.SCIENCE_OFFICER in self.rolling:
            yield divert("science", 2 * self.rolling[Role.SCIENCE_OFFICER])

    def _use_of(self, system: System) -> float:
        """What a system is worth in a turn."""
        e = self._e
        if system is System.ENGINES:
            return 2 if e.running or e.destination else 0.5
        if system not in WEAPONS_IN.values():
            return 0.5 if system is System.POWER_CORE else 0.1
        guns = [gun.mean_damage for gun in self._ship.guns.values() if system in gun.systems]
        best = max(gun.mean_damage for gun in self._ship.guns.values()) if guns else 0
        return (0.2 if e.running else 0.8) * max(guns, default=0) / (best or 1)

    def _repairs(self, system: System, state: Condition) -> Iterator[CrewJob]:
        use, args = self._use_of(system), {"system": system.value}
        eased = use * (_LOSS[state] - _LOSS[max(0, state - 2)])
        yield CrewJob(Request("crew hold-it-together", args), eased, pivotal=True)
        cured = use * _LOSS[state] * _TURNS_TO_COME - _A_RESOLVE_POINT
        yield CrewJob(Request("crew quick-fix", args), cured, pivotal=True)
        if repairs.needs_a_patch(self._ship, system):  # What an EMP has done wears off by itself.
            fault = self._ship.faults[system]
            mended = use * (_LOSS[state] - _LOSS[state - 1]) * _TURNS_TO_COME
            worth = mended / max(1, fault.severity - fault.work) ** 1.5
            yield CrewJob(Request("crew patch", args), worth, pivotal=state > 1)

    def _clearing(self) -> Iterator[CrewJob]:
        for kind in _TROUBLES:
            if self._ship.under(kind):
                yield CrewJob(Request("assist clear", {"trouble": kind.value}), 0.4)

    def _science_officer(self) -> Iterator[CrewJob]:
        ship, foe = self._ship, self._foe
        for arc in (*self._facing()[:2], ""):
            balanced = shields.balanced(ship, arc)
            worth = self._safer(balanced) * (0.3 + 0.4 * self._e.temper.thrift)
            yield CrewJob(Request("crew balance", {"to": arc}), worth, late=True)
        yield from self._scans("crew scan")
        if foe and not foe.ship.is_object:
            target = {"target": foe.ship.callsign}
            if all(aim.against != foe.ship.callsign for aim in ship.under(EffectKind.AIMED)):
                system = "engines" if foe.shown is Arc.AFT or self._e.running else "weapons"
                request = Request("crew target-system", target | {"system": system})
                yield CrewJob(request, 0.04)
        if foe and self._barrage.pulls:
            worth = 2 * self._barrage.per_point * self._a_point_of_damage - _A_RESOLVE_POINT
            yield CrewJob(Request("crew lock-on", {"target": foe.ship.callsign}), worth)
        for threat in self._e.threats[:1]:
            jam = Request("crew improve-countermeasures", {"target": threat.ship.callsign})
            worth = 0.3 * self._care * self._menace(threat) - _A_RESOLVE_POINT
            yield CrewJob(jam, worth)
        yield from self._clearing()

    def _scans(self, command: str) -> Iterator[CrewJob]:
        for foe in self._e.foes if self._e.battle.options.hide_numbers else ():
            other, scan = foe.ship, Request(command, {"target": foe.ship.callsign})
            focus = 1 if foe is self._foe else 0.15
            if other.veiled:
                yield CrewJob(scan, 0.2 * focus)
            elif other.fights:
                unknown = other.items_known <= DEFENSES
                yield CrewJob(scan, (0.05 if unknown else _A_TRIFLE) * focus)

    def _chief_mate(self, chosen: Mapping[str, CrewJob]) -> Iterator[CrewJob]:
        pulls = self._barrage.pulls
        if self._course.maneuver.command in _TURNING:
            yield CrewJob(Request("mate hard-turn"), 2 * self.rolling[Role.PILOT])
        if pulls and pulls[0].mode is not Mode.SHOOT:
            worth = 3 * self._barrage.per_point * self._a_point_of_damage - _A_RESOLVE_POINT
            aid = Request("mate targeting-aid", {"officer": Role.GUNNER.value})
            yield CrewJob(aid, worth)
        if "crew scan" in chosen:
            yield CrewJob(Request("mate manual-realignment"), 0.06)
        if (divert := chosen.get("crew divert")) and not divert.late:
            yield CrewJob(Request("mate maintenance-panel-access"), 0.06)
        yield CrewJob(Request("mate maximize-speed"), self._hurry() - _A_RESOLVE_POINT)
        yield from self._odd_jobs(Role.CHIEF_MATE)

    def _magic_officer(self) -> Iterator[CrewJob]:
        yield from self._scans("magic scrying")
        for gun in (gun for pull in self._barrage.pulls for gun in pull.guns):
            if self._foe and self._foe.distance > gun.increment and not self._wake.raking:
                worth = gun.mean_damage / 10 * self._a_point_of_damage
                yield CrewJob(Request("magic eldritch-shot", {"weapon": gun.key}), worth)
        if Role.PILOT in self.rolling:
            worth = 2 * self.rolling[Role.PILOT]
            yield CrewJob(Request("magic precognition"), worth)
        menace = sum(threat.share * self._menace(threat) for threat in self._e.threats)
        worth = 0.18 * self._care * menace - _A_RESOLVE_POINT
        yield CrewJob(Request("magic mystic-haze"), worth)
        yield from self._odd_jobs(Role.MAGIC_OFFICER)

    def _odd_jobs(self, role: Role) -> Iterator[CrewJob]:
        yield from self._help("assist range-finding", 1, by=role.value)
        yield from self._help("assist prioritize-calculation", 0.9, Role.GUNNER, by=role.value)
        firing = {gun for pull in self._barrage.pulls for gun in pull.guns}
        for gun in [gun for gun in self._ship.best_guns.values() if gun not in firing][:1]:
            ready = Request("assist ready-weapon-system", {"weapon": gun.key, "by": role.value})
            yield CrewJob(ready, _A_TRIFLE / 10)
